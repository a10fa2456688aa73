import { compareText } from "../../../components/util/collections";
import { findCredentials, redactorOf } from "../../../components/util/credentials";
import { formatPath, type Path } from "../../../components/util/paths";
import { evaluate } from "../../../policies/engine/evaluate";
import { Inventory } from "../../../policies/engine/inventory";
import type { Resource } from "../../../policies/engine/resource";
import type { Rule } from "../../../policies/engine/rule";
import { manifestCredentialWarnings } from "../credential-warnings";
import { Packs } from "../packs";
import { readPolicyConfig } from "../policy/config";
import { asFinding, byWaiver } from "../policy/findings";
import { reviewConfigForLint } from "../policy/review-config";
import { judgeWarnings } from "../policy/warnings";
import { NO_PROGRESS } from "../progress";
import { FORMAT_VERSION, type Location, type Report } from "../report";
import { isSkipped, readInput } from "./input";

export interface LintOptions {
  policyConfig?: string;
  policyPack?: string[];
}

/** Applies the rules to Kubernetes manifests, all of them together. It also returns the rules, which SARIF describes. */
export async function lint(
  paths: readonly string[],
  options: LintOptions,
  progress = NO_PROGRESS,
): Promise<{ report: Report; rules: Rule[] }> {
  const packs = await Packs.load(options.policyPack ?? [], process.cwd());
  const config = readPolicyConfig(options.policyConfig, packs.teamRules);
  progress("Reading the manifests");
  const { files, errors } = readInput(paths);
  const origins = new Map(
    files.flatMap(({ file, manifests }) => manifests.map((manifest) => [manifest.resource, { file, manifest }])),
  );
  const resources = [...origins.keys()];

  progress("Applying the rules");
  const rules = await packs.rulesForManifests(resources, config);
  const locate = (resource: Resource, path: Path): Required<Location> => {
    const origin = origins.get(resource);
    return { file: origin?.file ?? "", line: origin?.manifest.lineOf(path) ?? 1 };
  };
  const violations = evaluate(rules, new Inventory(resources), config).map((result) => ({
    ...asFinding(result),
    ...locate(result.resource, result.path),
  }));
  const credentials = new Map(resources.map((resource) => [resource, findCredentials(resource.props.raw)]));
  const warnings = [...credentials].flatMap(([resource, found]) =>
    manifestCredentialWarnings(resource, found).map(({ rule, path, message }) => ({
      rule,
      resource: resource.id,
      path: formatPath(path),
      message,
      ...locate(resource, path),
    })),
  );
  const findings = [...violations, ...judgeWarnings(warnings, config)].sort(
    (a, b) => compareText(a.file ?? "", b.file ?? "") || (a.line ?? 0) - (b.line ?? 0),
  );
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
  const redact = redactorOf([...credentials.values()].flat());
  return { report: redact(report), rules };
}
