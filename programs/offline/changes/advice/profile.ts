// A new profile changes defaults on which a running stack is built. Writing their present values out keeps them.
import { SERVICE_POOL } from "../../../../components/catalog/aks";
import { isOfType, TOKENS } from "../../../../components/catalog/resource-types";
import { listed } from "../../../../components/util/prose";
import { numberAt, textAt, valueAt } from "../../values";
import type { Change, Comparable } from "../change";
import type { Matching } from "../pairs";
import { ofType, physicalName, textsAt, type Resources } from "../resources";
import { belongsToPlatform } from "./platform";

/** A key whose default depends on the profile, and how to read its value, as YAML, from a plan. */
type Setting<Value> = readonly [key: string, valueIn: (resources: Resources) => Value];

/** Any other value replaces something, or is refused. */
const FIXED: readonly Setting<string | undefined>[] = [
  ["zones", (resources) => `[${textsAt(servicePoolOf(resources), "availabilityZones").join(", ")}]`],
  ["storage.redundancy", (resources) => textAt(filesAccountOf(resources), "sku.name")?.split("_").at(-1)],
  ["kubernetes.servicePool.vmSize", (resources) => textAt(servicePoolOf(resources), "vmSize")],
];

/** These may grow or be turned on freely, but less of them interrupts or loses something. */
const ONE_WAY: readonly Setting<number | boolean>[] = [
  ["kubernetes.servicePool.nodes", (resources) => numberAt(servicePoolOf(resources), "count") ?? 0],
  ["login.replicas", (resources) => numberAt(slurmClusterOf(resources), "spec.slurmNodes.login.size") ?? 0],
  ["storage.snapshots.enabled", (resources) => resources.some(isWithin("ShareSnapshots"))],
  ["accounting.backup.enabled", (resources) => isBackedUp("accounting", resources)],
  ["analytics.backup.enabled", (resources) => isBackedUp("analytics", resources)],
  ["monitoring.enabled", (resources) => resources.some(isWithin("LogWorkspace"))],
];

/** The components that the development profile leaves out. */
const OPTIONAL_PARTS = ["ShareSnapshots", "BackupStorage", "LogWorkspace"];
/** The ends of the paths that the fixed settings decide. */
const FIXED_FIELDS = ["availabilityZones", "zones", "storageClassName", "sku.name"];

const PURGE_PROTECTION = "properties.enablePurgeProtection";
const CANNOT_LEAVE_PRODUCTION =
  "No key keeps the vault's purge protection, which cannot be turned off, so a stack with its own vault must keep " +
  "profile: production. Set what you want from development key by key instead, such as protectData: false.";

/** Gives each change that follows from the new profile the same advice, which names every key at once. */
export function adviseOnProfile(changes: Change[], { kept, created, deleted }: Matching): Change[] {
  const before = [...kept.map(({ old }) => old), ...deleted].filter(belongsToPlatform);
  const after = [...kept.map(({ next }) => next), ...created].filter(belongsToPlatform);
  const keys = [
    ...FIXED.filter(([, valueIn]) => ![undefined, valueIn(after)].includes(valueIn(before))),
    ...ONE_WAY.filter(([, valueIn]) => Number(valueIn(after)) < Number(valueIn(before))),
  ].map(([key, valueIn]) => `${key}: ${valueIn(before)}`);

  const advice = [
    keys.length > 0 &&
      `The new profile has other defaults. To keep what is deployed, set ${listed(keys, keys.length)}.`,
    hasPurgeProtection(before) && !hasPurgeProtection(after) && CANNOT_LEAVE_PRODUCTION,
  ].filter(Boolean);
  if (advice.length === 0) return changes;

  const resources = new Map([...before, ...after].map((resource) => [resource.urn, resource]));
  return changes.map((change) => {
    const resource = resources.get(change.urn);
    const follows = change.impact !== "safe" && resource && followsFromProfile(change, resource);
    return follows ? { ...change, fix: advice.join(" ") } : change;
  });
}

function followsFromProfile({ action, path }: Change, resource: Comparable): boolean {
  if (action === "delete") return OPTIONAL_PARTS.some((part) => isWithin(part)(resource)) || isBlobDns(resource);
  if (isServicePool(resource)) return ["vmSize", "count", "availabilityZones"].includes(path);
  if (isOfType(resource, TOKENS.AgentPool)) return false;
  return (
    [PURGE_PROTECTION, "spec.slurmNodes.login.size"].includes(path) || FIXED_FIELDS.some((end) => path.endsWith(end))
  );
}

function isWithin(component: string): (resource: Comparable) => boolean {
  return ({ urn }) => urn.includes(`azure-slurm:index:${component}$`);
}

function isServicePool(resource: Comparable): boolean {
  return isOfType(resource, TOKENS.AgentPool) && resource.name.endsWith(`-aks-${SERVICE_POOL}`);
}

/** The zone through which the backups are reached. */
function isBlobDns({ inputs }: Comparable): boolean {
  return textAt(inputs, "privateZoneName")?.startsWith("privatelink.blob.") ?? false;
}

function servicePoolOf(resources: Resources): unknown {
  return resources.find(isServicePool)?.inputs;
}

function filesAccountOf(resources: Resources): unknown {
  return ofType(resources, TOKENS.StorageAccount).find(({ inputs }) => inputs.kind === "FileStorage")?.inputs;
}

function slurmClusterOf(resources: Resources): unknown {
  return ofType(resources, TOKENS.SlurmCluster)[0]?.inputs;
}

function isBackedUp(database: string, resources: Resources): boolean {
  const containers = ofType(resources, TOKENS.BlobContainer).filter(isWithin("BackupStorage"));
  return containers.map(physicalName).includes(database);
}

function hasPurgeProtection(resources: Resources): boolean {
  return ofType(resources, TOKENS.Vault).some(({ inputs }) => valueAt(inputs, PURGE_PROTECTION) === true);
}
