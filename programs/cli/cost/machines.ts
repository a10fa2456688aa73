// AKS clusters, their node pools, and single VMs.
import { isOfType, TOKENS } from "../../../components/catalog/resource-types";
import { findVmSize, type VmSize } from "../../../components/catalog/vm-sizes";
import { DEFAULT_OS_DISK_GIB } from "../../../components/catalog/vms";
import { own } from "../../../components/util/collections";
import { numberAt, valueAt } from "../../offline/values";
import { always, orUnknown, service, UnpricedError, type Billing, type Charge, type Part } from "./charge";
import { diskPart } from "./disks";
import { amountAt, knownArrayAt, knownAt, nameOf, wordAt } from "./inputs";
import { loadBalancer, PUBLIC_ADDRESS } from "./network";

const TIER_METERS: Readonly<Record<string, string>> = {
  standard: "AKS: Standard Uptime SLA",
  premium: "AKS: Standard Long Term Support",
};

/** The D and E sizes with a temporary disk, which has at least `TEMP_GIB_PER_VCPU`. */
const HAS_TEMP_DISK = /^Standard_[DE]\d+[a-z]*ds_/;
const TEMP_GIB_PER_VCPU = 37.5;
/** AKS's default size of a managed OS disk, for VMs with at least this many vCPUs. */
const DEFAULT_OS_DISKS = [
  { vCpus: 64, sizeGiB: 1024 },
  { vCpus: 16, sizeGiB: 512 },
  { vCpus: 8, sizeGiB: 256 },
];

export const billCluster: Billing = ({ inputs, name }) => {
  if (wordAt(inputs, "sku.name", "Base") !== "Base")
    throw new UnpricedError("No price is known for a cluster that provisions its own nodes.");
  const tier = wordAt(inputs, "sku.tier", "Free");
  const meter = own(TIER_METERS, tier.toLowerCase());
  const leavesByLoadBalancer = wordAt(inputs, "networkProfile.outboundType", "loadBalancer") === "loadBalancer";
  return [
    ...(meter ? [service("AKS", meter, `${tier} tier`)] : []),
    ...(leavesByLoadBalancer ? [loadBalancer("public"), PUBLIC_ADDRESS] : []),
    ...knownArrayAt(inputs, "agentPoolProfiles").map((profile) => {
      const poolName = nameOf({ inputs: { profile }, name }, "profile.name");
      return orUnknown("pool", poolName, () => poolCharge(poolName, profile));
    }),
  ];
};

export const billPool: Billing = (pool, plan) => {
  const name = nameOf(pool, "agentPoolName");
  const hasCluster = plan.some((resource) => isOfType(resource, TOKENS.ManagedCluster));
  const isReserved = valueAt(pool.inputs, "capacityReservationGroupID") !== undefined;
  return [
    orUnknown("pool", name, () => poolCharge(name, pool.inputs)),
    ...(hasCluster ? [] : [{ usage: "an existing cluster's own pools and tier" }]),
    ...(isReserved ? [{ usage: "reserved capacity that no node uses" }] : []),
  ];
};

function poolCharge(name: string, profile: unknown): Charge {
  assertLinux(wordAt(profile, "osType", "Linux") === "Linux");
  const vmSize = wordAt(profile, "vmSize");
  const spot = wordAt(profile, "scaleSetPriority", "Regular") === "Spot";
  const quantity =
    knownAt(profile, "enableAutoScaling") === true
      ? { idle: amountAt(profile, "minCount"), full: amountAt(profile, "maxCount") }
      : always(amountAt(profile, "count"));
  const vm = { vmSize, spot, spotMaxPrice: numberAt(profile, "spotMaxPrice") };
  const parts = [vm, ...osDisk(profile, findVmSize(vmSize))];
  return { category: "pool", name, description: spot ? `${vmSize} (spot)` : vmSize, quantity, parts };
}

/** AKS uses the VM's own disk, which is free, where the OS disk fits on it. In doubt, this counts a managed disk. */
function osDisk(profile: unknown, size: VmSize | undefined): Part[] {
  const type = wordAt(profile, "osDiskType", "");
  const givenGiB = amountAt(profile, "osDiskSizeGB", 0);
  const tempGiB = size && HAS_TEMP_DISK.test(size.name) ? size.vCpus * TEMP_GIB_PER_VCPU : 0;
  if (type === "Ephemeral" || (type === "" && tempGiB >= (givenGiB || DEFAULT_OS_DISK_GIB))) return [];
  const defaultGiB = DEFAULT_OS_DISKS.find(({ vCpus }) => (size?.vCpus ?? 0) >= vCpus)?.sizeGiB ?? DEFAULT_OS_DISK_GIB;
  return [diskPart(size?.premiumDisks === false ? "StandardSSD_LRS" : "Premium_LRS", givenGiB || defaultGiB)];
}

export const billMachine: Billing = (machine) => {
  const { inputs } = machine;
  const name = nameOf(machine, "vmName");
  assertLinux(knownAt(inputs, "osProfile.windowsConfiguration") === undefined && !isWindowsImage(inputs));
  const vm = { vmSize: wordAt(inputs, "hardwareProfile.vmSize"), spot: wordAt(inputs, "priority", "") === "Spot" };
  const ownDisks = [
    knownAt(inputs, "storageProfile.osDisk"),
    ...knownArrayAt(inputs, "storageProfile.dataDisks"),
  ].filter((disk) => wordAt(disk, "createOption", "") !== "Attach" && knownAt(disk, "diffDiskSettings") === undefined);
  const charge = (label: string, description: string, parts: Part[]): Charge => ({
    category: "service",
    name: label,
    description,
    quantity: always(1),
    parts,
  });
  const diskOf = (disk: unknown): Part =>
    diskPart(wordAt(disk, "managedDisk.storageAccountType"), amountAt(disk, "diskSizeGB"));
  const disksName = `${name} disks`;
  const disks = (): Charge => charge(disksName, "", ownDisks.map(diskOf));
  return [charge(name, vm.vmSize, [vm]), ...(ownDisks.length > 0 ? [orUnknown("service", disksName, disks)] : [])];
};

function isWindowsImage(machine: unknown): boolean {
  return wordAt(machine, "storageProfile.imageReference.publisher", "").startsWith("MicrosoftWindows");
}

function assertLinux(isLinux: boolean): void {
  if (!isLinux) throw new UnpricedError("Only the prices of Linux VMs are known.");
}
