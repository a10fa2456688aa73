import { SOFT_OPTIONS } from "../../../../components/catalog/azure-files";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { isNfs, mountOption } from "../../../reading/storage";

export const nfsMountOptions: ResourceRule = {
  id: "nfs-mount-options",
  level: "mandatory",
  severity: "high",
  reason: "A soft NFS mount can silently lose writes when the server is slow, and Linux rejects an nconnect above 16.",
  fix: "Use the mount options hard and nconnect=4.",
  kinds: [Kind.Volume, Kind.StorageClass],
  *check(volume) {
    if (!isNfs(volume)) return;
    const mode = mountOption(volume, "hard", ...SOFT_OPTIONS);
    const connections = mountOption(volume, "nconnect");
    if (mode && mode.name !== "hard" && !mountOption(volume, "ro"))
      yield mode.field.violation("This writable NFS volume uses a soft mount.");
    if (connections && Number(connections.value) > 16)
      yield connections.field.violation("nconnect is above the maximum of 16.");
  },
};
