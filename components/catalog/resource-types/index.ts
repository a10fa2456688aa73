// The table of resource types: one row for each type that a component declares or a rule reads, and for some that
// other programs often declare.
import { mapValues } from "../../util/collections";
import { ACCESS_TYPES } from "./azure-native/access";
import { AKS_TYPES } from "./azure-native/aks";
import { COMPUTE_TYPES } from "./azure-native/compute";
import { COST_TYPES } from "./azure-native/cost";
import { STORAGE_TYPES } from "./azure-native/file-storage";
import { MONITORING_TYPES } from "./azure-native/monitoring";
import { NETWORK_TYPES } from "./azure-native/network";
import { OTHER_PROGRAMS_TYPES } from "./azure-native/other-programs";
import { RESOURCE_MANAGER_TYPES } from "./azure-native/resources";
import { descriptiveFieldsOf } from "./descriptive-fields";
import { kindOfType } from "./kinds";
import { ADD_ON_TYPES } from "./kubernetes/add-ons";
import { CORE_TYPES } from "./kubernetes/core";
import { DATABASE_TYPES } from "./kubernetes/databases";
import { HELM_TYPES } from "./kubernetes/helm";
import { NAME_AND_NAMESPACE } from "./kubernetes/identity";
import { NETWORKING_TYPES } from "./kubernetes/networking";
import { RBAC_TYPES } from "./kubernetes/rbac";
import { SLURM_TYPES } from "./kubernetes/soperator";
import { VOLUME_TYPES } from "./kubernetes/volumes";
import { WORKLOAD_TYPES } from "./kubernetes/workloads";
import type { AzureResourceType, FieldChange, ResourceType } from "./row";
import { STATE_ONLY_TYPES } from "./state-only";

export { isOfType, kindOfType, type KindOfType } from "./kinds";
export type { Consequence, Context, Impact, Plans, ResourceType } from "./row";

const AZURE_TYPES = {
  ...RESOURCE_MANAGER_TYPES,
  ...ACCESS_TYPES,
  ...NETWORK_TYPES,
  ...STORAGE_TYPES,
  ...AKS_TYPES,
  ...COMPUTE_TYPES,
  ...MONITORING_TYPES,
  ...COST_TYPES,
};

export const RESOURCE_TYPES = {
  ...AZURE_TYPES,
  ...OTHER_PROGRAMS_TYPES,
  ...CORE_TYPES,
  ...NETWORKING_TYPES,
  ...VOLUME_TYPES,
  ...WORKLOAD_TYPES,
  ...RBAC_TYPES,
  ...HELM_TYPES,
  ...SLURM_TYPES,
  ...DATABASE_TYPES,
  ...ADD_ON_TYPES,
  ...STATE_ONLY_TYPES,
};

/** The Pulumi type token of each row, such as `TOKENS.FileShare`. */
export const TOKENS = mapValues(RESOURCE_TYPES, ({ token }) => token) as Record<keyof typeof RESOURCE_TYPES, string>;

const ROWS = byKind<ResourceType>(Object.values(RESOURCE_TYPES));
const AZURE_ROWS = byKind<AzureResourceType>(Object.values(AZURE_TYPES));

/** The kinds whose resources should have Pulumi's `protect` option. */
export const KINDS_NEEDING_PROTECTION = [...ROWS]
  .filter(([, { needsProtection, onDelete }]) => needsProtection ?? onDelete.impact === "loses-data")
  .map(([kind]) => kind);

function byKind<Row extends ResourceType>(rows: readonly Row[]): ReadonlyMap<string, Row> {
  return new Map(rows.map((row) => [kindOfType(row.token), row]));
}

/** The row for a Pulumi type token of any API version, or undefined if the type is unknown. */
export function resourceTypeOf(token: string): ResourceType | undefined {
  return ROWS.get(kindOfType(token));
}

/** The property paths whose change is known to replace a resource. */
export function replaceOnChangesOf(token: string): readonly string[] {
  return resourceTypeOf(token)?.replaceOnChanges ?? (token.startsWith("kubernetes:") ? NAME_AND_NAMESPACE : []);
}

/** What is known about changing a type's fields. The first match decides. */
export function fieldChangesOf(token: string): readonly FieldChange[] {
  const row = resourceTypeOf(token);
  return [...(row?.fields ?? []), ...descriptiveFieldsOf(token, row !== undefined)];
}

export function idTemplateOf(token: string): string | undefined {
  return AZURE_ROWS.get(kindOfType(token))?.idTemplate;
}

/** The Azure resource providers that a type needs. An unknown type needs those of the known types in its SDK module. */
export function resourceProvidersOf(token: string): readonly string[] {
  const kind = kindOfType(token);
  const [module] = kind.split(":");
  const row = AZURE_ROWS.get(kind) ?? [...AZURE_ROWS].find(([other]) => other.split(":")[0] === module)?.[1];
  return token.startsWith("azure-native:") ? (row?.resourceProviders ?? []) : [];
}
