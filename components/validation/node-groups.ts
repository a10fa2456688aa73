import { AKS } from "../catalog/aks";
import type { NodeGroupArgs } from "../sizing/node-groups";
import { errorIf, invalid, rangeErrors, type ValidationError } from "./errors";
import { hardwareErrors } from "./hardware";

export function nodeGroupErrors(group: NodeGroupArgs): ValidationError[] {
  const range = { min: 1, max: AKS.maxNodesPerPool };
  return [
    ...hardwareErrors(group),
    ...rangeErrors(["nodes"], group.nodes, range, "nodes"),
    ...rangeErrors(["minNodes"], group.minNodes, { ...range, min: 0 }, "nodes"),
    ...rangeErrors(["maxNodes"], group.maxNodes, range, "nodes"),
    ...scalingErrors(group),
  ];
}

function scalingErrors({ nodes, minNodes, maxNodes }: NodeGroupArgs): ValidationError[] {
  if (nodes !== undefined) {
    const alsoScales = minNodes !== undefined || maxNodes !== undefined;
    return errorIf(
      alsoScales,
      ["nodes"],
      nodes,
      "Set nodes for a fixed size, or minNodes and maxNodes to autoscale, but not both.",
    );
  }
  if (maxNodes === undefined) {
    const missing = minNodes === undefined ? "nodes" : "maxNodes";
    return [
      invalid([missing], undefined, "The node count is missing. Set nodes for a fixed size, or maxNodes to autoscale."),
    ];
  }
  return errorIf(
    (minNodes ?? 0) > maxNodes,
    ["minNodes"],
    minNodes,
    "This is greater than maxNodes. Lower minNodes, or raise maxNodes.",
  );
}
