import { isWithin, portableRelative } from "../../components/util/files/directories";
import { formatPath } from "../../components/util/paths";
import type { ValidationError } from "../../components/validation/errors";
import type { Waiver } from "../../policies/engine/config";
import type { FindingLevel } from "../../policies/engine/rule";
import type { Callout } from "../offline/changes/callouts";
import type { Change } from "../offline/changes/compare";
import type { RecordedResource } from "../offline/recording";
import type { Properties } from "../offline/values";
import type { Cost } from "./cost";
import type { FirewallList, MirrorList } from "./lists";
import type { Summary } from "./summary";

export type { Callout };

export const FORMAT_VERSION = 1;

export enum ExitStatus {
  Fine = 0,
  Blocked = 1,
  BadInput = 2,
  InternalError = 3,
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
  /** Whether it says that part of the input was not checked, which the verdict must not hide. */
  unchecked?: true;
}

/** A waiver of one change, without its `reason` and `expires`. */
export interface SuggestedWaiver {
  resource: string;
  action: Change["action"];
  path: string;
  old: unknown;
  new: unknown;
}

export interface GatedChange extends Change {
  blocked: boolean;
  /** The name under which a policy config waives it, where it needs that. */
  rule?: string;
  waiver?: Waiver;
  /** Given for a blocked change. */
  suggestedWaiver?: SuggestedWaiver;
}

/** A stack key whose value differs from the baseline's. The missing side of an addition or a removal is null. */
export interface Edit {
  path: string;
  old: unknown;
  new: unknown;
}

/** What `--against` read: a saved plan, or a stack file at a git revision. */
export interface BaselineSource {
  savedPlan?: string;
  revision?: string;
  commit?: string;
  /** The stack file's path at that revision. */
  stackFile?: string;
  /** Whether the revision does not have the stack at all. */
  isNewStack: boolean;
}

/** The files that a command read. A null means that there was no such file. */
export interface Source {
  stackFile: string | null;
  /** The files that `usersFile` names, if there are any. */
  usersFiles?: string[];
  /** The files that `pricesFile` names, if there are any. */
  pricesFiles?: string[];
  policyConfig: string | null;
  policyPacks?: string[];
  against?: BaselineSource;
  /** From `lint`: the files whose objects were checked, and those that hold no Kubernetes object. */
  manifests?: string[];
  skipped?: string[];
}

/** What `--format json` prints. */
export interface Report {
  formatVersion: typeof FORMAT_VERSION;
  /** Absent only if the command failed before it chose its files. */
  source?: Source;
  /** Whether the errors are a defect of azure-slurm, and not of its input. */
  internalError?: true;
  errors: ReportedError[];
  findings: Finding[];
  waived: Finding[];
  /** With `plan --against`. */
  changes?: GatedChange[];
  /** With `plan --against`, unless it names a saved plan from before plans recorded their config. */
  edits?: Edit[];
  callouts?: Callout[];
  /** From `lint`. */
  checked?: { files: number; objects: number; skipped?: number };
}

export interface PlanReport extends Report {
  /** Always true: ids, addresses and generated names are simulated. */
  offline: true;
  stack: string;
  profile: string;
  /** Whether this is the package's own example, which says nothing about the user's stack. */
  demo: boolean;
  /** The rules that were not applied, because they ask for what the development profile leaves out on purpose. */
  leftOutByProfile?: string[];
  summary: Summary;
  cost: Cost;
  /** With `--list-images`. */
  mirror?: MirrorList;
  /** With `--list-hosts`. */
  firewall?: FirewallList;
  /** The stack file's keys, from which a later plan tells what was edited. */
  config?: Properties;
  /** The users of `usersFile`, by name, for the same purpose. */
  usersFromFile?: Properties;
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

/** A file's path from the directory that it lies in or under, and otherwise its absolute path. */
export function shownPath(file: string, directory: string): string {
  return isWithin(directory, file) ? portableRelative(directory, file) || "." : file;
}

export function exitStatusOf({ internalError, errors, findings, changes = [] }: Report): ExitStatus {
  if (internalError) return ExitStatus.InternalError;
  if (errors.length > 0) return ExitStatus.BadInput;
  const isBlocked = findings.some(({ level }) => level === "mandatory") || changes.some(({ blocked }) => blocked);
  return isBlocked ? ExitStatus.Blocked : ExitStatus.Fine;
}
