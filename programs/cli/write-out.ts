import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { TOKENS } from "../../components/catalog/resource-types";
import { isRecord } from "../../components/util/collections";
import { InvalidInputError } from "../../components/validation/errors";
import { invalidOption } from "../offline/invalid-option";
import type { RecordedResource } from "../offline/recording";
import { textAt } from "../offline/values";
import type { PlanReport } from "./report";

const HEADER = "# Written by azure-slurm plan, for reading: secrets are masked, and generated names are simulated.\n";
const PLAN = "plan.json";
const FSTAB = "fstab";
const HELM = "helm";

/**
 * Writes the plan, the manifests, each release's Helm values and the fstab, and removes what only an earlier plan had.
 * If any file in the way is not an earlier plan's, or is the saved plan that this one was compared with, it writes none.
 */
export function writeOut(directory: string, report: PlanReport, baselineFile?: string): void {
  const files = filesOf(report);
  const refuse = (message: string): never => {
    throw invalidOption("--out", directory, message);
  };
  try {
    if (baselineFile !== undefined && isSameFile(baselineFile, join(directory, PLAN))) {
      refuse(`This would overwrite ${PLAN}, which is the baseline that --against names. Choose another directory.`);
    }
    const earlier = earlierFiles(directory, [report, readPlan(baselineFile), readPlan(join(directory, PLAN))]);
    const foreign = [...files.keys()].filter((name) => isTaken(join(directory, name)) && !earlier.includes(name));
    if (foreign.length > 0) {
      refuse(`This would overwrite what azure-slurm did not write: ${foreign.join(", ")}. Choose another directory.`);
    }
    mkdirSync(join(directory, HELM), { recursive: true });
    for (const name of earlier) rmSync(join(directory, name));
    for (const [name, content] of files) writeFileSync(join(directory, name), content);
  } catch (error) {
    if (error instanceof InvalidInputError) throw error;
    refuse(`This directory cannot be written: ${(error as Error).message}. Choose another.`);
  }
}

function filesOf(report: PlanReport): Map<string, string> {
  const releases = report.resources.filter(({ type }) => type === TOKENS.Release);
  const manifests = report.resources.filter(
    ({ custom, type }) => custom && type.startsWith("kubernetes:") && type !== TOKENS.Release,
  );
  const files = new Map([
    [PLAN, `${JSON.stringify(report, null, 2)}\n`],
    ["manifests.yaml", HEADER + manifests.map(({ inputs }) => toYaml(inputs)).join("---\n")],
  ]);
  for (const release of releases) files.set(valuesFileName(release), HEADER + toYaml(release.inputs.values ?? {}));
  const fstab = fstabOf(report);
  return fstab === undefined ? files : files.set(FSTAB, fstab);
}

/** Kubernetes and Helm read YAML 1.1, in which a bare `yes` or `1:30` is not a string. */
function toYaml(value: unknown): string {
  return stringify(value, { version: "1.1", lineWidth: 0 });
}

function valuesFileName({ inputs, name }: RecordedResource): string {
  return join(HELM, `${(textAt(inputs, "name") ?? name).replace(/[^\w.-]/g, "_")}.values.yaml`);
}

function fstabOf(plan: unknown): string | undefined {
  return textAt(plan, "outputs.fstab");
}

/** The files that `--out` wrote here before. An fstab has no header, so it must be that of one of the plans. */
function earlierFiles(directory: string, plans: readonly unknown[]): string[] {
  const helm = join(directory, HELM);
  const values = existsSync(helm) ? readdirSync(helm).filter((name) => name.endsWith(".values.yaml")) : [];
  return [PLAN, FSTAB, "manifests.yaml", ...values.map((name) => join(HELM, name))].filter((name) => {
    const file = join(directory, name);
    if (!lstatSync(file, { throwIfNoEntry: false })?.isFile()) return false;
    if (name === PLAN) return readPlan(file) !== undefined;
    const text = readFileSync(file, "utf8");
    return name === FSTAB ? plans.some((plan) => fstabOf(plan) === text) : text.startsWith(HEADER);
  });
}

function readPlan(file: string | undefined): unknown {
  try {
    const plan: unknown = file === undefined ? undefined : JSON.parse(readFileSync(file, "utf8"));
    return isRecord(plan) && plan.offline === true && "formatVersion" in plan ? plan : undefined;
  } catch {
    return undefined;
  }
}

/** A symbolic link counts, even a broken one. An empty file does not: a shell makes one to redirect the report to. */
function isTaken(file: string): boolean {
  const found = lstatSync(file, { throwIfNoEntry: false });
  return found !== undefined && !(found.isFile() && found.size === 0);
}

function isSameFile(one: string, other: string): boolean {
  const [first, second] = [one, other].map((file) => statSync(file, { bigint: true, throwIfNoEntry: false }));
  return first !== undefined && first.dev === second?.dev && first.ino === second.ino;
}
