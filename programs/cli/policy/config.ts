import { throwIfInvalid } from "../../../components/validation/errors";
import type { PolicyConfig } from "../../../policies/engine/config";
import { policyConfigErrors } from "../../../policies/engine/config-schema";
import { allRules } from "../../../policies/packs";
import { readJsonFile } from "../../offline/text-file";
import { CHANGE_RULES } from "./gate";

const CONFIG_LIMITS = { bytes: 2 ** 20, depth: 32 };

/** A rule from a team's pack, as a policy config may name it. */
export interface TeamRule {
  readonly id: string;
  /** The names of the settings that its own `configSchema` declares. */
  readonly settings: readonly string[];
}

/** Reads the file that `pulumi --policy-pack-config` takes. Without one, every rule has its default level. */
export function readPolicyConfig(file: string | undefined, teamRules: readonly TeamRule[] = []): PolicyConfig {
  if (file === undefined) return {};
  const config = readJsonFile(file, CONFIG_LIMITS, "--policy-config");
  const ids = [...[...allRules, ...teamRules].map(({ id }) => id), ...Object.values(CHANGE_RULES)];
  throwIfInvalid(file, policyConfigErrors(config, ids));
  return config as PolicyConfig;
}
