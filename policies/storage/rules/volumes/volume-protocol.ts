import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { attribute, declaredShare, driverOf, FILE_DRIVER, mountOption } from "../../../reading/storage";

export const volumeProtocol: StackRule = {
  id: "volume-protocol",
  level: "mandatory",
  severity: "high",
  reason:
    "The Azure Files CSI driver mounts over SMB by default, " +
    "which requires a storage account key and does not work for an NFS share.",
  fix: "Set protocol to nfs in the PersistentVolume's volumeAttributes or the StorageClass's parameters.",
  kinds: [Kind.Volume, Kind.StorageClass],
  *checkAmong(volume, inventory) {
    const protocol = attribute(volume, "protocol");
    if (!driverOf(volume).driver.is(FILE_DRIVER) || !protocol.isNot("nfs")) return;
    const isNfsShare = declaredShare(volume, inventory)?.props.at("enabledProtocols").is("NFS") ?? false;
    if (isNfsShare || mountOption(volume, "nconnect", "noresvport"))
      yield protocol.violation("This NFS share would be mounted over SMB.");
  },
};
