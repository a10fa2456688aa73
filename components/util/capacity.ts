/** CPU and memory, in the units that Kubernetes requests use. */
export interface Capacity {
  readonly milliCpus: number;
  readonly memoryMiB: number;
}

/** A capacity as a Kubernetes resource list. */
export function resourceList({ milliCpus, memoryMiB }: Capacity): { cpu: string; memory: string } {
  return { cpu: `${milliCpus}m`, memory: memoryMiB % 1024 === 0 ? `${memoryMiB / 1024}Gi` : `${memoryMiB}Mi` };
}

export function describeCapacity({ milliCpus, memoryMiB }: Capacity): string {
  return `${Math.floor(memoryMiB / 1024)} GiB and ${(milliCpus / 1000).toFixed(1)} CPUs`;
}
