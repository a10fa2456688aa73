import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { mayMount } from "../../../reading/slurm";

export const slurmContainerImporter: ResourceRule = {
  id: "slurm-container-importer",
  level: "advisory",
  severity: "low",
  reason:
    "Pyxis runs an image importer script under /opt/slurm_scripts that only Soperator's Helm chart provides. " +
    "Without the script, `srun --container-image` fails.",
  fix:
    "Mount the script on the login nodes and the workers, or set plugStackConfig.pyxis.importerPath to an importer " +
    "that exists.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const importer = cluster.props.at("spec.plugStackConfig.pyxis.importerPath");
    const usesChartScript = importer.isAbsent || importer.matches(/^\/opt\/slurm_scripts\//);
    if (usesChartScript && !mayMount(cluster, /\/opt\/slurm_scripts/))
      yield importer.violation("No volume provides the Pyxis importer script on the login nodes.");
  },
};
