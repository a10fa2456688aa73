import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import { namespaceOf, objectName, type Resource } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";
import { hasGpus, parentField, settingsIn } from "../../../reading/slurm";

/** In a cluster with GPUs, Soperator writes it at the top of gres.conf, for every set that names no other. */
const DEFAULT_METHOD = "nvidia";

const linesOf = ({ props }: Resource): Field => props.at("spec.nodeConfig.gresConfig");
const hasNodes = ({ props }: Resource): boolean => props.at("spec.replicas").number(1) > 0;

function namedMethods(set: Resource): string[] {
  return linesOf(set)
    .texts()
    .flatMap((line) => settingsIn(line).get("autodetect")?.toLowerCase() ?? []);
}

/**
 * Whether `other` relies on the default, which `set` would contradict. The controller reads the sets in the order of
 * their names: an earlier set's default stops it, and a later set loses its default, which matters only with GPUs.
 */
function reliesOnDefault(other: Resource, set: Resource): boolean {
  const [otherName, name] = [objectName(other), objectName(set)];
  const isEarlier = otherName !== undefined && name !== undefined && otherName < name;
  return linesOf(other).isWhole && namedMethods(other).length === 0 && (isEarlier || hasGpus(other));
}

export const gresAutoDetect: StackRule = {
  id: "gres-auto-detect",
  level: "advisory",
  severity: "high",
  reason:
    "slurmctld keeps one AutoDetect value for all cloud nodes. With two, it stops with a fatal error, or marks busy GPU nodes invalid at a reload.",
  fix: "Remove AutoDetect from nodeConfig.gresConfig, or give every NodeSet the same value.",
  kinds: [Kind.NodeSet],
  *checkAmong(set, inventory) {
    if (!hasNodes(set) || namedMethods(set).every((method) => method === DEFAULT_METHOD)) return;
    const sets = inventory
      .where(Kind.NodeSet, namespaceOf, namespaceOf(set))
      .filter((other) => parentField(other).text() === parentField(set).text());
    const withNodes = sets.filter(hasNodes);
    const methods = new Set(withNodes.flatMap(namedMethods));
    if (sets.some(hasGpus) && withNodes.some((other) => reliesOnDefault(other, set))) methods.add(DEFAULT_METHOD);
    if (methods.size > 1) yield linesOf(set).violation("This cluster's nodes have more than one AutoDetect value.");
  },
};
