import { compareText } from "../../../components/util/collections";
import { evaluate } from "../../../policies/engine/evaluate";
import { Inventory } from "../../../policies/engine/inventory";
import type { Rule } from "../../../policies/engine/rule";
import { Packs } from "../packs";
import { readPolicyConfig } from "../policy/config";
import { asFinding, byWaiver } from "../policy/findings";
import { reviewConfigForLint } from "../policy/review-config";
import { FORMAT_VERSION, type Report } from "../report";
import { isSkipped, readInput } from "./input";

export interface LintOptions {
  policyConfig?: string;
  policyPack?: string[];
}

/** Applies the rules to Kubernetes manifests, all of them together. It also returns the rules, which SARIF describes. */
export async function lint(paths: readonly string[], options: LintOptions): Promise<{ report: Report; rules: Rule[] }> {
  const packs = await Packs.load(options.policyPack ?? [], process.cwd());
  const config = readPolicyConfig(options.policyConfig, packs.teamRules);
  const { files, errors } = readInput(paths);
  const origins = new Map(
    files.flatMap(({ file, manifests }) => manifests.map((manifest) => [manifest.resource, { file, manifest }])),
  );
  const resources = [...origins.keys()];

  const rules = await packs.rulesForManifests(resources, config);
  const findings = evaluate(rules, new Inventory(resources), config)
    .map((result) => {
      const origin = origins.get(result.resource);
      return { ...asFinding(result), file: origin?.file ?? "", line: origin?.manifest.lineOf(result.path) ?? 1 };
    })
    .sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
  const aboutConfig = reviewConfigForLint({ config, file: options.policyConfig, rules, resources, findings });
  const skipped = files.filter(isSkipped).map(({ file }) => file);
  const report: Report = {
    formatVersion: FORMAT_VERSION,
    source: {
      stackFile: null,
      policyConfig: options.policyConfig ?? null,
      policyPacks: options.policyPack,
      manifests: files.filter((file) => !isSkipped(file)).map(({ file }) => file),
      skipped,
    },
    errors,
    ...byWaiver([...findings, ...aboutConfig]),
    checked: { files: files.length, objects: resources.length, skipped: skipped.length },
  };
  return { report, rules };
}
