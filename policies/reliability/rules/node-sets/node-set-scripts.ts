import { SOPERATOR } from "../../../../components/catalog/soperator";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { clusterOf, mayMount } from "../../../reading/slurm";

const PROGRAMS = ["slurmConfig.prolog", "slurmConfig.epilog", "healthCheckConfig.healthCheckProgram"];
const IN_FOLDER = new RegExp(`^${SOPERATOR.scriptFolder}(/|$)`);

export const nodeSetScripts: StackRule = {
  id: "node-set-scripts",
  level: "mandatory",
  severity: "high",
  reason:
    "Soperator's images have no scripts under /opt/slurm_scripts, and a prolog or epilog that is missing drains each node that runs a job.",
  fix: "Mount the scripts on every node set.",
  kinds: [Kind.NodeSet],
  *checkAmong(set, inventory) {
    const spec = clusterOf(set, inventory)?.props.at("spec");
    const isNeeded = PROGRAMS.some((path) => spec?.at(path).matches(IN_FOLDER));
    if (isNeeded && !mayMount(set, IN_FOLDER))
      yield set.props
        .at("spec.slurmd.volumes.customVolumeMounts")
        .violation("Slurm calls a script that is not mounted here.");
  },
};
