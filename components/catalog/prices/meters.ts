// Everything but VMs that a plan prices: where Azure's Retail Prices API lists it, and its list price in US dollars.
// docs/administrators/cost.md has each figure's source.

/** The dates of the oldest and the newest source. */
export const METER_PRICES_DATES = "2024-07 to 2026-08";

/** One of Azure's billing meters. The names are those of the Retail Prices API. */
export interface Meter {
  readonly serviceName: string;
  readonly productName: string;
  readonly meterName: string;
  /** Given only where the other names fit more than one meter. */
  readonly skuName?: string;
  /** The `armRegionName` under which Azure lists a meter that costs the same in every region. */
  readonly listedUnder?: string;
  /** The time that the price is for. */
  readonly per: "hour" | "month";
  /** The price of one unit in one region. Absent if only a prices file can give it. */
  readonly listPrice?: number;
}

/** The tiers of managed disks: the number in a name such as `P10`, and the most GiB that it holds. */
export const DISK_TIERS = [1, 2, 3, 4, 6, 10, 15, 20, 30, 40, 50, 60, 70, 80].map((number, index) => ({
  number,
  maxGiB: 4 * 2 ** index,
}));

const PREMIUM_SSD = [
  0.72, 1.44, 2.88, 5.28, 10.21, 19.71, 38.01, 73.22, 135.17, 259.05, 495.57, 946.08, 1802.06, 3604.11,
];
const STANDARD_SSD = DISK_TIERS.map((_, index) => 0.3 * 2 ** index);
const ZRS_DISK_FACTOR = 1.5;

type Product = Omit<Meter, "meterName" | "listPrice">;
type Row = readonly [id: string, meter: Meter];

/** The meters of one product, each with the id `<label>: <meter name>`. */
function meters(label: string, product: Product, prices: Record<string, number | undefined>): Row[] {
  return Object.entries(prices).map(([meterName, listPrice]) => [
    `${label}: ${meterName}`,
    { ...product, meterName, listPrice },
  ]);
}

function storage(productName: string, per: Meter["per"]): Product {
  return { serviceName: "Storage", productName, per };
}

function hourly(serviceName: string, productName = serviceName): Product {
  return { serviceName, productName, per: "hour" };
}

function disks(productName: string, letter: string, lrsPrices: readonly number[]): Row[] {
  return DISK_TIERS.flatMap(({ number }, index) => {
    const price = lrsPrices[index];
    return meters("Disk", storage(productName, "month"), {
      [`${letter}${number} LRS Disk`]: price,
      [`${letter}${number} ZRS Disk`]: price && price * ZRS_DISK_FACTOR,
    });
  });
}

function lustre(skuName: string, listPrice: number): Row[] {
  return meters(
    skuName,
    { ...storage("Azure Managed Lustre", "hour"), skuName },
    { "Provisioned Capacity": listPrice },
  );
}

/** By id. A prices file uses the ids as its keys, so they never change. */
export const METERS: ReadonlyMap<string, Meter> = new Map([
  ...disks("Premium SSD Managed Disks", "P", PREMIUM_SSD),
  ...disks("Standard SSD Managed Disks", "E", STANDARD_SSD),
  ...meters("Disk v2", storage("Azure Premium SSD v2", "hour"), { "Premium LRS Provisioned Capacity": 0.00011 }),
  ...meters("Files", storage("Premium Files", "month"), {
    "Premium LRS Provisioned": 0.176,
    "Premium ZRS Provisioned": 0.22,
  }),
  ...meters("Files v2", storage("Azure Files Provisioned v2", "hour"), {
    "SSD LRS Provisioned Storage": 0.000164,
    "SSD LRS Provisioned IOPS": 0.000044,
    "SSD LRS Provisioned Throughput MiBPS": 0.000065,
    "SSD ZRS Provisioned Storage": 0.000205,
    "SSD ZRS Provisioned IOPS": 0.000055,
    "SSD ZRS Provisioned Throughput MiBPS": 0.000082,
  }),
  ...lustre("AMLFS-Durable-Premium-40", 0.000114),
  ...lustre("AMLFS-Durable-Premium-125", 0.000238),
  ...lustre("AMLFS-Durable-Premium-250", 0.000345),
  ...lustre("AMLFS-Durable-Premium-500", 0.000512),
  ...meters("NetApp", hourly("Azure NetApp Files"), {
    "Standard Capacity": 0.000202,
    "Premium Capacity": 0.000403,
    "Ultra Capacity": 0.000538,
  }),
  ...meters("AKS", hourly("Azure Kubernetes Service"), {
    "Standard Uptime SLA": 0.1,
    "Standard Long Term Support": undefined,
  }),
  ...meters("Bastion", hourly("Azure Bastion"), {
    "Basic Gateway": 0.19,
    "Standard Gateway": 0.29,
    "Standard Additional Gateway": 0.14,
    "Premium Gateway": 0.45,
    "Premium Additional Gateway": 0.22,
  }),
  ...meters("Grafana", hourly("Azure Grafana Service", "Azure Managed Grafana"), { "Standard Node": undefined }),
  ...meters("Address", hourly("Virtual Network", "IP Addresses"), { "Standard IPv4 Static Public IP": 0.005 }),
  ...meters("NAT", { ...hourly("NAT Gateway"), listedUnder: "Global" }, { "Standard Gateway": 0.045 }),
  ...meters(
    "Load balancer",
    { ...hourly("Load Balancer"), listedUnder: "Global" },
    { "Standard Included LB Rules and Outbound Rules": 0.025 },
  ),
  ...meters(
    "Private Link",
    { ...hourly("Virtual Network", "Virtual Network Private Link"), listedUnder: "Global" },
    { "Standard Private Endpoint": 0.01 },
  ),
  ...meters(
    "DNS",
    { serviceName: "Azure DNS", productName: "Azure DNS", listedUnder: "Zone 1", per: "month" },
    { "Private Zone": 0.5 },
  ),
]);
