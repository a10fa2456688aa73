import { findVmSize, isRdmaSize, PLAIN_HARDWARE, type VmSize } from "../catalog/vm-sizes";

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
   * The number of CPU sockets. On a VM with several GPUs, set it to the number of NUMA nodes. Default: the value in the
   * catalog of VM sizes, or else 1.
   */
  sockets?: number;
  /**
   * The number of threads per core: 2 with hyper-threading, otherwise 1. Default: the value in the catalog of VM sizes,
   * or else 1.
   */
  threadsPerCore?: number;
  /**
   * The number of NVIDIA GPUs. Required for an N-series size that is not in the catalog. Default: the value in the
   * catalog of VM sizes.
   */
  gpus?: number;
  /**
   * The number of InfiniBand links. With 0, workers neither wait for the driver nor check the links. Default: the value
   * in the catalog of VM sizes. For any other size it is 1 if the size's name has an "r" after its number, as
   * `Standard_ND40rs_v2` does, and otherwise 0.
   */
  infinibandLinks?: number;
  /**
   * Whether the VM has local NVMe disks, which then hold `/tmp` and container images. Default: the value in the catalog
   * of VM sizes, or else false.
   */
  localNvme?: boolean;
}

/** An Azure VM size. */
export interface MachineArgs {
  /** The Azure VM size, such as `Standard_D16ds_v5`. Changing it replaces the nodes, and ends their jobs. */
  vmSize: string;
  /**
   * The VM size's hardware, where the built-in catalog lacks the size or is wrong, such as `{ vCpus: 96, memoryGiB: 384
   * }`. Changing it ends the jobs that run on these nodes. Default: none.
   */
  hardware?: HardwareArgs;
}

/** The catalog's size with the user's corrections, if the two together describe one. */
export function findSize({ vmSize, hardware = {} }: MachineArgs): VmSize | undefined {
  const given: HardwareArgs = Object.fromEntries(Object.entries(hardware).filter(([, value]) => value !== undefined));
  const listed = findVmSize(vmSize);
  // The name does not say how many links there are. One is enough to install the driver, which serves all of them.
  const infinibandLinks = isRdmaSize(vmSize) ? 1 : 0;
  const size = { name: vmSize, ...PLAIN_HARDWARE, infinibandLinks, ...listed, ...layoutFor(given, listed), ...given };
  const { vCpus, memoryGiB } = size;
  if (vCpus === undefined || memoryGiB === undefined) return undefined;
  // The catalog's NUMA nodes describe the catalog's processors, and no others.
  const hasOtherLayout =
    given.sockets !== undefined || vCpus !== listed?.vCpus || size.threadsPerCore !== listed.threadsPerCore;
  return { ...size, vCpus, memoryGiB, ...(hasOtherLayout && { numaNodes: undefined }) };
}

/** A number of vCPUs that the catalog's sockets and threads do not divide gets the plain layout, unless one is given. */
function layoutFor({ vCpus, sockets, threadsPerCore }: HardwareArgs, listed: VmSize | undefined): HardwareArgs {
  if (vCpus === undefined || !listed || (sockets ?? threadsPerCore) !== undefined) return {};
  return vCpus % (listed.sockets * listed.threadsPerCore) === 0 ? {} : { sockets: 1, threadsPerCore: 1 };
}

/** The size of a machine that has been validated. */
export function sizeOf(machine: MachineArgs): VmSize {
  const size = findSize(machine);
  if (!size) throw new Error(`"${machine.vmSize}" is neither in the catalog of VM sizes nor described.`);
  return size;
}
