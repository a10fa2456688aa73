/** Limits of Azure NetApp Files. */
export const NETAPP = {
  volumeGiB: { min: 50, max: 102_400 },
  /** By service level. */
  miBpsPerTiB: { Standard: 16, Premium: 64, Ultra: 128 } as Readonly<Record<string, number>>,
  delegation: "Microsoft.NetApp/volumes",
  ports: ["111", "635", "2049", "4045", "4046", "4049"],
  mountOptions: ["vers=3", "proto=tcp", "hard", "nconnect=8", "rsize=262144", "wsize=262144"],
} as const;

export interface LustreTier {
  readonly stepTiB: number;
  readonly maxTiB: number;
  readonly mBpsPerTiB: number;
}

/** Limits of Azure Managed Lustre. */
export const LUSTRE = {
  tiers: {
    "AMLFS-Durable-Premium-40": { stepTiB: 48, maxTiB: 12_768, mBpsPerTiB: 40 },
    "AMLFS-Durable-Premium-125": { stepTiB: 16, maxTiB: 4096, mBpsPerTiB: 125 },
    "AMLFS-Durable-Premium-250": { stepTiB: 8, maxTiB: 2048, mBpsPerTiB: 250 },
    "AMLFS-Durable-Premium-500": { stepTiB: 4, maxTiB: 1024, mBpsPerTiB: 500 },
  } as Readonly<Record<string, LustreTier>>,
  exportPath: "/lustrefs",
  driver: "azurelustre.csi.azure.com",
  ports: ["988", "1019-1023"],
  mountOptions: ["noatime", "flock", "x-systemd.automount"],
} as const;

export const BLOB_NFS = {
  ports: ["111", "2048"],
  mountOptions: ["vers=3", "proto=tcp", "sec=sys", "nolock", "hard"],
} as const;

/** With these, a lock holds on one node only. */
export const LOCAL_LOCK_OPTIONS = ["nolock", "local_lock"];

/** The size of the subnet that a Lustre file system needs. Azure's table ends at 400 TiB, and this doubles on. */
export function lustreAddresses(sizeTiB: number): number {
  const step = [16, 40, 92, 196, 400].findIndex((limit) => sizeTiB <= limit);
  return step >= 0 ? 32 * 2 ** step : 512 * 2 ** Math.ceil(Math.log2(sizeTiB / 400));
}

/** The port mapper, NetApp's mount daemon, Lustre, Blob storage's NFS, and NFS. */
export const FILE_SERVER_PORTS = [111, 635, 988, 2048, 2049];
