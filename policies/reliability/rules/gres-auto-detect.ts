import { Kind } from "../../engine/kinds";
import { namespaceOf, type Resource } from "../../engine/resource";
import type { StackRule } from "../../engine/rule";
import { parentField, settingsIn } from "../../reading/slurm";

/** Soperator writes it at the top of gres.conf, for every set that names no other. */
const DEFAULT_METHOD = "nvidia";

/** How a set finds its GPUs. Undefined while a line of its gres.conf is unknown. */
function methodOf({ props }: Resource): string | undefined {
  const lines = props.at("spec.nodeConfig.gresConfig");
  if (!lines.isWhole) return undefined;
  return settingsIn(lines.texts().join("\n")).get("autodetect")?.toLowerCase() ?? DEFAULT_METHOD;
}

export const gresAutoDetect: StackRule = {
  id: "gres-auto-detect",
  level: "advisory",
  severity: "high",
  reason:
    "slurmctld keeps one AutoDetect value for all cloud nodes, and stops with a fatal error at a set whose value differs from an earlier set's.",
  fix: "Remove AutoDetect from nodeConfig.gresConfig, or give every NodeSet the same value.",
  kinds: [Kind.NodeSet],
  *checkAmong(nodeSet, inventory) {
    const method = methodOf(nodeSet);
    if (method === undefined || method === DEFAULT_METHOD) return;
    const differs = inventory
      .where(Kind.NodeSet, namespaceOf, namespaceOf(nodeSet))
      .some(
        (other) => parentField(other).text() === parentField(nodeSet).text() && (methodOf(other) ?? method) !== method,
      );
    if (differs)
      yield nodeSet.props
        .at("spec.nodeConfig.gresConfig")
        .violation("Another NodeSet detects its GPUs in another way.");
  },
};
