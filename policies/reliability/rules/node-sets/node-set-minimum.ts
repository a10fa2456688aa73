import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { clusterOf, settingsIn } from "../../../reading/slurm";

export const nodeSetMinimum: StackRule = {
  id: "node-set-minimum",
  level: "advisory",
  severity: "medium",
  reason: "Soperator leaves a set that scales out of SuspendExcNodes, so its initial nodes power down like any other.",
  fix: "Name them, and every fixed set, as SuspendExcNodes in customSlurmConfig.",
  kinds: [Kind.NodeSet],
  *checkAmong(set, inventory) {
    const custom = clusterOf(set, inventory)?.props.at("spec.customSlurmConfig");
    const [name, spec] = [set.props.at("metadata.name").text(), set.props.at("spec")];
    if (!custom || custom.isUnknown || name === undefined) return;
    const exempt = settingsIn(custom.text()).get("suspendexcnodes");
    if (exempt?.split(",").some((nodes) => nodes.replace(/(-\[?\d.*|:\d+)$/, "") === name)) return;
    const minimum = spec.at("initialNumberEphemeralNodes");
    if (spec.at("ephemeralNodes").isOn && minimum.number(0) > 0) yield minimum.violation("These nodes do not stay up.");
    if (spec.at("ephemeralNodes").isNotOn && exempt !== undefined)
      yield spec
        .at("replicas")
        .violation("The cluster's own SuspendExcNodes replaces Soperator's, and lacks this set.");
  },
};
