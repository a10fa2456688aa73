import { type MachineArgs } from "./hardware";

/** Identical VMs: either a fixed number of them, or as many as the work needs. */
export interface NodeGroupArgs extends MachineArgs {
  /** A fixed number of nodes. Give this or `maxNodes`. */
  nodes?: number;
  /** How many nodes stay up while idle, in a group that scales. Default: 0. */
  minNodes?: number;
  /** The most nodes that the group scales to. Give this or `nodes`. */
  maxNodes?: number;
  /** Use spot VMs, which Azure may take back at any time. Changing it replaces the nodes. Default: false. */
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
