export const CYCLECLOUD = {
  version: "8.10.1",
  /** From this release on, `cycle_server setup` replaces the wizard whose records the bootstrap imports. */
  firstUntestedVersion: "8.11.0",
  vmSize: "Standard_D4ds_v5",
  /** As in Microsoft's own setup. */
  heapMiB: 8192,
  minMemoryGiB: 16,
  /** The admin user, on the VM and in CycleCloud. It is fixed when the VM is created. */
  admin: "ccadmin",
  httpsPort: 8443,
  /** The ports on which nodes connect to the server. */
  nodePorts: ["5672", "9443"],
  image: { publisher: "Canonical", offer: "ubuntu-24_04-lts", sku: "server", version: "latest" },
} as const;

/**
 * The paths that CycleCloud's Slurm template mounts on every node, with the template parameters that configure each.
 */
export const SLURM_TEMPLATE_MOUNTS = {
  "/sched": {
    useBuiltin: "UseBuiltinSched",
    type: "NFSSchedType",
    address: "NFSSchedAddress",
    exportPath: "NFSSchedExportPath",
    options: "NFSSchedMountOptions",
  },
  "/shared": {
    useBuiltin: "UseBuiltinShared",
    type: "NFSType",
    address: "NFSAddress",
    exportPath: "NFSSharedExportPath",
    options: "NFSSharedMountOptions",
  },
} as const;
