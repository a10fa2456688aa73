import { AZURE_FILES } from "../../../../components/catalog/azure-files";
import { sum } from "../../../../components/util/collections";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { accountNameOf, isProvisionedV2 } from "../../../reading/storage";

export const accountCapacity: StackRule = {
  id: "account-capacity",
  level: "mandatory",
  severity: "high",
  reason:
    "Azure rejects a file share that takes its storage account over the limit on provisioned capacity, IOPS, " +
    "throughput or number of shares.",
  fix:
    "Reduce the shares' shareQuota, provisionedIops or provisionedBandwidthMibps, " +
    "or move some shares to another storage account.",
  kinds: [Kind.StorageAccount],
  *checkAmong(account, inventory) {
    if (!account.props.at("kind").is("FileStorage") || !account.props.at("sku.name").isSet) return;
    const shares = inventory.where(Kind.FileShare, accountNameOf, accountNameOf(account));
    const total = (key: string): number => sum(shares.map(({ props }) => props.at(key).number() || 0));
    const { v2, maxAccountGiB, maxIops } = AZURE_FILES;
    const limits: [unit: string, used: number, max: number][] = isProvisionedV2(account)
      ? [
          ["GiB", total("shareQuota"), v2.maxAccountGiB],
          ["IOPS", total("provisionedIops"), maxIops],
          ["MiB/s", total("provisionedBandwidthMibps"), v2.maxMiBps],
          ["shares", shares.length, v2.maxShares],
        ]
      : [["GiB", total("shareQuota"), maxAccountGiB]];
    for (const [unit, used, max] of limits) {
      if (used > max)
        yield account.props.at("sku.name").violation(`Its shares come to ${used} ${unit}, and the limit is ${max}.`);
    }
  },
};
