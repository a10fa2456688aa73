import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { clusterOf, role } from "../../../reading/slurm";

export const sssdEverywhere: StackRule = {
  id: "sssd-everywhere",
  level: "mandatory",
  severity: "high",
  reason: "A user whom only login knows can sign in, but the controller and the workers refuse their jobs.",
  fix: "Give the controller and every node set the same SSSD container as login.",
  kinds: [Kind.SlurmCluster, Kind.NodeSet],
  *checkAmong(resource, inventory) {
    const cluster = resource.kind === Kind.NodeSet ? clusterOf(resource, inventory) : resource;
    const own = cluster === resource ? role(resource, "controller.sssd") : resource.props.at("spec.sssd");
    if (cluster && role(cluster, "login.sssd").isSet && own.isAbsent)
      yield own.violation("Login has SSSD, and this does not.");
  },
};
