import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { hasGpus, nodeSetsOf, role } from "../../../reading/slurm";

export const gpuFirstStart: StackRule = {
  id: "gpu-first-start",
  level: "mandatory",
  severity: "high",
  reason:
    "In a cluster with a GPU NodeSet, the login pods and all other workers wait until a GPU worker has copied the " +
    "NVIDIA libraries into the jail, their shared root file system.",
  fix:
    "Start at least one GPU worker: set replicas, or initialNumberEphemeralNodes with ephemeralNodes, to 1 or more " +
    "in a GPU NodeSet.",
  kinds: [Kind.SlurmCluster],
  *checkAmong(cluster, inventory) {
    const gpuNodeSets = nodeSetsOf(cluster, inventory)
      .filter(hasGpus)
      .map(({ props }) => props.at("spec"));
    const startsEmpty = (spec: Field): boolean =>
      spec.at(spec.at("ephemeralNodes").isOn ? "initialNumberEphemeralNodes" : "replicas").number(1) === 0;
    // When linting manifests, another GPU NodeSet could be defined outside the input.
    if (inventory.isWholeStack && gpuNodeSets.length > 0 && gpuNodeSets.every(startsEmpty))
      yield role(cluster, "login").violation("Every GPU NodeSet starts with 0 workers, so the login pods never start.");
  },
};
