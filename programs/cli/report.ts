import { formatPath } from "../../components/util/paths";
import type { ValidationError } from "../../components/validation/errors";
import type { Waiver } from "../../policies/engine/config";
import type { FindingLevel } from "../../policies/engine/rule";
import type { Change } from "../offline/changes/compare";
import type { RecordedResource } from "../offline/recording";
import type { Properties } from "../offline/values";
import type { Summary } from "./summary";

export const FORMAT_VERSION = 1;

export enum ExitStatus {
  Fine = 0,
  Blocked = 1,
  BadInput = 2,
}

export interface Location {
  file?: string;
  line?: number;
}

export interface ReportedError extends Location {
  path: string;
  value: unknown;
  message: string;
}

export interface Finding extends Location {
  rule: string;
  level: FindingLevel;
  resource: string;
  path: string;
  message: string;
  waiver?: Waiver;
}

export interface GatedChange extends Change {
  blocked: boolean;
  /** The name under which a policy config waives it, where it needs that. */
  rule?: string;
  waiver?: Waiver;
}

/** What `--format json` prints. */
export interface Report {
  formatVersion: typeof FORMAT_VERSION;
  errors: ReportedError[];
  findings: Finding[];
  waived: Finding[];
  /** With `plan --against`. */
  changes?: GatedChange[];
  /** From `lint`. */
  checked?: { files: number; objects: number };
}

export interface PlanReport extends Report {
  /** Always true: ids, addresses and generated names are simulated. */
  offline: true;
  stack: string;
  profile: string;
  summary: Summary;
  /** With their secrets masked. */
  resources: RecordedResource[];
  outputs: Properties;
}

export function isPlan(report: Report): report is PlanReport {
  return "resources" in report;
}

export function errorReport(found: readonly ValidationError[]): Report {
  const errors = found.map(({ path, value = null, message }) => ({ path: formatPath(path), value, message }));
  return { formatVersion: FORMAT_VERSION, errors, findings: [], waived: [] };
}

export function exitStatusOf({ errors, findings, changes = [] }: Report): ExitStatus {
  if (errors.length > 0) return ExitStatus.BadInput;
  const isBlocked = findings.some(({ level }) => level === "mandatory") || changes.some(({ blocked }) => blocked);
  return isBlocked ? ExitStatus.Blocked : ExitStatus.Fine;
}
