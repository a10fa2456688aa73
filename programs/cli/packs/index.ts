// A team's own policy packs, as rules that `plan` and `lint` apply beside the packaged ones.
import type { PolicyResource } from "@pulumi/policy";
import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { ReportedWarning } from "../../../components/common/warnings";
import { InvalidInputError } from "../../../components/validation/errors";
import type { PolicyConfig } from "../../../policies/engine/config";
import type { Resource } from "../../../policies/engine/resource";
import type { Rule } from "../../../policies/engine/rule";
import { ruleOfPolicy } from "../../../policies/engine/rule-of-policy";
import { allRules } from "../../../policies/packs";
import type { Recording } from "../../offline/recording";
import type { TeamRule } from "../policy/config";
import { guardedRule, ruleFailure, ruleFromReports } from "./as-rule";
import { loadPack } from "./load";
import { runPlainPolicy } from "./plain-policy";
import { manifestsForPolicies, stackForPolicies } from "./policy-resources";
import { configuredLevel, policiesOf, type TeamPolicy } from "./team-policy";
import { withoutRepeats } from "./unique";

interface RulesAndWarnings {
  readonly rules: Rule[];
  /** One for each plain policy that could not check everything. */
  readonly warnings: ReportedWarning[];
}

export class Packs {
  private constructor(private readonly policies: readonly TeamPolicy[]) {}

  /** Loads the packs that `--policy-pack` names, whose paths count from `directory`. */
  static async load(paths: readonly string[], directory: string): Promise<Packs> {
    const directories = paths.map((path) => resolve(directory, path));
    const policies: TeamPolicy[] = [];
    for (const pack of withoutAliases(directories)) policies.push(...policiesOf(await loadPack(pack)));
    return new Packs(withoutRepeats(policies));
  }

  /** The rules that a policy config may name besides the packaged ones. */
  get teamRules(): TeamRule[] {
    return this.policies.map(({ id, policy }) => ({
      id,
      settings: Object.keys(policy.configSchema?.properties ?? {}),
    }));
  }

  /** The packaged rules and the team's, for one plan. */
  rulesForStack(recording: Recording, config: PolicyConfig): Promise<RulesAndWarnings> {
    return this.rulesFor(() => stackForPolicies(recording), config);
  }

  /** The packaged rules and the team's, for one set of manifests. */
  async rulesForManifests(manifests: readonly Resource[], config: PolicyConfig): Promise<Rule[]> {
    return (await this.rulesFor(() => manifestsForPolicies(manifests), config)).rules;
  }

  /** A plain CrossGuard policy may be asynchronous, so it runs here, and its rule repeats what it reported. */
  private async rulesFor(resources: () => PolicyResource[], config: PolicyConfig): Promise<RulesAndWarnings> {
    const warnings: ReportedWarning[] = [];
    const rules = new Map(allRules.map((rule) => [rule.id, rule]));
    for (const teamPolicy of this.policies.filter((each) => configuredLevel(each, config) !== "disabled")) {
      const rule = ruleOfPolicy(teamPolicy.policy);
      if (rule) {
        rules.set(teamPolicy.id, guardedRule(teamPolicy, rule));
        continue;
      }
      const run = await runPlainPolicy(teamPolicy, resources(), config).catch((error: unknown) => {
        throw error instanceof InvalidInputError ? error : ruleFailure(teamPolicy, error);
      });
      rules.set(teamPolicy.id, ruleFromReports(teamPolicy, run.reported));
      if (run.isPartial) warnings.push(unknownValueWarning(teamPolicy));
    }
    return { rules: [...rules.values()], warnings };
  }
}

function unknownValueWarning({ id }: TeamPolicy): ReportedWarning {
  const message = "This rule reads a value that cannot be known offline, so it did not check everything.";
  return { rule: "not-simulated", path: [id], message };
}

/** Node loads a file once, so a pack that is named twice would declare nothing the second time. */
function withoutAliases(directories: readonly string[]): string[] {
  const realPath = (directory: string): string => (existsSync(directory) ? realpathSync(directory) : directory);
  return [...new Map(directories.map((directory) => [realPath(directory), directory])).values()];
}
