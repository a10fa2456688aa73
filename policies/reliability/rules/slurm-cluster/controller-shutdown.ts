import { SOPERATOR } from "../../../../components/catalog/soperator";
import { parseImage } from "../../../../components/util/versions";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { pathsCovering, role } from "../../../reading/slurm";

const SOPERATORS_IMAGE = "controller_slurmctld";
const OVER_ENTRYPOINT = pathsCovering(SOPERATOR.controllerEntrypoint);

export const controllerShutdown: ResourceRule = {
  id: "controller-shutdown",
  level: "advisory",
  severity: "medium",
  reason:
    "Soperator's entrypoint does not pass SIGTERM on to slurmctld, so each restart loses the jobs that the controller accepted last.",
  fix: `Mount a script that passes the signal on at ${SOPERATOR.controllerEntrypoint}. Soperator ignores slurmctld.command.`,
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    // Another image may have another entrypoint.
    if (parseImage(role(cluster, "controller.slurmctld.image").text() ?? "").name !== SOPERATORS_IMAGE) return;
    const mounts = role(cluster, "controller.volumes.customMounts");
    if (!mounts.items().some((mount) => mount.at("mountPath").mayContain(OVER_ENTRYPOINT)))
      yield mounts.violation("The controller is killed without saving its state.");
  },
};
