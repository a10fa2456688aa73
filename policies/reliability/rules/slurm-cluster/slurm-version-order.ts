import { MAX_RELEASES_APART, releasesAhead, slurmVersionIn } from "../../../../components/catalog/slurm-versions";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { clusterOf, role } from "../../../reading/slurm";

export const slurmVersionOrder: StackRule = {
  id: "slurm-version-order",
  level: "mandatory",
  severity: "high",
  reason:
    "A controller cannot talk to an older slurmdbd, nor a worker to an older controller, nor either to one that is far newer.",
  fix: "Upgrade slurmdbd, then the controller, then the workers, by three releases at most.",
  kinds: [Kind.SlurmCluster, Kind.NodeSet],
  *checkAmong(resource, inventory) {
    const cluster = resource.kind === Kind.NodeSet ? clusterOf(resource, inventory) : resource;
    if (!cluster) return;
    const controller = role(cluster, "controller.slurmctld.image");
    const [client, server] =
      cluster === resource
        ? [controller, role(cluster, "accounting.slurmdbd.image")]
        : [resource.props.at("spec.slurmd.image.tag"), controller];
    const lead = releasesAhead(slurmVersionIn(server.text()), slurmVersionIn(client.text()));
    if (lead < 0) yield client.violation("This is newer than the daemon that it talks to.");
    if (lead > MAX_RELEASES_APART) yield client.violation("This is too old for the daemon that it talks to.");
  },
};
