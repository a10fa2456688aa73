import { type VmSize } from "../catalog/vm-sizes";
import { findSize, type MachineArgs } from "./hardware";

/** The node labels that record `hardware` on a pool. A policy pack sees only a resource's inputs, so it reads these. */
const LABELS = {
  vCpus: "azure-slurm/vcpus",
  memoryGiB: "azure-slurm/memory-gib",
  gpus: "azure-slurm/gpus",
  infinibandLinks: "azure-slurm/infiniband-links",
} as const;

const LABELLED = Object.entries(LABELS) as [keyof typeof LABELS, string][];

export function hardwareLabels({ hardware = {} }: MachineArgs): Record<string, string> {
  return Object.fromEntries(
    LABELLED.flatMap(([field, label]) => (hardware[field] === undefined ? [] : [[label, String(hardware[field])]])),
  );
}

/** The size of a pool, from its `vmSize` and the labels that `hardwareLabels` made. */
export function labelledSize(vmSize: string, textOf: (label: string) => string | undefined): VmSize | undefined {
  const numbers = LABELLED.map(([field, label]) => [field, Number(textOf(label))] as const);
  return findSize({ vmSize, hardware: Object.fromEntries(numbers.filter(([, value]) => Number.isFinite(value))) });
}
