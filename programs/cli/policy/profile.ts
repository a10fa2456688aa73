import { settingsOf, type PolicyConfig } from "../../../policies/engine/config";
import { typeChainInUrn } from "../../offline/values";
import type { Finding } from "../report";

/** The rules that ask for protection, backups, redundancy and monitoring, which the development profile goes without. */
export const LEFT_OUT_IN_DEVELOPMENT: readonly string[] = [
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
  const isOfPlatform = typeChainInUrn(resource).split("$").includes("azure-slurm:index:SlurmPlatform");
  return LEFT_OUT_IN_DEVELOPMENT.includes(rule) && isOfPlatform && !isAskedFor;
}
