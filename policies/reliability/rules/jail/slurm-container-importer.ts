import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { mayMount } from "../../../reading/slurm";

export const slurmContainerImporter: ResourceRule = {
  id: "slurm-container-importer",
  level: "advisory",
  severity: "low",
  reason:
    "Pyxis calls an importer under /opt/slurm_scripts that only Soperator's chart supplies, so `srun --container-image` fails without it.",
  fix: "Mount the script on login and the workers, or set plugStackConfig.pyxis.importerPath.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const importer = cluster.props.at("spec.plugStackConfig.pyxis.importerPath");
    if (
      (importer.isAbsent || importer.matches(/^\/opt\/slurm_scripts\//)) &&
      !mayMount(cluster, /\/opt\/slurm_scripts/)
    )
      yield importer.violation("Nothing supplies the importer.");
  },
};
