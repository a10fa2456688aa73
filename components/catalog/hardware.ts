import { findVmSize, PLAIN_HARDWARE, type VmSize } from "./vm-sizes";

/** What a VM has. Each field corrects the catalog, or describes a size that it lacks. */
export interface HardwareArgs {
  /** Its vCPUs. Needed for a size that the catalog lacks. */
  vCpus?: number;
  /** Its memory in GiB. Needed for a size that the catalog lacks. If this is too high, no worker starts. */
  memoryGiB?: number;
  /** Its processor sockets. With several GPUs, give its NUMA nodes instead. Default: the catalog's, or 1. */
  sockets?: number;
  /** 2 with hyper-threading, otherwise 1. Default: the catalog's, or 1. */
  threadsPerCore?: number;
  /** Its NVIDIA GPUs. Default: the catalog's, or 0. */
  gpus?: number;
  /** Its InfiniBand links. With 0, no driver is waited for and no link is checked. Default: the catalog's, or 0. */
  infinibandLinks?: number;
  /** It has local NVMe disks, which are to hold `/tmp` and container images. Default: the catalog's, or false. */
  localNvme?: boolean;
}

/** A kind of VM. */
export interface MachineArgs {
  /** The Azure VM size, such as `Standard_D16ds_v5`. Changing it replaces the nodes, and ends their jobs. */
  vmSize: string;
  /** What that size has, where the catalog lacks it or is wrong. Changing it ends the workers' jobs. Default: none. */
  hardware?: HardwareArgs;
}

/** Azure's letters after a size's number tell its features: "p" for an Arm processor, "r" for RDMA. */
const UNSUPPORTED_SIZES: [sizes: RegExp, reason: string][] = [
  [/_MI\d|^Standard_NG|_V710_|^Standard_NV\d+as_v4/i, "This size has AMD GPUs, and Soperator drives only NVIDIA's."],
  [/^Standard_NV/i, "This size needs NVIDIA's GRID driver, which the GPU Operator does not install."],
  [/^Standard_NP/i, "This size has FPGAs, which Soperator cannot drive."],
  [/^Standard_[A-Z]+[\d-]+[a-z]*p|_GB\d/i, "This size has an Arm processor, and the jail's programs are for x86."],
];
const RDMA_SIZE = /^Standard_[HN][A-Z]*[\d-]+[a-z]*r/i;

/** The node labels in which a pool records what a user said of its size, for whoever reads only the pool. */
const LABELS = {
  vCpus: "azure-slurm/vcpus",
  memoryGiB: "azure-slurm/memory-gib",
  gpus: "azure-slurm/gpus",
  infinibandLinks: "azure-slurm/infiniband-links",
} as const;
const LABELLED = Object.entries(LABELS) as [keyof typeof LABELS, string][];

export function unsupportedReason(vmSize: string): string | undefined {
  return UNSUPPORTED_SIZES.find(([sizes]) => sizes.test(vmSize))?.[1];
}

export function isRdmaSize(vmSize: string): boolean {
  return RDMA_SIZE.test(vmSize);
}

/** The catalog's size with the user's corrections, if the two together describe one. */
export function findSize({ vmSize, hardware = {} }: MachineArgs): VmSize | undefined {
  const given: HardwareArgs = Object.fromEntries(Object.entries(hardware).filter(([, value]) => value !== undefined));
  const listed = findVmSize(vmSize);
  const size = { name: vmSize, ...PLAIN_HARDWARE, ...listed, ...given };
  const { vCpus, memoryGiB } = size;
  if (vCpus === undefined || memoryGiB === undefined) return undefined;
  // The catalog's NUMA nodes describe the catalog's processors, and no others.
  const hasOtherLayout =
    given.sockets !== undefined || vCpus !== listed?.vCpus || size.threadsPerCore !== listed.threadsPerCore;
  return { ...size, vCpus, memoryGiB, ...(hasOtherLayout && { numaNodes: undefined }) };
}

/** The size of a machine that has been checked. */
export function sizeOf(machine: MachineArgs): VmSize {
  const size = findSize(machine);
  if (!size) throw new Error(`"${machine.vmSize}" is neither in the catalog of VM sizes nor described.`);
  return size;
}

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
