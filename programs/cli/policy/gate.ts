import type { Impact } from "../../../components/catalog/resource-types";
import { hasExpired, settingsOf, waiverFor, type PolicyConfig } from "../../../policies/engine/config";
import type { Change } from "../../offline/changes/compare";
import { nameInUrn } from "../../offline/values";
import type { GatedChange } from "../report";

/** A policy config waives a change as it waives a rule, under one of these names. Pulumi ignores them. */
export const CHANGE_RULES: Partial<Record<Impact, string>> = {
  interrupts: "change-interrupts",
  "loses-data": "change-loses-data",
  refused: "change-refused",
  unclassified: "change-unclassified",
};

/** Only a waiver unblocks a change. Enforcement levels do not apply, so that `all: advisory` cannot lose data. */
export function gateChange(change: Change, config: PolicyConfig, isProduction: boolean): GatedChange {
  const rule = change.impact === "interrupts" && !isProduction ? undefined : CHANGE_RULES[change.impact];
  if (rule === undefined) return { ...change, blocked: false };
  const waiver = waiverFor(settingsOf(config, rule).waivers, { id: change.urn, name: nameInUrn(change.urn) });
  return waiver && !hasExpired(waiver)
    ? { ...change, blocked: false, rule, waiver }
    : { ...change, blocked: true, rule };
}
