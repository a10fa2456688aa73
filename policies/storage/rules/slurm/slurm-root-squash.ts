import { SOPERATOR } from "../../../../components/catalog/soperator";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { role, sourceOf, storageBehind, volumeSource } from "../../../reading/slurm";
import { declaredShare } from "../../../reading/storage";

export const slurmRootSquash: StackRule = {
  id: "slurm-root-squash",
  level: "mandatory",
  severity: "high",
  reason: "Soperator fills the jail and the controller's folder as root, and fails where root is squashed.",
  fix: "Set the share's rootSquash to NoRootSquash.",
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
        yield source.violation("The share behind this squashes root.");
    }
  },
};
