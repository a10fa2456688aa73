import { hasExpired, settingsOf, withWaiver, type PolicyConfig } from "../../../policies/engine/config";
import type { Change } from "../../offline/changes/compare";
import type { GatedChange } from "../report";
import { isExact, matchesChange, suggestWaiver } from "./change-waiver";

/** Only a waiver unblocks a change. Enforcement levels do not apply, so that `all: advisory` cannot lose data. */
export function gateChange(change: Change, config: PolicyConfig, isProduction: boolean): GatedChange {
  const mayInterrupt = !isProduction || change.drained !== undefined;
  const isHarmless = change.impact === "safe" || (change.impact === "interrupts" && mayInterrupt);
  if (isHarmless) return { ...change, blocked: false };
  const rule = `change-${change.impact}`;
  const matching = (settingsOf(config, rule).waivers ?? []).filter((waiver) => matchesChange(waiver, change));
  // The report gives the reason that was written for this very change, where there is one.
  const exact = matching.filter((waiver) => isExact(waiver) && !hasExpired(waiver));
  const { message: reason, waiver } = withWaiver(change.reason, exact.length > 0 ? exact : matching);
  return waiver
    ? { ...change, blocked: false, rule, waiver }
    : { ...change, reason, blocked: true, rule, suggestedWaiver: suggestWaiver(change) };
}
