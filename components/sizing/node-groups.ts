import { type MachineArgs } from "./hardware";

/** A group of identical VMs, either fixed in number or autoscaled. */
export interface NodeGroupArgs extends MachineArgs {
  /** A fixed number of nodes. Set either this or `maxNodes`. */
  nodes?: number;
  /** The number of nodes that keep running while idle, when `maxNodes` is set. Default: 0. */
  minNodes?: number;
  /** The maximum number of nodes to autoscale to. Set either this or `nodes`. */
  maxNodes?: number;
  /** Use Spot VMs, which Azure may evict at any time. Changing it replaces the nodes. Default: false. */
  spot?: boolean;
}

export interface NodeCounts {
  readonly min: number;
  readonly max: number;
  readonly scales: boolean;
}

export function nodeCounts({ nodes, minNodes = 0, maxNodes = 0 }: NodeGroupArgs): NodeCounts {
  if (nodes !== undefined) return { min: nodes, max: nodes, scales: false };
  return { min: minNodes, max: maxNodes, scales: minNodes !== maxNodes };
}
