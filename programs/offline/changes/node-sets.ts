// What a plan's resources say about its node sets.
import { TOKENS } from "../../../components/catalog/resource-types";
import { textAt, valueAt } from "../values";
import type { Comparable } from "./change";
import { ofType, physicalName, type Resources } from "./resources";

export function shareNamespace(one: Comparable, other: Comparable): boolean {
  return valueAt(one.inputs, "metadata.namespace") === valueAt(other.inputs, "metadata.namespace");
}

export function hasGpus({ inputs }: Comparable): boolean {
  return valueAt(inputs, "spec.gpu.enabled") === true;
}

/** Reads the table from which the cluster reserves nodes: a line starts with a set's name, and ends with `drain`. */
export function drainedNodeSets(resources: Resources): Comparable[] {
  const nodeSets = ofType(resources, TOKENS.NodeSet);
  return ofType(resources, TOKENS.ConfigMap).flatMap((files) => {
    const rows = (textAt(files.inputs, "data.node-sets") ?? "").split("\n").map((line) => line.split(" "));
    const names = new Set(rows.filter((row) => row.at(-1) === "true").map(([name]) => name));
    return nodeSets.filter((set) => shareNamespace(set, files) && names.has(physicalName(set)));
  });
}
