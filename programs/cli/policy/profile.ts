import { settingsOf, type PolicyConfig } from "../../../policies/engine/config";
import { belongsToPlatform } from "../../offline/changes/advice/platform";
import type { Finding } from "../report";

/** The rules that ask for protection, backups, redundancy and monitoring, which the development profile goes without. */
const LEFT_OUT_IN_DEVELOPMENT: readonly string[] = [
  "aks-redundancy",
  "audit-logs",
  "data-protected",
  "database-backup",
  "database-redundancy",
  "share-snapshots",
  "storage-redundancy",
  "vault-purge-protection",
];

/** Whether a finding only repeats what the development profile chose, and the policy config does not ask for it. */
export function isLeftOutInDevelopment({ rule, resource }: Finding, config: PolicyConfig): boolean {
  const isAskedFor = rule in config || settingsOf(config, "all").enforcementLevel !== undefined;
  // The profile does not decide what a program declares beside the platform.
  const isOfPlatform = belongsToPlatform({ urn: resource });
  return LEFT_OUT_IN_DEVELOPMENT.includes(rule) && isOfPlatform && !isAskedFor;
}
