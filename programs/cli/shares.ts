// The size and performance of a plan's shares.
import { sharePerformance } from "../../components/catalog/azure-files";
import { LUSTRE, NETAPP } from "../../components/catalog/file-systems";
import { TOKENS } from "../../components/catalog/resource-types";
import { own, sortedUnique } from "../../components/util/collections";
import { GIB, MIB } from "../../components/util/quantities";
import { type RecordedResource } from "../offline/recording";
import { numberAt, textAt } from "../offline/values";

/** A share with provisioned size and throughput. */
export interface ShareSummary {
  name: string;
  sizeGiB: number;
  /** Only Azure Files states them. */
  iops?: number;
  throughputMiBps: number;
}

export function summarizeShares(inputsOf: (type: string) => unknown[]): ShareSummary[] {
  return [
    ...inputsOf(TOKENS.FileShare).map(filesShare),
    ...inputsOf(TOKENS.NetAppVolume).map(netAppShare),
    ...inputsOf(TOKENS.Lustre).map(lustreShare),
  ];
}

function filesShare(share: unknown): ShareSummary {
  const sizeGiB = numberAt(share, "shareQuota") ?? 0;
  const bySize = sharePerformance(sizeGiB);
  return {
    name: textAt(share, "shareName") ?? "",
    sizeGiB,
    iops: numberAt(share, "provisionedIops") ?? bySize.iops,
    throughputMiBps: numberAt(share, "provisionedBandwidthMibps") ?? bySize.throughputMiBps,
  };
}

function netAppShare(volume: unknown): ShareSummary {
  const sizeGiB = (numberAt(volume, "usageThreshold") ?? 0) / GIB;
  const perTiB = own(NETAPP.miBpsPerTiB, textAt(volume, "serviceLevel") ?? "") ?? 0;
  return { name: textAt(volume, "volumeName") ?? "", sizeGiB, throughputMiBps: Math.floor((perTiB * sizeGiB) / 1024) };
}

function lustreShare(fileSystem: unknown): ShareSummary {
  const sizeTiB = numberAt(fileSystem, "storageCapacityTiB") ?? 0;
  const perTiB = own(LUSTRE.tiers, textAt(fileSystem, "sku.name") ?? "")?.mBpsPerTiB ?? 0;
  const throughputMiBps = Math.floor((perTiB * sizeTiB * 1e6) / MIB);
  return { name: textAt(fileSystem, "amlFilesystemName") ?? "", sizeGiB: sizeTiB * 1024, throughputMiBps };
}

/** The shares that Kubernetes mounts without TLS. */
export function unencryptedMounts(resources: readonly RecordedResource[]): string[] {
  return sortedUnique(
    resources
      .filter(({ inputs }) => textAt(inputs, "spec.csi.volumeAttributes.encryptInTransit") !== "true")
      .flatMap(({ facts }) => facts?.share ?? []),
  );
}
