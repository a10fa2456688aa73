import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const nfsEncrypted: ResourceRule = {
  id: "nfs-encrypted",
  level: "advisory",
  severity: "medium",
  reason: "Without encryption in transit, NFS traffic crosses the virtual network in plain text.",
  fix:
    "Set enableHttpsTrafficOnly to true, and mount the shares with encryption in transit. In a stack file, " +
    "set encryptNfs to true.",
  kinds: [Kind.StorageAccount],
  *check({ props }) {
    const secure = props.at("enableHttpsTrafficOnly");
    if (props.at("kind").is("FileStorage") && secure.isOff)
      yield secure.violation("The storage account accepts NFS mounts without TLS.");
  },
};
