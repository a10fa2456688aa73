import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const slurmUserNamespaces: ResourceRule = {
  id: "slurm-user-namespaces",
  level: "mandatory",
  severity: "high",
  reason: "A worker gets a user namespace of its own by default, and then cannot mount an NFS jail.",
  fix: "Set enableHostUserNamespace to true on a NodeSet, and leave hostUsers out on a SlurmCluster.",
  kinds: [Kind.SlurmCluster, Kind.NodeSet],
  remediable: true,
  *check({ kind, props }) {
    const onHost = props.at("spec.enableHostUserNamespace");
    if (kind === Kind.NodeSet && onHost.isNotOn)
      yield onHost.violation("The workers get their own user namespace.", true);
    for (const hostUsers of props
      .at("spec.slurmNodes")
      .members()
      .map((node) => node.at("hostUsers"))) {
      if (hostUsers.isOff) yield hostUsers.violation("These pods get their own user namespace.", true);
    }
  },
};
