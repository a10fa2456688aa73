import { SOPERATOR } from "../../../../components/catalog/soperator";
import { parseImage } from "../../../../components/util/versions";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { pathsCovering, role } from "../../../reading/slurm";

const UPSTREAM_IMAGE = "controller_slurmctld";
const COVERS_ENTRYPOINT = pathsCovering(SOPERATOR.controllerEntrypoint);

export const controllerShutdown: ResourceRule = {
  id: "controller-shutdown",
  level: "advisory",
  severity: "medium",
  reason:
    "Soperator's entrypoint script does not forward SIGTERM to slurmctld, so every restart of the controller loses " +
    "the most recently submitted jobs.",
  fix:
    "Use the controller's volumes.customMounts to mount a script that forwards SIGTERM at " +
    `${SOPERATOR.controllerEntrypoint}. Soperator ignores slurmctld.command.`,
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    // A custom image may have a different entrypoint.
    if (parseImage(role(cluster, "controller.slurmctld.image").text() ?? "").name !== UPSTREAM_IMAGE) return;
    const mounts = role(cluster, "controller.volumes.customMounts");
    if (!mounts.items().some((mount) => mount.at("mountPath").mayContain(COVERS_ENTRYPOINT)))
      yield mounts.violation("When its pod stops, slurmctld is killed without saving its state.");
  },
};
