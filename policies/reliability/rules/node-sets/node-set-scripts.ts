import { SOPERATOR } from "../../../../components/catalog/soperator";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { clusterOf, mayMount } from "../../../reading/slurm";

const SCRIPT_FIELDS = ["slurmConfig.prolog", "slurmConfig.epilog", "healthCheckConfig.healthCheckProgram"];
const IN_SCRIPT_DIRECTORY = new RegExp(`^${SOPERATOR.scriptDirectory}(/|$)`);

export const nodeSetScripts: StackRule = {
  id: "node-set-scripts",
  level: "mandatory",
  severity: "high",
  reason:
    "Soperator's images contain no scripts under /opt/slurm_scripts, and Slurm drains a node when its prolog or " +
    "epilog script is missing.",
  fix: "Mount the scripts at /opt/slurm_scripts with slurmd.volumes.customVolumeMounts in every NodeSet.",
  kinds: [Kind.NodeSet],
  *checkAmong(nodeSet, inventory) {
    const spec = clusterOf(nodeSet, inventory)?.props.at("spec");
    const isNeeded = SCRIPT_FIELDS.some((path) => spec?.at(path).matches(IN_SCRIPT_DIRECTORY));
    if (isNeeded && !mayMount(nodeSet, IN_SCRIPT_DIRECTORY))
      yield nodeSet.props
        .at("spec.slurmd.volumes.customVolumeMounts")
        .violation("The prolog, epilog or health check script is not mounted on these workers.");
  },
};
