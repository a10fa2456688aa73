import { Kind } from "../../../engine/kinds";
import { namespaceOf, objectName } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";
import { waitField } from "../../../reading/slurm";

/** For each kind, the kind that cannot become ready without it. */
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
    "A SlurmCluster and its NodeSets cannot become ready without each other, and a Fluid Dataset is bound only " +
    "after its runtime exists. If one depends on the other, the update hangs until it times out.",
  fix: "Remove the dependency, so that Pulumi creates both resources in parallel.",
  kinds: [...PARTNERS.keys()],
  *checkAmong(resource, inventory) {
    for (const partner of inventory.where(PARTNERS.get(resource.kind) ?? "", namespaceOf, namespaceOf(resource))) {
      const isPaired = partner.kind !== Kind.Dataset || objectName(partner) === objectName(resource);
      if (isPaired && waitField(partner).isSet && inventory.waitsFor(resource, partner)) {
        yield resource.props.violation(
          `This resource depends on ${partner.name}, which cannot become ready without it.`,
        );
      }
    }
  },
};
