import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { hasGpus, nodeSetsOf, role } from "../../../reading/slurm";

export const gpuFirstStart: StackRule = {
  id: "gpu-first-start",
  level: "mandatory",
  severity: "high",
  reason:
    "Once there is a GPU set, login and all other workers wait for a GPU worker to put its libraries in the jail.",
  fix: "Let one GPU set start with a node.",
  kinds: [Kind.SlurmCluster],
  *checkAmong(cluster, inventory) {
    const gpuSets = nodeSetsOf(cluster, inventory)
      .filter(hasGpus)
      .map(({ props }) => props.at("spec"));
    const startsEmpty = (spec: Field): boolean =>
      spec.at(spec.at("ephemeralNodes").isOn ? "initialNumberEphemeralNodes" : "replicas").number(1) === 0;
    // Among manifests, another GPU set may be in a file that we were not given.
    if (inventory.isWholeStack && gpuSets.length > 0 && gpuSets.every(startsEmpty))
      yield role(cluster, "login").violation("No GPU worker starts, so login never does.");
  },
};
