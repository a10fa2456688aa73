import type { Policies, PolicyPackConfig } from "@pulumi/policy";
import { isRecord, mapValues, own } from "../../../components/util/collections";
import { levelOf, settingsOf, type Level, type PolicyConfig } from "../../../policies/engine/config";
import type { LoadedPack } from "./load";

/** One policy of a team's pack, with the defaults that its pack gives it. */
export interface TeamPolicy {
  readonly id: string;
  readonly directory: string;
  readonly policy: Policies[number];
  readonly defaultLevel: Level;
  readonly defaultSettings: Record<string, unknown>;
}

export function policiesOf({ directory, policies, enforcementLevel, initialConfig }: LoadedPack): TeamPolicy[] {
  return policies.map((policy) => {
    const initial = entryOf(initialConfig, policy.name);
    const initialLevel = initial.enforcementLevel ?? entryOf(initialConfig, "all").enforcementLevel;
    const schemaDefaults = mapValues(policy.configSchema?.properties ?? {}, (schema) => schema.default);
    return {
      id: policy.name,
      directory,
      policy,
      defaultLevel: (initialLevel as Level | undefined) ?? policy.enforcementLevel ?? enforcementLevel ?? "advisory",
      defaultSettings: { ...schemaDefaults, ...initial },
    };
  });
}

export function configuredLevel({ id, defaultLevel }: TeamPolicy, config: PolicyConfig): Level {
  return levelOf(config, { id, level: defaultLevel });
}

/** What the policy's `getConfig` returns. */
export function configuredSettings({ id, defaultSettings }: TeamPolicy, config: PolicyConfig): Record<string, unknown> {
  const entries = Object.entries<unknown>({ ...defaultSettings, ...settingsOf(config, id) });
  return Object.fromEntries(entries.filter(([key, value]) => key !== "enforcementLevel" && value !== undefined));
}

function entryOf(config: PolicyPackConfig, name: string): Record<string, unknown> {
  const entry = own(config, name);
  return isRecord(entry) ? entry : { enforcementLevel: entry };
}
