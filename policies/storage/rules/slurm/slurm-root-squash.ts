import { SOPERATOR } from "../../../../components/catalog/soperator";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { role, sourceOf, storageBehind, volumeSource } from "../../../reading/slurm";
import { declaredShare } from "../../../reading/storage";

export const slurmRootSquash: StackRule = {
  id: "slurm-root-squash",
  level: "mandatory",
  severity: "high",
  reason:
    "Soperator writes to the jail (the shared root file system) and to the controller's spool volume as root, which " +
    "fails on a share with root squash.",
  fix: "Set rootSquash to NoRootSquash on the file share.",
  kinds: [Kind.SlurmCluster],
  *checkAmong(cluster, inventory) {
    const sources = [
      volumeSource(cluster, SOPERATOR.jailVolume),
      sourceOf(cluster, role(cluster, "controller.volumes.spool")),
    ];
    for (const source of sources) {
      const { volume } = storageBehind(cluster, source, inventory);
      const squash = volume && declaredShare(volume, inventory)?.props.at("rootSquash");
      if (source && squash?.is("RootSquash", "AllSquash"))
        yield source.violation("The file share behind this volume has root squash enabled.");
    }
  },
};
