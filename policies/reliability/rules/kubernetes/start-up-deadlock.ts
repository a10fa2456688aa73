import { Kind } from "../../../engine/kinds";
import { namespaceOf, objectName } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";
import { waitField } from "../../../reading/slurm";

const PARTNERS = new Map<string, string>([
  [Kind.NodeSet, Kind.SlurmCluster],
  [Kind.SlurmCluster, Kind.NodeSet],
  [Kind.AlluxioRuntime, Kind.Dataset],
]);

export const startUpDeadlock: StackRule = {
  id: "start-up-deadlock",
  level: "mandatory",
  severity: "high",
  reason:
    "A SlurmCluster and its NodeSets each need the other to start, and a Dataset binds only once its runtime exists.",
  fix: "Remove the dependency, so that both are created side by side.",
  kinds: [Kind.NodeSet, Kind.SlurmCluster, Kind.AlluxioRuntime],
  *checkAmong(resource, inventory) {
    for (const partner of inventory.where(PARTNERS.get(resource.kind) ?? "", namespaceOf, namespaceOf(resource))) {
      const isOwn = partner.kind !== Kind.Dataset || objectName(partner) === objectName(resource);
      if (isOwn && waitField(partner).isSet && inventory.waitsFor(resource, partner)) {
        yield resource.props.violation(`This waits for ${partner.name}, which cannot become ready without it.`);
      }
    }
  },
};
