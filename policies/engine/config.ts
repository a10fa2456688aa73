import { isRecord, own } from "../../components/util/collections";
import { isOnCalendar } from "../../components/util/dates";
import { prefixPaths } from "../../components/util/paths";
import { errorIf, invalid, type ValidationError } from "../../components/validation/errors";
import { suggest } from "../../components/validation/suggest";
import type { FindingLevel } from "./rule";

export type Level = FindingLevel | "remediate" | "disabled";

/** Lets one resource break one rule, for a reason and for a time. */
export interface Waiver {
  /** Its name in Pulumi or Kubernetes, or the URN or `Kind/namespace/name` that a finding gives. */
  resource: string;
  reason: string;
  /** The last day on which it holds, as `YYYY-MM-DD` in UTC. */
  expires: string;
}

export interface RuleSettings {
  enforcementLevel?: Level;
  waivers?: Waiver[];
}

/** Pulumi's own format for a policy pack's config: by rule, or for `all`, a level or the settings. */
export type PolicyConfig = Readonly<Record<string, Level | RuleSettings>>;

const LEVELS = ["mandatory", "advisory", "remediate", "disabled"];
const MIN_REASON_LENGTH = 10;

/** What the engine holds a rule's config to. `policyConfigErrors` asks the same, in better words. */
export const WAIVERS_SCHEMA = {
  type: "array",
  items: {
    type: "object",
    required: ["resource", "reason", "expires"],
    additionalProperties: false,
    properties: {
      resource: { type: "string", minLength: 1 },
      reason: { type: "string", minLength: MIN_REASON_LENGTH },
      expires: { type: "string", format: "date" },
    },
  },
};

export function settingsOf(config: PolicyConfig, id: string): RuleSettings {
  const settings = own(config, id) ?? {};
  return typeof settings === "string" ? { enforcementLevel: settings } : settings;
}

export function levelOf(config: PolicyConfig, rule: { id: string; level: FindingLevel }): Level {
  return settingsOf(config, rule.id).enforcementLevel ?? settingsOf(config, "all").enforcementLevel ?? rule.level;
}

export function today(): string {
  return new Date().toISOString().slice(0, 10);
}

/** The waiver that names a resource and lasts longest. It may have expired. */
export function waiverFor(waivers: readonly Waiver[] = [], resource: { id: string; name: string }): Waiver | undefined {
  const named = waivers.filter((waiver) => waiver.resource === resource.id || waiver.resource === resource.name);
  return named.sort((a, b) => Date.parse(b.expires) - Date.parse(a.expires))[0];
}

export function policyConfigErrors(config: unknown, ruleIds: readonly string[]): ValidationError[] {
  if (!isRecord(config)) return [invalid([], undefined, "Give a map from rules to their levels or settings.")];
  return Object.entries(config).flatMap(([id, settings]) => {
    const isKnown = id === "all" || ruleIds.includes(id);
    return prefixPaths(
      [id],
      isKnown
        ? settingsErrors(id, settings)
        : [invalid([], undefined, `There is no such rule. ${suggest(id, ruleIds)}`)],
    );
  });
}

function settingsErrors(id: string, settings: unknown): ValidationError[] {
  if (!isRecord(settings)) return levelErrors(settings);
  // Pulumi needs the level in every entry, because each pack is also given the entries of the others.
  const { enforcementLevel, waivers = [] } = settings;
  return [
    ...unknownKeyErrors(settings, id === "all" ? ["enforcementLevel"] : ["enforcementLevel", "waivers"]),
    ...prefixPaths(["enforcementLevel"], levelErrors(enforcementLevel)),
    ...(Array.isArray(waivers)
      ? waivers.flatMap((waiver, index) => prefixPaths(["waivers", index], waiverErrors(waiver)))
      : [invalid(["waivers"], waivers, "Give a list of waivers.")]),
  ];
}

function levelErrors(level: unknown): ValidationError[] {
  return errorIf(
    typeof level !== "string" || !LEVELS.includes(level),
    [],
    level,
    `Give a level: ${LEVELS.join(", ")}.`,
  );
}

function waiverErrors(waiver: unknown): ValidationError[] {
  if (!isRecord(waiver)) return [invalid([], waiver, "Give a map with resource, reason and expires.")];
  const { resource, reason, expires } = waiver;
  const isText = (value: unknown, minLength: number): boolean => typeof value === "string" && value.length >= minLength;
  const isDate = typeof expires === "string" && isOnCalendar(expires);
  return [
    ...unknownKeyErrors(waiver, WAIVERS_SCHEMA.items.required),
    ...errorIf(!isText(resource, 1), ["resource"], resource, "Name the resource, as the finding does."),
    ...errorIf(
      !isText(reason, MIN_REASON_LENGTH),
      ["reason"],
      reason,
      `Give a reason of ${MIN_REASON_LENGTH} characters or more.`,
    ),
    ...errorIf(!isDate, ["expires"], expires, "Give the waiver's last day as YYYY-MM-DD."),
  ];
}

function unknownKeyErrors(map: Record<string, unknown>, known: readonly string[]): ValidationError[] {
  const unknown = Object.keys(map).filter((key) => !known.includes(key));
  return unknown.map((key) => invalid([key], undefined, `This key is not known. ${suggest(key, known)}`));
}
