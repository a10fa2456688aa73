import { reserved } from "../../../../components/catalog/aks";
import { GPU_RESOURCE } from "../../../../components/catalog/nvidia";
import { GIB, MIB } from "../../../../components/util/quantities";
import type { Field, Violation } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { maxNodeCount, selectedPool, sizeOfPool, untoleratedTaints } from "../../../reading/aks";

function* capacityViolations(spec: Field, pool: Field): Iterable<Violation> {
  const size = sizeOfPool(pool);
  if (!size) return;
  const reservation = reserved(size, pool.at("maxPods").number(250));
  const allocatable = {
    cpu: size.vCpus - reservation.milliCpus / 1000,
    memory: size.memoryGiB * GIB - reservation.memoryMiB * MIB,
    [GPU_RESOURCE]: size.gpus,
  };
  const fractions = Object.entries(allocatable).map(([key, available]) => {
    const request = spec.at("slurmd.resources").member(key);
    return {
      request,
      fraction: (request.quantity(0) + spec.at("munge.resources").member(key).quantity(0)) / available,
    };
  });
  for (const { request, fraction } of fractions)
    if (fraction > 1)
      yield request.violation(`slurmd and munge together request more than a ${size.name} node can allocate.`);
  const needsWholeNode = fractions.some(({ fraction }) => fraction > 0.5);
  if (needsWholeNode && spec.at("replicas").number(1) > maxNodeCount(pool))
    yield spec.at("replicas").violation("Each worker needs its own node, and the node pool has too few.");
}

export const nodeSetFitsPool: StackRule = {
  id: "node-set-fits-pool",
  level: "mandatory",
  severity: "high",
  reason:
    "A worker pod stays Pending when it requests more than a node can allocate, does not tolerate the node pool's " +
    "taints, or finds no free node.",
  fix:
    "Keep slurmd.resources plus munge.resources within a node's allocatable resources, tolerate the node pool's " +
    "taints, and let the node pool reach one node for each replica.",
  kinds: [Kind.NodeSet],
  *checkAmong({ props }, inventory) {
    const pool = selectedPool(props.at("spec.nodeSelector"), inventory);
    if (!pool) return;
    yield* capacityViolations(props.at("spec"), pool);
    const tolerations = props.at("spec.tolerations");
    for (const key of untoleratedTaints(pool, tolerations))
      yield tolerations.violation(`The workers do not tolerate the node pool's taint ${key}.`);
  },
};
