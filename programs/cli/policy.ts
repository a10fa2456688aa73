import type { Impact } from "../../components/catalog/resource-types";
import { formatPath } from "../../components/util/paths";
import { throwIfInvalid } from "../../components/validation/errors";
import { hasExpired, settingsOf, waiverFor, type PolicyConfig } from "../../policies/engine/config";
import { policyConfigErrors } from "../../policies/engine/config-schema";
import type { RuleResult } from "../../policies/engine/evaluate";
import { allRules } from "../../policies/packs";
import type { Change } from "../offline/changes/compare";
import { readJsonFile } from "../offline/text-file";
import { nameInUrn } from "../offline/values";
import type { Finding, GatedChange } from "./report";

const CONFIG_LIMITS = { bytes: 2 ** 20, depth: 32 };

/** A policy config waives a change as it waives a rule, under one of these names. Pulumi ignores them. */
const CHANGE_RULES: Partial<Record<Impact, string>> = {
  interrupts: "change-interrupts",
  "loses-data": "change-loses-data",
  refused: "change-refused",
};

/** Reads the file that `pulumi --policy-pack-config` takes. Without one, every rule has its default level. */
export function readPolicyConfig(file: string | undefined): PolicyConfig {
  if (file === undefined) return {};
  const config = readJsonFile(file, CONFIG_LIMITS, "--policy-config");
  throwIfInvalid(file, policyConfigErrors(config, [...allRules.map(({ id }) => id), ...Object.values(CHANGE_RULES)]));
  return config as PolicyConfig;
}

export function asFinding({ rule, level, resource, path, message, waiver }: RuleResult): Finding {
  return { rule: rule.id, level, resource: resource.id, path: formatPath(path), message, waiver };
}

/** Splits findings into those that count and those that are waived. */
export function byWaiver(findings: readonly Finding[]): { findings: Finding[]; waived: Finding[] } {
  const mandatoryFirst = findings.toSorted((a, b) => Number(b.level === "mandatory") - Number(a.level === "mandatory"));
  return {
    findings: mandatoryFirst.filter(({ waiver }) => !waiver),
    waived: mandatoryFirst.filter(({ waiver }) => waiver),
  };
}

/** Only a waiver unblocks a change. Enforcement levels do not apply, so that `all: advisory` cannot lose data. */
export function gateChange(change: Change, config: PolicyConfig, isProduction: boolean): GatedChange {
  const rule = change.impact === "interrupts" && !isProduction ? undefined : CHANGE_RULES[change.impact];
  if (rule === undefined) return { ...change, blocked: false };
  const waiver = waiverFor(settingsOf(config, rule).waivers, { id: change.urn, name: nameInUrn(change.urn) });
  return waiver && !hasExpired(waiver)
    ? { ...change, blocked: false, rule, waiver }
    : { ...change, blocked: true, rule };
}
