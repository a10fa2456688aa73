import { VM_SIZES, type VmSize } from "../../components/catalog/vm-sizes";
import { workerContainer } from "../../components/slurm/sizing";
import { code, table } from "./markdown";
import { referencePage } from "./template";

interface Column {
  readonly title: string;
  readonly cell: (size: VmSize) => string | number;
}

const COLUMNS: readonly Column[] = [
  { title: "Size", cell: ({ name }) => code(name) },
  { title: "vCPUs", cell: ({ vCpus }) => vCpus },
  { title: "Memory (GiB)", cell: ({ memoryGiB }) => memoryGiB },
  { title: "For jobs (GiB)", cell: ({ name }) => Math.floor(workerContainer({ vmSize: name }).memoryMiB / 1024) },
  { title: "Local NVMe", cell: ({ localNvme }) => (localNvme ? "yes" : "") },
];
const GPUS: Column = { title: "GPUs", cell: ({ gpus, gpuModel = "" }) => `${gpus} ${gpuModel.toUpperCase()}` };
const LINKS: Column = { title: "InfiniBand links", cell: ({ infinibandLinks }) => infinibandLinks };

/** The page that lists the catalog of VM sizes. */
export function vmSizeReference(): string {
  const gpu = VM_SIZES.filter(({ gpus }) => gpus > 0);
  const infiniband = VM_SIZES.filter(({ gpus, infinibandLinks }) => gpus === 0 && infinibandLinks > 0);
  const other = VM_SIZES.filter(({ gpus, infinibandLinks }) => gpus === 0 && infinibandLinks === 0);
  return referencePage("vm-sizes.md", {
    "gpu sizes": sizeTable(gpu, [...COLUMNS, GPUS, LINKS]),
    "infiniband sizes": sizeTable(infiniband, [...COLUMNS, LINKS]),
    "other sizes": sizeTable(other, COLUMNS),
  });
}

function sizeTable(sizes: readonly VmSize[], columns: readonly Column[]): string {
  const titles = columns.map(({ title }) => title);
  const rows = sizes.map((size) => columns.map(({ cell }) => String(cell(size))));
  return table(titles, rows);
}
