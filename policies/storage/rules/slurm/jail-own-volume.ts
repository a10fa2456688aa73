import { SOPERATOR } from "../../../../components/catalog/soperator";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { claimNameOf, role, sourceOf, subMountsOf, volumeSource } from "../../../reading/slurm";

export const jailOwnVolume: ResourceRule = {
  id: "jail-own-volume",
  level: "mandatory",
  severity: "critical",
  reason: "Populating the jail erases whatever else its volume holds.",
  fix: "Give the jail a share of its own.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const jailClaim = claimNameOf(volumeSource(cluster, SOPERATOR.jailVolume));
    for (const user of [role(cluster, "controller.volumes.spool"), ...subMountsOf(cluster)]) {
      if (jailClaim && claimNameOf(sourceOf(cluster, user)) === jailClaim)
        yield user.violation("This lies on the jail's volume.");
    }
  },
};
