// The taint that dedicates a pool to a node set. It has the set's whole name, which the pool's own name may not.
const PREFIX = "azure-slurm/node-set=";

export function nodeSetTaint(name: string): string {
  return `${PREFIX}${name}:NoSchedule`;
}

/** The node set to which a pool with these taints is dedicated. */
export function nodeSetInTaints(taints: readonly string[]): string | undefined {
  const taint = taints.find((each) => each.startsWith(PREFIX));
  return taint?.slice(PREFIX.length).split(":")[0];
}
