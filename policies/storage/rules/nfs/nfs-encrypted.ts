import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const nfsEncrypted: ResourceRule = {
  id: "nfs-encrypted",
  level: "advisory",
  severity: "medium",
  reason: "Plain NFS crosses the virtual network unencrypted.",
  fix: "Set enableHttpsTrafficOnly to true and mount through TLS; in a stack file, set encryptNfs.",
  kinds: [Kind.StorageAccount],
  *check({ props }) {
    const secure = props.at("enableHttpsTrafficOnly");
    if (props.at("kind").is("FileStorage") && secure.isOff)
      yield secure.violation("The account accepts NFS without TLS.");
  },
};
