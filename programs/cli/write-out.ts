import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { TOKENS } from "../../components/catalog/resource-types";
import { invalidOption } from "../offline/invalid-option";
import type { RecordedResource } from "../offline/recording";
import { textAt } from "../offline/values";
import type { PlanReport } from "./report";

const HEADER = "# Written by azure-slurm plan, for reading: secrets are masked, and generated names are simulated.\n";

/** Writes the plan, the manifests, each release's Helm values and the fstab. */
export function writeOut(directory: string, report: PlanReport): void {
  const helmDirectory = join(directory, "helm");
  const manifests = report.resources.filter(
    ({ custom, type }) => custom && type.startsWith("kubernetes:") && type !== TOKENS.Release,
  );
  const fstab = textAt(report.outputs, "fstab");
  try {
    mkdirSync(helmDirectory, { recursive: true });
    removeEarlierValues(helmDirectory);
    writeFileSync(join(directory, "plan.json"), `${JSON.stringify(report, null, 2)}\n`);
    writeFileSync(
      join(directory, "manifests.yaml"),
      HEADER + manifests.map(({ inputs }) => toYaml(inputs)).join("---\n"),
    );
    for (const release of report.resources.filter(({ type }) => type === TOKENS.Release)) {
      writeFileSync(join(helmDirectory, valuesFileName(release)), HEADER + toYaml(release.inputs.values ?? {}));
    }
    if (fstab !== undefined) writeFileSync(join(directory, "fstab"), fstab);
  } catch (error) {
    const message = `This directory cannot be written: ${(error as Error).message}. Choose another.`;
    throw invalidOption("--out", directory, message);
  }
}

/** Kubernetes and Helm read YAML 1.1, in which a bare `yes` or `1:30` is not a string. */
function toYaml(value: unknown): string {
  return stringify(value, { version: "1.1", lineWidth: 0 });
}

function valuesFileName({ inputs, name }: RecordedResource): string {
  return `${(textAt(inputs, "name") ?? name).replace(/[^\w.-]/g, "_")}.values.yaml`;
}

/** Removes the values files of an earlier plan, whose releases may be gone. Files without the header stay. */
function removeEarlierValues(helmDirectory: string): void {
  const files = readdirSync(helmDirectory).filter((name) => name.endsWith(".values.yaml"));
  for (const file of files.map((name) => join(helmDirectory, name))) {
    if (readFileSync(file, "utf8").startsWith(HEADER)) rmSync(file);
  }
}
