import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { accountNamed, attribute, isNfs, mountOption, shareOf } from "../../../reading/storage";

export const nfsTransportAgrees: StackRule = {
  id: "nfs-transport-agrees",
  level: "mandatory",
  severity: "high",
  reason: 'An account demands TLS by default, and answers a plain mount with "access denied by server".',
  fix: 'Mount through the CSI driver with encryptInTransit "true", or set enableHttpsTrafficOnly to false on the account.',
  kinds: [Kind.Volume],
  *checkAmong(volume, inventory) {
    const account = accountNamed(shareOf(volume).account, inventory);
    if (!isNfs(volume) || !account?.props.at("enableHttpsTrafficOnly").isNotOff) return;
    const [inTree, encrypted] = [volume.props.at("spec.nfs"), attribute(volume, "encryptInTransit")];
    if (inTree.isSet) yield inTree.violation("Kubernetes' own NFS client has no TLS, which the account demands.");
    else if (encrypted.isNotOn && !mountOption(volume, "encryptInTransit")) {
      yield encrypted.violation("The account demands TLS, and this volume mounts without.");
    }
  },
};
