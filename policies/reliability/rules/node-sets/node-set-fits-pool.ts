import { reserved } from "../../../../components/catalog/aks";
import { GPU_RESOURCE } from "../../../../components/catalog/soperator";
import { GIB, MIB } from "../../../../components/util/quantities";
import type { Field, Violation } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { mostNodes, selectedPool, sizeOfPool, untoleratedTaints } from "../../../reading/aks";

function* shortages(spec: Field, pool: Field): Iterable<Violation> {
  const size = sizeOfPool(pool);
  if (!size) return;
  const kept = reserved(size, pool.at("maxPods").number(250));
  const offers = {
    cpu: size.vCpus - kept.milliCpus / 1000,
    memory: size.memoryGiB * GIB - kept.memoryMiB * MIB,
    [GPU_RESOURCE]: size.gpus,
  };
  const shares = Object.entries(offers).map(([key, offer]) => {
    const request = spec.at("slurmd.resources").member(key);
    return { request, share: (request.quantity(0) + spec.at("munge.resources").member(key).quantity(0)) / offer };
  });
  for (const { request, share } of shares)
    if (share > 1) yield request.violation(`With munge, this is more than a ${size.name} has for pods.`);
  const needsWholeNode = shares.some(({ share }) => share > 0.5);
  if (needsWholeNode && spec.at("replicas").number(1) > mostNodes(pool))
    yield spec.at("replicas").violation("The pool has fewer nodes.");
}

export const nodeSetFitsPool: StackRule = {
  id: "node-set-fits-pool",
  level: "mandatory",
  severity: "high",
  reason: "A worker that fits no node, or may not run on one, is a pod that waits for ever.",
  fix: "Ask for less than AKS leaves of the VM, tolerate the pool's taints, and give the pool a node for each worker.",
  kinds: [Kind.NodeSet],
  *checkAmong({ props }, inventory) {
    const pool = selectedPool(props.at("spec.nodeSelector"), inventory);
    if (!pool) return;
    yield* shortages(props.at("spec"), pool);
    const tolerations = props.at("spec.tolerations");
    for (const key of untoleratedTaints(pool, tolerations))
      yield tolerations.violation(`The pool's taint ${key} is not tolerated.`);
  },
};
