import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { driverOf, isAzureFilesNfs, mountOption } from "../../../reading/storage";

export const nfsTuning: ResourceRule = {
  id: "nfs-tuning",
  level: "advisory",
  severity: "low",
  reason:
    "Over a single TCP connection, an NFS client gets only a fraction of a premium share's provisioned throughput.",
  fix: "Add nconnect=4 to mountOptions.",
  kinds: [Kind.Volume, Kind.StorageClass],
  *check(volume) {
    const { options } = driverOf(volume);
    if (isAzureFilesNfs(volume) && options.isWhole && !mountOption(volume, "nconnect"))
      yield options.violation("The NFS mount uses a single TCP connection.");
  },
};
