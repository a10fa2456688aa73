import { compareText, own } from "../../components/util/collections";
import type { FindingLevel } from "./rule";

/**
 * The enforcement level of a rule, as Pulumi names it. `mandatory` fails the command, `advisory` only reports,
 * `remediate` corrects the inputs where the rule can, and `disabled` turns the rule off.
 */
export type Level = FindingLevel | "remediate" | "disabled";

/** Allows one resource to violate one rule, for a stated reason and until a date. */
export interface Waiver {
  /** The resource's name in Pulumi or Kubernetes, or the URN or `Kind/namespace/name` that a finding gives. */
  resource: string;
  /** Why the resource may violate the rule, in at least 10 characters. */
  reason: string;
  /** The last day on which the waiver applies, in UTC, such as `2027-03-31`. */
  expires: string;
}

/** The entry of one rule in a policy config. */
export interface RuleSettings {
  /** The rule's enforcement level, which overrides both `all` and the rule's default. */
  enforcementLevel?: Level;
  /** The resources that may violate the rule. */
  waivers?: Waiver[];
}

/** A policy pack's config in Pulumi's format: a map from a rule id, or `all`, to an enforcement level or settings. */
export type PolicyConfig = Readonly<Record<string, Level | RuleSettings>>;

export function settingsOf(config: PolicyConfig, id: string): RuleSettings {
  const settings = own(config, id) ?? {};
  return typeof settings === "string" ? { enforcementLevel: settings } : settings;
}

export function levelOf(config: PolicyConfig, rule: { id: string; level: Level }): Level {
  return settingsOf(config, rule.id).enforcementLevel ?? settingsOf(config, "all").enforcementLevel ?? rule.level;
}

/** Whether a waiver's `resource` is one of the names by which a resource is known. */
export function namesResource(waiver: Waiver, { id, name }: { id: string; name: string }): boolean {
  return waiver.resource === id || waiver.resource === name;
}

/** A message, with the waiver that excuses it. If all the waivers that match have expired, the message says so. */
export function withWaiver(message: string, matching: readonly Waiver[]): { message: string; waiver?: Waiver } {
  const [latest] = matching.toSorted((a, b) => compareText(b.expires, a.expires));
  if (!latest) return { message };
  return hasExpired(latest)
    ? { message: `${message} Its waiver expired on ${latest.expires}.` }
    : { message, waiver: latest };
}

export function hasExpired({ expires }: Waiver): boolean {
  const today = new Date().toISOString().slice(0, 10);
  return expires < today;
}
