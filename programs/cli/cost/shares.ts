// File systems, which are billed for what is provisioned, however full they are.
import { AZURE_FILES } from "../../../components/catalog/azure-files";
import { TOKENS } from "../../../components/catalog/resource-types";
import { figure } from "../../../components/util/prose";
import { GIB } from "../../../components/util/quantities";
import { always, orUnknown, UnpricedError, type Billed, type Billing, type Charge, type Part } from "./charge";
import { amountAt, findNamed, nameOf, wordAt } from "./inputs";

export const SNAPSHOTS = { usage: "snapshots" };

type Provisioned = Pick<Charge, "description" | "parts">;

function share(resource: Billed, namePath: string, provisioned: () => Provisioned): ReturnType<Billing> {
  const name = nameOf(resource, namePath);
  return [orUnknown("share", name, () => ({ category: "share", name, quantity: always(1), ...provisioned() }))];
}

export const billFileShare: Billing = (resource, plan) => {
  const { inputs } = resource;
  const account = findNamed(plan, TOKENS.StorageAccount, "accountName", wordAt(inputs, "accountName"));
  if (!account) throw new UnpricedError("Its price depends on its storage account, which is not in this plan.");
  const [tier = "", redundancy = ""] = wordAt(account.inputs, "sku.name").split("_");
  if (tier === "Standard") return [{ usage: "standard file shares" }];
  const charges = share(resource, "shareName", () => {
    const sizeGiB = amountAt(inputs, "shareQuota");
    const description = `${figure(sizeGiB)} GiB Azure Files, ${tier} ${redundancy}`;
    if (tier === "PremiumV2") return { description, parts: provisionedV2(inputs, redundancy) };
    return { description, parts: [{ meter: `Files: ${tier} ${redundancy} Provisioned`, units: sizeGiB }] };
  });
  return [...charges, SNAPSHOTS];
};

/** A share's minimum IOPS and throughput are free, so only the excess is billed. */
function provisionedV2(inputs: unknown, redundancy: string): Part[] {
  const { shareIops, shareMiBps } = AZURE_FILES.v2;
  const part = (what: string, path: string, free: number): Part => ({
    meter: `Files v2: SSD ${redundancy} Provisioned ${what}`,
    units: Math.max(0, amountAt(inputs, path) - free),
  });
  return [
    part("Storage", "shareQuota", 0),
    part("IOPS", "provisionedIops", shareIops.min),
    part("Throughput MiBPS", "provisionedBandwidthMibps", shareMiBps.min),
  ];
}

/** The pool is billed, and not the volumes in it. */
export const billNetAppPool: Billing = (pool) =>
  share(pool, "poolName", () => {
    const level = wordAt(pool.inputs, "serviceLevel");
    const sizeGiB = amountAt(pool.inputs, "size") / GIB;
    if (wordAt(pool.inputs, "encryptionType", "Single") !== "Single")
      throw new UnpricedError("No price is known for double encryption.");
    const parts = [{ meter: `NetApp: ${level} Capacity`, units: sizeGiB }];
    return { description: `${figure(sizeGiB)} GiB NetApp Files, ${level}`, parts };
  });

export const billLustre: Billing = (fileSystem) =>
  share(fileSystem, "amlFilesystemName", () => {
    const sku = wordAt(fileSystem.inputs, "sku.name");
    const sizeTiB = amountAt(fileSystem.inputs, "storageCapacityTiB");
    const parts = [{ meter: `${sku}: Provisioned Capacity`, units: sizeTiB * 1024 }];
    return { description: `${figure(sizeTiB)} TiB ${sku}`, parts };
  });
