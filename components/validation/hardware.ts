import { findVmSize, isRdmaSize, unsupportedReason, VM_SIZES, type VmSize } from "../catalog/vm-sizes";
import { sizeOf, type HardwareArgs, type MachineArgs } from "../sizing/hardware";
import { prefixPaths, type Path } from "../util/paths";
import { errorIf, invalid, rangeErrors, type ValidationError } from "./errors";
import { suggest } from "./suggest";

export function vmSizeErrors(path: Path, name: string, alternative = ""): ValidationError[] {
  if (findVmSize(name)) return [];
  const names = VM_SIZES.map((size) => size.name);
  const hint = suggest(/^standard_/i.test(name) ? name : `Standard_${name}`, names);
  return [invalid(path, name, `This is not in the catalog of VM sizes (docs/configuration.md). ${hint}${alternative}`)];
}

export function hardwareErrors(machine: MachineArgs): ValidationError[] {
  const { vmSize, hardware } = machine;
  const reason = unsupportedReason(vmSize);
  if (reason) return [invalid(["vmSize"], vmSize, `${reason} Choose another size.`)];
  if (!hardware) return vmSizeErrors(["vmSize"], vmSize, " If the size is right, describe it under hardware.");
  const values = prefixPaths(["hardware"], valueErrors(hardware, findVmSize(vmSize) !== undefined));
  const notSize = "Expected the name of an Azure VM size, such as Standard_D16ds_v5.";
  return [
    ...errorIf(!/^Standard_[A-Z][\w-]{1,50}$/i.test(vmSize), ["vmSize"], vmSize, notSize),
    ...(values.length > 0 ? values : prefixPaths(["hardware"], layoutErrors(sizeOf(machine)))),
  ];
}

function valueErrors(hardware: HardwareArgs, isInCatalog: boolean): ValidationError[] {
  const missing = (["vCpus", "memoryGiB"] as const).filter((key) => !isInCatalog && hardware[key] === undefined);
  return [
    ...missing.map((key) => invalid([key], undefined, "This is required, because the VM size is not in the catalog.")),
    ...rangeErrors(["vCpus"], hardware.vCpus, { min: 2, max: 2048 }, "vCPUs"),
    ...rangeErrors(["memoryGiB"], hardware.memoryGiB, { min: 4, max: 32_768 }, "GiB"),
    ...rangeErrors(["sockets"], hardware.sockets, { min: 1, max: 32 }, "sockets"),
    ...rangeErrors(["threadsPerCore"], hardware.threadsPerCore, { min: 1, max: 2 }, "threads"),
    ...rangeErrors(["gpus"], hardware.gpus, { min: 0, max: 16 }, "GPUs"),
    ...rangeErrors(["infinibandLinks"], hardware.infinibandLinks, { min: 0, max: 16 }, "links"),
  ];
}

function layoutErrors(size: VmSize): ValidationError[] {
  const { name, vCpus, memoryGiB, sockets, threadsPerCore, gpus, infinibandLinks } = size;
  const uneven =
    `The vCPUs do not divide into ${sockets} sockets with ${threadsPerCore} threads per core. ` +
    "Correct vCpus, sockets or threadsPerCore.";
  const isGpuSize = /^Standard_N/i.test(name);
  const wrongGpus = isGpuSize
    ? "N-series VMs have GPUs. Set their number."
    : "Only N-series VMs have GPUs. Remove this.";
  const noRdma = 'Only H-series and N-series VMs with an "r" in their size have InfiniBand. Remove this.';
  return [
    ...errorIf(vCpus % (sockets * threadsPerCore) !== 0, ["vCpus"], vCpus, uneven),
    ...errorIf(memoryGiB < vCpus, ["memoryGiB"], memoryGiB, "This is less than 1 GiB for each vCPU. Correct it."),
    ...errorIf(isGpuSize !== gpus > 0, ["gpus"], gpus, wrongGpus),
    ...errorIf(infinibandLinks > 0 && !isRdmaSize(name), ["infinibandLinks"], infinibandLinks, noRdma),
  ];
}
