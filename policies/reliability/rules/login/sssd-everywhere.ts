import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { clusterOf, role } from "../../../reading/slurm";

export const sssdEverywhere: StackRule = {
  id: "sssd-everywhere",
  level: "mandatory",
  severity: "high",
  reason:
    "When only the login nodes run SSSD, directory users can log in, but the controller and the workers cannot " +
    "resolve them and reject their jobs.",
  fix: "Copy slurmNodes.login.sssd to slurmNodes.controller.sssd and to the spec.sssd of every NodeSet.",
  kinds: [Kind.SlurmCluster, Kind.NodeSet],
  *checkAmong(resource, inventory) {
    const cluster = resource.kind === Kind.NodeSet ? clusterOf(resource, inventory) : resource;
    const sssd = cluster === resource ? role(resource, "controller.sssd") : resource.props.at("spec.sssd");
    if (cluster && role(cluster, "login.sssd").isSet && sssd.isAbsent)
      yield sssd.violation("SSSD is configured on the login nodes, but not here.");
  },
};
