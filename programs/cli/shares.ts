// What a plan's shares come to.
import { sharePerformance } from "../../components/catalog/azure-files";
import { LUSTRE, NETAPP } from "../../components/catalog/file-systems";
import { shareVolumeName } from "../../components/catalog/names";
import { own, sortedUnique } from "../../components/util/collections";
import { GIB, MIB } from "../../components/util/quantities";
import { numberAt, textAt } from "../offline/values";

/** A share whose size and speed are bought. */
export interface ShareSummary {
  name: string;
  sizeGiB: number;
  /** Only Azure Files states them. */
  iops?: number;
  throughputMiBps: number;
}

export function summarizeShares(inputsOf: (type: string) => unknown[]): ShareSummary[] {
  return [
    ...inputsOf("azure-native:storage:FileShare").map(filesShare),
    ...inputsOf("azure-native:netapp:CapacityPoolVolume").map(netAppShare),
    ...inputsOf("azure-native:storagecache:AmlFilesystem").map(lustreShare),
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

export function unencryptedMounts(volumes: readonly unknown[]): string[] {
  const prefix = shareVolumeName("");
  return sortedUnique(
    volumes
      .filter((volume) => textAt(volume, "spec.csi.volumeAttributes.encryptInTransit") !== "true")
      .flatMap((volume) => textAt(volume, "spec.claimRef.name") ?? [])
      .flatMap((claim) => (claim.startsWith(prefix) ? [claim.slice(prefix.length)] : [])),
  );
}
