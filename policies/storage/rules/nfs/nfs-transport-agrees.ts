import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { accountNamed, attribute, isNfs, mountOption, shareOf } from "../../../reading/storage";

export const nfsTransportAgrees: StackRule = {
  id: "nfs-transport-agrees",
  level: "mandatory",
  severity: "high",
  reason:
    "A storage account requires secure transfer by default, " +
    'and an NFS mount without TLS then fails with "access denied by server".',
  fix:
    'Mount through the Azure Files CSI driver with the volume attribute encryptInTransit set to "true", or set ' +
    "enableHttpsTrafficOnly to false on the storage account.",
  kinds: [Kind.Volume],
  *checkAmong(volume, inventory) {
    const account = accountNamed(shareOf(volume).account, inventory);
    if (!isNfs(volume) || !account?.props.at("enableHttpsTrafficOnly").isNotOff) return;
    const inTree = volume.props.at("spec.nfs");
    const encrypted = attribute(volume, "encryptInTransit");
    if (inTree.isSet)
      yield inTree.violation("The storage account requires TLS, which an in-tree nfs volume does not support.");
    else if (encrypted.isNotOn && !mountOption(volume, "encryptInTransit")) {
      yield encrypted.violation("The storage account requires TLS, but this volume mounts without it.");
    }
  },
};
