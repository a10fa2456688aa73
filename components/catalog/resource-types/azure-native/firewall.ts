// The firewall that storage accounts and key vaults have in common.
import { losesAddresses, losesAnEntry } from "../conditions";
import { below, interrupts, KEEPS_ACCESS, on } from "../consequences";
import { asList, asText, textsAt } from "../inputs";
import type { Condition, FieldChange } from "../row";

const startsToDeny: Condition = (_, next) => asText(next).toLowerCase() === "deny";

const rangesIn = (rules: unknown): string[] => asList(rules).flatMap((it) => textsAt(it, "iPAddressOrRange", "value"));
const losesRanges: Condition = (old, next, context) => losesAddresses(rangesIn(old), rangesIn(next), context);

const servicesIn = (bypass: unknown): string[] =>
  asText(bypass ?? "AzureServices")
    .split(/,\s*/)
    .filter((service) => service !== "None");
const losesServices: Condition = (old, next, context) => losesAnEntry(servicesIn(old), servicesIn(next), context);

const closesPublicAccess: Condition = (_, next) => next !== undefined && asText(next).toLowerCase() !== "enabled";

interface Firewall {
  /** The property paths of the rule set, and of the switch for the public endpoint. */
  readonly rules: string;
  readonly publicAccess: string;
}

export function firewallChanges({ rules, publicAccess }: Firewall, fix: string): FieldChange[] {
  const cutsOff = interrupts("The firewall turns away clients that it admits today.", fix);
  return [
    on([publicAccess], cutsOff, closesPublicAccess),
    on([`${rules}.defaultAction`], cutsOff, startsToDeny),
    on([`${rules}.ipRules`], cutsOff, losesRanges),
    on([`${rules}.bypass`], cutsOff, losesServices),
    on(below(rules, ["virtualNetworkRules", "resourceAccessRules", "ipv6Rules"]), cutsOff, losesAnEntry),
    on([rules, publicAccess], KEEPS_ACCESS),
  ];
}
