import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { driverOf, isAzureFilesNfs, mountOption } from "../../../reading/storage";

export const nfsTuning: ResourceRule = {
  id: "nfs-tuning",
  level: "advisory",
  severity: "low",
  reason: "Over one connection a client gets a fraction of the throughput that a premium share is paid for.",
  fix: "Add the mount option nconnect=4.",
  kinds: [Kind.Volume, Kind.StorageClass],
  *check(volume) {
    const { options } = driverOf(volume);
    if (isAzureFilesNfs(volume) && options.isWhole && !mountOption(volume, "nconnect"))
      yield options.violation("The mount uses one connection.");
  },
};
