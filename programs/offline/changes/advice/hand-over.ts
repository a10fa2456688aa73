// A stack that stops declaring a resource and goes on using it, as under `existing`, means to hand it over.
// Pulumi deletes it all the same.
import { SUFFIX_LENGTH } from "../../../../components/catalog/names";
import { isOfType, TOKENS } from "../../../../components/catalog/resource-types";
import { MOVE_OUT_OF_STATE } from "../../../../components/catalog/resource-types/consequences";
import { isRecord } from "../../../../components/util/collections";
import { packageOf } from "../../provider-config";
import { textAt } from "../../values";
import type { Change, Comparable } from "../change";
import type { Matching } from "../pairs";
import { ofType, physicalName, simulated, type Resources } from "../resources";
import { belongsToPlatform } from "./platform";

/** These hold or connect all kinds of things, so what lies in them is not handed over with them. */
const SURROUNDINGS = [TOKENS.ResourceGroup, TOKENS.VirtualNetwork, TOKENS.Subnet];
/** The types that a stack can use without declaring them. */
const SHAREABLE = [
  ...SURROUNDINGS,
  TOKENS.PrivateDnsZone,
  TOKENS.Vault,
  TOKENS.ManagedCluster,
  TOKENS.StorageAccount,
  TOKENS.Workspace,
];

const STILL_USED = "The stack goes on using this resource, but no longer declares it, so Pulumi deletes it.";
const GOES_ALONG = "It belongs with a resource that the stack goes on using.";

const RETAIN_GROUP =
  "To hand the group over without deleting it, first deploy retainData: true and protectData: false without " +
  "existing.resourceGroup. Then set existing.resourceGroup and restore those two keys: Pulumi only forgets the group. " +
  "If the rule data-protected is mandatory, make it advisory for the first update. The second moves the admins' roles " +
  "from the group to the cluster, which needs waivers of its own. Do not waive this change.";
const RETAIN_FIRST =
  "To hand it over without deleting it, first deploy it with the option retainOnDelete and without protect. " +
  "Remove it in the next update, and Pulumi only forgets it.";
const NEEDS_POOL_PREFIX =
  "The cluster keeps its node pools, so set existing.cluster.poolPrefix for the stack's new ones.";

export function adviseOnHandOver(changes: Change[], after: Resources, { deleted, created }: Matching): Change[] {
  const candidates = deleted.filter(isInAzure);
  if (ofType(candidates, ...SHAREABLE).length === 0) return changes;
  const redeclared = new Set(created.filter(isInAzure).map(idOf));
  const usedIds = after.filter(isInAzure).flatMap((resource) => [idOf(resource), ...idsIn(resource.inputs)]);
  const stillUsed = ofType(candidates, ...SHAREABLE).filter(
    (old) => !redeclared.has(idOf(old)) && (usedIds.some(isWithin(old)) || isUsedVault(old, after)),
  );
  const handedOver = new Map([...withCompanions(stillUsed, candidates)].map((old) => [old.urn, old]));

  return changes.map((change) => {
    const old = change.action === "delete" ? handedOver.get(change.urn) : undefined;
    if (!old || old.retainOnDelete || (change.impact === "safe" && stillUsed.includes(old))) return change;
    const impact = change.impact === "loses-data" ? "loses-data" : "refused";
    const reason = `${stillUsed.includes(old) ? STILL_USED : GOES_ALONG} ${change.reason}`;
    return { ...change, impact, reason, fix: fixFor(old) };
  });
}

function fixFor(old: Comparable): string {
  if (!belongsToPlatform(old)) return RETAIN_FIRST;
  if (isOfType(old, TOKENS.ResourceGroup)) return RETAIN_GROUP;
  return isOfType(old, TOKENS.ManagedCluster) ? `${MOVE_OUT_OF_STATE} ${NEEDS_POOL_PREFIX}` : MOVE_OUT_OF_STATE;
}

/** Adds what a resource needs, such as a subnet's NAT gateway, and what serves it, such as a vault's endpoint. */
function withCompanions(resources: Resources, candidates: Resources): Set<Comparable> {
  const found = new Set(resources);
  for (const resource of found) {
    const needed = idsIn(resource.inputs);
    const { principalId } = simulated(resource).computed;
    const isSurrounding = SURROUNDINGS.some((token) => isOfType(resource, token));
    for (const other of candidates) {
      const serves = !isSurrounding && [idOf(other), ...idsIn(other.inputs)].some(isWithin(resource));
      const isItsRole = principalId !== undefined && other.inputs.principalId === principalId;
      if (serves || isItsRole || needed.includes(idOf(other))) found.add(other);
    }
  }
  return found;
}

/** A vault's name ends in a random suffix, which the old plan only simulates. */
function isUsedVault(old: Comparable, after: Resources): boolean {
  if (!isOfType(old, TOKENS.Vault)) return false;
  const stemOf = (name: string): string => name.slice(0, -SUFFIX_LENGTH);
  const declared = ofType(after, TOKENS.Vault).map(physicalName);
  return ofType(after, TOKENS.VaultSecret).some(({ inputs }) => {
    const name = textAt(inputs, "vaultName") ?? "";
    const isInGroup = inputs.resourceGroupName === old.inputs.resourceGroupName;
    return isInGroup && !declared.includes(name) && stemOf(name) === stemOf(physicalName(old));
  });
}

function isInAzure({ type, custom }: Comparable): boolean {
  return custom && packageOf(type) === "azure-native";
}

function isWithin(resource: Comparable): (id: string) => boolean {
  const prefix = `${idOf(resource)}/`;
  return (id) => `${id}/`.startsWith(prefix);
}

function idOf(resource: Comparable): string {
  return withinSubscription(simulated(resource).id);
}

function idsIn(value: unknown): string[] {
  if (typeof value === "string") return /^\/subscriptions\//i.test(value) ? [withinSubscription(value)] : [];
  return Array.isArray(value) || isRecord(value) ? Object.values(value).flatMap(idsIn) : [];
}

/** The subscription is left out, because one plan may simulate it while a setting of the other names it. */
function withinSubscription(id: string): string {
  return id.toLowerCase().split("/").slice(3).join("/");
}
