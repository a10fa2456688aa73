import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { invalid, InvalidInputError } from "../../components/validation/errors";
import type { RecordedResource } from "../offline/recording";
import { textAt } from "../offline/values";
import type { PlanReport } from "./report";
import { HELM_RELEASE } from "./summary";

const HEADER = "# Written by azure-slurm plan, for reading: secrets are masked, and generated names are simulated.\n";

/** Writes the plan, the manifests, each release's Helm values and the fstab. */
export function writeOut(folder: string, report: PlanReport): void {
  const helmFolder = join(folder, "helm");
  const manifests = report.resources.filter(
    ({ custom, type }) => custom && type.startsWith("kubernetes:") && type !== HELM_RELEASE,
  );
  const fstab = textAt(report.outputs, "fstab");
  try {
    mkdirSync(helmFolder, { recursive: true });
    removeEarlierValues(helmFolder);
    writeFileSync(join(folder, "plan.json"), `${JSON.stringify(report, null, 2)}\n`);
    writeFileSync(join(folder, "manifests.yaml"), HEADER + manifests.map(({ inputs }) => toYaml(inputs)).join("---\n"));
    for (const release of report.resources.filter(({ type }) => type === HELM_RELEASE)) {
      writeFileSync(join(helmFolder, valuesFileName(release)), HEADER + toYaml(release.inputs.values ?? {}));
    }
    if (fstab !== undefined) writeFileSync(join(folder, "fstab"), fstab);
  } catch (error) {
    const message = `This folder cannot be written: ${(error as Error).message}. Choose another.`;
    throw new InvalidInputError("The command", [invalid(["--out"], folder, message)]);
  }
}

/** Kubernetes and Helm read YAML 1.1, in which a bare `yes` or `1:30` is not text. */
function toYaml(value: unknown): string {
  return stringify(value, { version: "1.1", lineWidth: 0 });
}

function valuesFileName({ inputs, name }: RecordedResource): string {
  return `${(textAt(inputs, "name") ?? name).replace(/[^\w.-]/g, "_")}.values.yaml`;
}

/** So that a release that is gone leaves no file behind. Files that we did not write stay. */
function removeEarlierValues(helmFolder: string): void {
  const files = readdirSync(helmFolder).filter((name) => name.endsWith(".values.yaml"));
  for (const file of files.map((name) => join(helmFolder, name))) {
    if (readFileSync(file, "utf8").startsWith(HEADER)) rmSync(file);
  }
}
