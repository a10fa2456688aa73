import { SOFT_OPTIONS } from "../../../../components/catalog/azure-files";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { isNfs, mountOption } from "../../../reading/storage";

export const nfsMountOptions: ResourceRule = {
  id: "nfs-mount-options",
  level: "mandatory",
  severity: "high",
  reason: "A soft mount can lose writes without notice, and Linux refuses more than 16 connections.",
  fix: "Mount hard, with nconnect=4.",
  kinds: [Kind.Volume, Kind.StorageClass],
  *check(volume) {
    if (!isNfs(volume)) return;
    const [mode, connections] = [mountOption(volume, "hard", ...SOFT_OPTIONS), mountOption(volume, "nconnect")];
    if (mode && mode.name !== "hard" && !mountOption(volume, "ro")) yield mode.field.violation("The mount is soft.");
    if (connections && Number(connections.value) > 16)
      yield connections.field.violation("These are too many connections.");
  },
};
