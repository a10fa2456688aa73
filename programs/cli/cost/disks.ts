// Managed disks, whether Azure or Kubernetes creates them.
import { DISK_DRIVER } from "../../../components/catalog/csi-drivers";
import { DISK_TIERS } from "../../../components/catalog/prices/meters";
import { TOKENS } from "../../../components/catalog/resource-types";
import { isRecord, mapKeys, own, sum } from "../../../components/util/collections";
import { GIB, parseQuantity } from "../../../components/util/quantities";
import { textAt } from "../../offline/values";
import { always, UnpricedError, type Billed, type Billing, type Category, type Charge, type Part } from "./charge";
import { amountAt, findNamed, knownArrayAt, knownAt, nameOf, wordAt } from "./inputs";

const TIER_LETTERS: Readonly<Record<string, string>> = { premium: "P", standardssd: "E" };

/** A disk is billed as the smallest tier that holds it. Premium SSD v2 has no tiers. */
export function diskPart(sku: string, sizeGiB: number): Part {
  const [kind = "", redundancy = ""] = sku.toLowerCase().split("_");
  if (kind === "premiumv2") return { meter: "Disk v2: Premium LRS Provisioned Capacity", units: sizeGiB };
  const letter = own(TIER_LETTERS, kind);
  const tier = DISK_TIERS.find(({ maxGiB }) => sizeGiB <= maxGiB);
  if (!letter || !tier) throw new UnpricedError(`No price is known for a ${sku} disk of ${sizeGiB} GiB.`);
  return { meter: `Disk: ${letter}${tier.number} ${redundancy.toUpperCase()} Disk`, units: 1 };
}

function disks(category: Category, name: string, count: number, sku: string, sizeGiB: number): Charge {
  const description = `${sizeGiB} GiB ${sku} disk`;
  return { category, name, description, quantity: always(count), parts: [diskPart(sku, sizeGiB)] };
}

/** IOPS and throughput that are provisioned apart from the size have meters of their own. */
function assertNotTuned(settings: unknown): void {
  const keys = isRecord(settings) ? Object.keys(settings) : [];
  if (keys.some((key) => /^(disk(IOPS|MBps)ReadWrite|tier)$/i.test(key)))
    throw new UnpricedError("No price is known for a disk's extra IOPS and throughput.");
}

export const billDisk: Billing = (disk) => {
  const { inputs } = disk;
  assertNotTuned(inputs);
  return [disks("service", nameOf(disk, "diskName"), 1, wordAt(inputs, "sku.name"), amountAt(inputs, "diskSizeGB"))];
};

interface Claims {
  readonly category: Category;
  readonly name: string;
  readonly count: number;
}

/** The disks that Kubernetes provisions for claims of one spec. A claim of an existing volume has none. */
function claimedDisks({ category, name, count }: Claims, spec: unknown, plan: readonly Billed[]): Charge[] {
  const className = wordAt(spec, "storageClassName", "default");
  if (className === "" || knownAt(spec, "volumeName") !== undefined) return [];
  const storageClass = findNamed(plan, TOKENS.StorageClass, "metadata.name", className)?.inputs;
  if (textAt(storageClass, "provisioner") !== DISK_DRIVER)
    throw new UnpricedError(`Its storage class "${className}" is not a class of managed disks in this plan.`);
  const parameters = knownAt(storageClass, "parameters");
  assertNotTuned(parameters);
  // The driver reads its parameters in any letter case.
  const lowerCase = mapKeys(isRecord(parameters) ? parameters : {}, (key) => key.toLowerCase());
  const sku = wordAt(
    lowerCase,
    "storageaccounttype" in lowerCase ? "storageaccounttype" : "skuname",
    "StandardSSD_LRS",
  );
  const sizeGiB = Math.ceil(parseQuantity(wordAt(spec, "resources.requests.storage")) / GIB);
  if (!(sizeGiB > 0)) throw new UnpricedError("Its requested size is not a valid Kubernetes quantity, such as 64Gi.");
  return [disks(category, name, count, sku, sizeGiB)];
}

function templateDisks(claims: Claims, templates: readonly unknown[], plan: readonly Billed[]): Charge[] {
  return templates.flatMap((template) => claimedDisks(claims, knownAt(template, "spec"), plan));
}

export const billClaim: Billing = (claim, plan) =>
  claimedDisks(
    { category: "service", name: nameOf(claim, "metadata.name"), count: 1 },
    knownAt(claim.inputs, "spec"),
    plan,
  );

export const billStatefulSet: Billing = (set, plan) => {
  const templates = knownArrayAt(set.inputs, "spec.volumeClaimTemplates");
  if (templates.length === 0) return [];
  const count = amountAt(set.inputs, "spec.replicas", 1);
  return templateDisks({ category: "service", name: nameOf(set, "metadata.name"), count }, templates, plan);
};

export const billMariaDb: Billing = (server, plan) => {
  const storage = knownAt(server.inputs, "spec.storage");
  if (knownAt(storage, "ephemeral") === true) return [];
  const spec = knownAt(storage, "volumeClaimTemplate") ?? {
    storageClassName: knownAt(storage, "storageClassName"),
    resources: { requests: { storage: knownAt(storage, "size") } },
  };
  const count = amountAt(server.inputs, "spec.replicas", 1);
  return claimedDisks({ category: "database", name: nameOf(server, "metadata.name"), count }, spec, plan);
};

/** Bills the disks of ClickHouse or of its Keeper. The two have the same name, so `suffix` tells them apart. */
export function billInstallation(suffix: string): Billing {
  return (installation, plan) => {
    const { inputs } = installation;
    const templates = knownArrayAt(inputs, "spec.templates.volumeClaimTemplates");
    if (templates.length === 0) return [];
    const servers = knownArrayAt(inputs, "spec.configuration.clusters").map(serversOf);
    const name = nameOf(installation, "metadata.name") + suffix;
    return templateDisks({ category: "database", name, count: Math.max(1, sum(servers)) }, templates, plan);
  };
}

function serversOf(cluster: unknown): number {
  if (knownAt(cluster, "layout.shards") ?? knownAt(cluster, "layout.replicas"))
    throw new UnpricedError("Its layout lists individual shards or replicas, which the estimate cannot count.");
  return amountAt(cluster, "layout.shardsCount", 1) * amountAt(cluster, "layout.replicasCount", 1);
}

/** Pods are free, because their nodes are priced already. An object that also claims volumes is left unpriced. */
export const billPods: Billing = ({ inputs }) => {
  if (/"volumeClaimTemplate\w*":|"persistentVolumeClaim":\{[^{}]*"resources":/.test(JSON.stringify(inputs)))
    throw new UnpricedError("The volumes that it claims are not counted.");
  return [];
};
