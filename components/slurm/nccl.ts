import type { NcclLayout } from "../catalog/vm-sizes";

/** The PCI bus of a GPU, and the PCI bus of the InfiniBand adapter next to it. */
type Pair = readonly [gpu: number, adapter: number];

interface Layout {
  /** The attributes that tell NCCL which processor this is. */
  readonly processor: string;
  readonly linkSpeed: string;
  /** The PCI switches of each NUMA node, each with its pairs of devices. */
  readonly numaNodes: readonly (readonly (readonly Pair[])[])[];
}

const CPUS = 96;
const PCI_CLASS = { bridge: "0x060400", gpu: "0x030200", infiniband: "0x020700" };

/** A VM sees its devices on flat buses. Their physical topology is from Azure's HPC images (Azure/azhpc-images). */
// prettier-ignore
const LAYOUTS: Record<NcclLayout, Layout> = {
  ndv4: {
    processor: 'vendor="AuthenticAMD" familyid="23" modelid="49"',
    linkSpeed: "16 GT/s",
    numaNodes: [
      [[[0x3, 0x103], [0x4, 0x104]]],
      [[[0x1, 0x101], [0x2, 0x102]]],
      [[[0xd, 0x107], [0xe, 0x108]]],
      [[[0xb, 0x105], [0xc, 0x106]]],
    ],
  },
  ndv5: {
    processor: 'vendor="GenuineIntel" familyid="6" modelid="143"',
    linkSpeed: "32.0 GT/s PCIe",
    numaNodes: [
      [[[0x1, 0x101]], [[0x2, 0x102]], [[0x3, 0x103]], [[0x8, 0x104]]],
      [[[0x9, 0x105]], [[0xa, 0x106]], [[0xb, 0x107]], [[0xc, 0x108]]],
    ],
  },
};

export const NCCL_LAYOUTS = Object.keys(LAYOUTS) as NcclLayout[];
export const NCCL_SETTINGS_FILE = "/etc/nccl.conf";
export const NCCL_TOPOLOGY_FILE = "/etc/nccl-topology.xml";

/** A job's own environment variables override these settings. */
export const NCCL_SETTINGS = `NCCL_TOPO_FILE=${NCCL_TOPOLOGY_FILE}
NCCL_IB_PCI_RELAXED_ORDERING=1
NCCL_IGNORE_CPU_AFFINITY=1
NCCL_SOCKET_IFNAME=eth0
`;

/** Without this file, NCCL pairs GPUs with distant adapters, and leaves GPUDirect RDMA off. */
export function ncclTopology(layout: NcclLayout): string {
  const { processor, linkSpeed, numaNodes } = LAYOUTS[layout];
  const pci = (bus: string, kind: keyof typeof PCI_CLASS): string =>
    `pci busid="${bus}" class="${PCI_CLASS[kind]}" link_speed="${linkSpeed}" link_width="16"`;
  const devices = ([gpu, adapter]: Pair): string[] => [
    `      <${pci(`${hex(gpu, 4)}:00:00.0`, "gpu")}/>`,
    `      <${pci(`${hex(adapter, 4)}:00:00.0`, "infiniband")}/>`,
  ];
  const lines = numaNodes.flatMap((switches, node) => [
    `  <cpu numaid="${node}" affinity="${cpuMask(node, CPUS / numaNodes.length)}" arch="x86_64" ${processor}>`,
    ...switches.flatMap((pairs, index) => [
      `    <${pci(`ffff:ff:${hex(node * switches.length + index + 1, 2)}.0`, "bridge")}>`,
      ...pairs.flatMap(devices),
      "    </pci>",
    ]),
    "  </cpu>",
  ]);
  return ['<system version="1">', ...lines, "</system>", ""].join("\n");
}

/** The CPUs of a NUMA node as a Linux CPU mask: one bit per CPU, in comma-separated 32-bit words. */
function cpuMask(node: number, cpusPerNode: number): string {
  const mask = ((1n << BigInt(cpusPerNode)) - 1n) << BigInt(node * cpusPerNode);
  return hex(mask, CPUS / 4).replace(/.{8}(?!$)/g, "$&,");
}

function hex(value: number | bigint, digits: number): string {
  return value.toString(16).padStart(digits, "0");
}
