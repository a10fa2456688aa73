import { SOPERATOR } from "../../../../components/catalog/soperator";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { hasScalingSet, settingsIn } from "../../../reading/slurm";

export const nodeSetResumeFailure: StackRule = {
  id: "node-set-resume-failure",
  level: "advisory",
  severity: "medium",
  reason:
    "After a failed scale-up the worker's pod stays pending, and starts a VM whenever Azure has one, with or without a job.",
  fix: `Add ResumeFailProgram=${SOPERATOR.suspendProgram} to customSlurmConfig, and regularly resume the nodes that it leaves down.`,
  kinds: [Kind.SlurmCluster],
  *checkAmong(cluster, inventory) {
    const custom = cluster.props.at("spec.customSlurmConfig");
    if (hasScalingSet(cluster, inventory) && !custom.isUnknown && !settingsIn(custom.text()).has("resumefailprogram"))
      yield custom.violation("A set scales, and nothing removes the pod of a node that never came.");
  },
};
