import { findVmSize, PLAIN_HARDWARE, type VmSize } from "./vm-sizes";

/** A VM size's hardware. Each field overrides the built-in catalog, or describes a size that the catalog lacks. */
export interface HardwareArgs {
  /** The number of vCPUs. Required for a VM size that is not in the catalog. */
  vCpus?: number;
  /**
   * The memory in GiB. Required for a VM size that is not in the catalog. If it is too high, no worker can be
   * scheduled.
   */
  memoryGiB?: number;
  /**
   * The number of CPU sockets. On a VM with several GPUs, set it to the number of NUMA nodes. Default: the catalog's,
   * or 1.
   */
  sockets?: number;
  /** The number of threads per core: 2 with hyper-threading, otherwise 1. Default: the catalog's, or 1. */
  threadsPerCore?: number;
  /** The number of NVIDIA GPUs. Default: the catalog's, or 0. */
  gpus?: number;
  /**
   * The number of InfiniBand links. With 0, workers neither wait for the driver nor check the links. Default: the
   * catalog's, or 0.
   */
  infinibandLinks?: number;
  /**
   * Whether the VM has local NVMe disks, which then hold `/tmp` and container images. Default: the catalog's, or false.
   */
  localNvme?: boolean;
}

/** An Azure VM size. */
export interface MachineArgs {
  /** The Azure VM size, such as `Standard_D16ds_v5`. Changing it replaces the nodes, and ends their jobs. */
  vmSize: string;
  /**
   * The VM size's hardware, where the built-in catalog lacks the size or is wrong, such as `{ vCpus: 96, memoryGiB: 384
   * }`. Changing it ends the workers' jobs. Default: none.
   */
  hardware?: HardwareArgs;
}

/** Azure's letters after a size's number tell its features: "p" for an Arm processor, "r" for RDMA. */
const UNSUPPORTED_SIZES: [sizes: RegExp, reason: string][] = [
  [/_MI\d|^Standard_NG|_V710_|^Standard_NV\d+as_v4/i, "This size has AMD GPUs, and Soperator supports only NVIDIA's."],
  [/^Standard_NV/i, "This size needs NVIDIA's GRID driver, which the GPU Operator does not install."],
  [/^Standard_NP/i, "This size has FPGAs, which Soperator does not support."],
  [/^Standard_[A-Z]+[\d-]+[a-z]*p|_GB\d/i, "This size has an Arm processor, and the jail's programs are for x86."],
];
const RDMA_SIZE = /^Standard_[HN][A-Z]*[\d-]+[a-z]*r/i;

/** The node labels that record `hardware` on a pool. A policy pack sees only a resource's inputs, so it reads these. */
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

/** The size of a machine that has been validated. */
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
