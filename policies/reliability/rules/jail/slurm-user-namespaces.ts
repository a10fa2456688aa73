import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const slurmUserNamespaces: ResourceRule = {
  id: "slurm-user-namespaces",
  level: "mandatory",
  severity: "high",
  reason:
    "By default Soperator runs a worker pod in its own user namespace, where it cannot mount the jail (Slurm's " +
    "shared root file system) over NFS.",
  fix: "Set enableHostUserNamespace to true on each NodeSet, and do not set hostUsers to false in a SlurmCluster.",
  kinds: [Kind.SlurmCluster, Kind.NodeSet],
  remediable: true,
  *check({ kind, props }) {
    const hostNamespace = props.at("spec.enableHostUserNamespace");
    if (kind === Kind.NodeSet && hostNamespace.isNotOn)
      yield hostNamespace.violation("The worker pods run in their own user namespace.", true);
    for (const slurmNode of props.at("spec.slurmNodes").members()) {
      const hostUsers = slurmNode.at("hostUsers");
      if (hostUsers.isOff) yield hostUsers.violation("These pods run in their own user namespace.", true);
    }
  },
};
