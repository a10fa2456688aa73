import { findVmSize, isRdmaSize, unsupportedReason, VM_SIZES, type VmSize } from "../catalog/vm-sizes";
import { sizeOf, type HardwareArgs, type MachineArgs } from "../sizing/hardware";
import { prefixPaths, type Path } from "../util/paths";
import { errorIf, hasNoErrors, invalid, rangeErrors, type ValidationError } from "./errors";
import { findClose } from "../util/suggest";
import { warningIf, type Warning } from "./warnings";

const PREFIX = "Standard_";
/** Azure's pages disagree about the memory of some sizes by up to this factor. The catalog has the lowest. */
const MEMORY_UNCERTAINTY = 1.2;

export function vmSizeErrors(path: Path, name: string, alternative = ""): ValidationError[] {
  if (findVmSize(name)) return [];
  // Every size has the prefix, so it would make any two of them look alike.
  const close = findClose(
    name.replace(/^standard_/i, ""),
    VM_SIZES.map((size) => size.name.slice(PREFIX.length)),
  );
  const hint = close === undefined ? "" : ` Did you mean "${PREFIX}${close}"?`;
  return [
    invalid(path, name, `This is not in the catalog of VM sizes (docs/reference/vm-sizes.md).${hint}${alternative}`),
  ];
}

export function hardwareErrors(machine: MachineArgs): ValidationError[] {
  const { vmSize, hardware } = machine;
  const reason = unsupportedReason(vmSize);
  if (reason) return [invalid(["vmSize"], vmSize, `${reason} Choose another size.`)];
  if (!hardware) return vmSizeErrors(["vmSize"], vmSize, " If the size is right, describe it under hardware.");
  const values = valueErrors(hardware, findVmSize(vmSize) !== undefined);
  const notSize = "Expected the name of an Azure VM size, such as Standard_D16ds_v5.";
  return [
    ...errorIf(!/^Standard_[A-Z][\w-]{1,50}$/i.test(vmSize), ["vmSize"], vmSize, notSize),
    ...prefixPaths(["hardware"], values.length > 0 ? values : sizeErrors(sizeOf(machine))),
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

function sizeErrors(size: VmSize): ValidationError[] {
  const layout = layoutErrors(size);
  return [...layout, ...excessErrors(size).filter(({ path }) => hasNoErrors(layout, path))];
}

/** A worker asks for all of its node, so one that is promised more than the VM has never starts. */
function excessErrors(size: VmSize): ValidationError[] {
  const listed = findVmSize(size.name);
  const excess = (
    key: keyof HardwareArgs & keyof VmSize,
    actual: number | undefined,
    what: string,
    factor = 1,
  ): ValidationError[] => {
    const message =
      `This is more ${what} than the ${actual} of ${size.name}, so no worker could start. ` +
      "Lower it, or choose a larger vmSize.";
    return errorIf(actual !== undefined && Number(size[key]) > actual * factor, [key], size[key], message);
  };
  return [
    ...excess("vCpus", listed?.vCpus ?? vCpusInName(size.name), "vCPUs"),
    ...excess("memoryGiB", listed?.memoryGiB, "GiB of memory", MEMORY_UNCERTAINTY),
    ...excess("gpus", listed?.gpus, "GPUs"),
    ...excess("infinibandLinks", listed?.infinibandLinks, "InfiniBand links"),
  ];
}

/** Since version 3, the number in a size's name counts its vCPUs. With constrained cores, the second number does. */
function vCpusInName(name: string): number | undefined {
  const [, count] = /^Standard_[A-Z]+(?:\d+-)?(\d+).*_v[3-9]$/i.exec(name) ?? [];
  return count === undefined ? undefined : Number(count);
}

export function hardwareWarnings(machine: MachineArgs): Warning[] {
  const { vmSize, hardware } = machine;
  const { memoryGiB: listedGiB = Infinity, retiresOn } = findVmSize(vmSize) ?? {};
  const message =
    `The catalog gives this size ${listedGiB} GiB, and a worker that asks for more than its node has never starts. ` +
    "Remove this, unless a node of this size shows that much.";
  const retires = `Azure retires this size on ${retiresOn}, and then deallocates its VMs. Move to a newer one by then.`;
  return [
    ...warningIf((hardware?.memoryGiB ?? 0) > listedGiB, "memory-above-catalog", ["hardware", "memoryGiB"], message),
    ...warningIf(retiresOn !== undefined, "retiring-vm-size", ["vmSize"], retires),
    ...prefixPaths(["hardware"], unusedHardwareWarnings(sizeOf(machine))),
  ];
}

/** Compares a size with what the catalog, or else its name, says that it has. */
function unusedHardwareWarnings(size: VmSize): Warning[] {
  const actual = sizeOf({ vmSize: size.name, hardware: { vCpus: size.vCpus, memoryGiB: size.memoryGiB } });
  const fewer = (key: "gpus" | "infinibandLinks", message: string): Warning[] =>
    warningIf(size[key] < actual[key], "unused-hardware", [key], `${message} Remove this, unless that is intended.`);
  return [
    ...fewer("gpus", `${size.name} has ${actual.gpus} GPUs, and Slurm would give jobs only ${size.gpus} of them.`),
    ...fewer(
      "infinibandLinks",
      size.infinibandLinks === 0
        ? `${size.name} has InfiniBand, and with 0 links its jobs may fall back to Ethernet.`
        : `${size.name} has ${actual.infinibandLinks} InfiniBand links, and the health check would accept fewer.`,
    ),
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
