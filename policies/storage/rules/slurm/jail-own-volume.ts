import { SOPERATOR } from "../../../../components/catalog/soperator";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { claimNameOf, role, sourceOf, subMountsOf, volumeSource } from "../../../reading/slurm";

export const jailOwnVolume: ResourceRule = {
  id: "jail-own-volume",
  level: "mandatory",
  severity: "critical",
  reason: "Populating Soperator's jail (the shared root file system) erases everything else on its volume.",
  fix: "Give the jail a PersistentVolumeClaim that neither the controller's spool nor an entry of jailSubMounts uses.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const jailClaim = claimNameOf(volumeSource(cluster, SOPERATOR.jailVolume));
    for (const mount of [role(cluster, "controller.volumes.spool"), ...subMountsOf(cluster)]) {
      if (jailClaim && claimNameOf(sourceOf(cluster, mount)) === jailClaim)
        yield mount.violation("This volume uses the same PersistentVolumeClaim as the jail.");
    }
  },
};
