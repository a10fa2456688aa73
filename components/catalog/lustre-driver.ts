import { isOlder } from "../util/versions";

/** The Azure Lustre CSI driver. The tag of its image ends in the Ubuntu release's code name. */
export const LUSTRE_DRIVER = {
  namespace: "lustre-driver",
  registry: "mcr.microsoft.com",
  image: "oss/v2/kubernetes-csi/azurelustre-csi",
  version: "v0.7.0",
  /** The first version in which a sidecar loads the kernel module. */
  minVersion: "v0.6.0",
  registrarImage: "oss/v2/kubernetes-csi/csi-node-driver-registrar:v2.18.0",
  /** For each Ubuntu release: the nodes' OS SKU label, and the client that Microsoft pairs with the driver. */
  nodes: {
    jammy: { osSku: "Ubuntu2204", client: "2.15.8-39-g2d32b59" },
    noble: { osSku: "Ubuntu2404", client: "2.17.0-24-gf517bc4" },
  },
} as const;

export type UbuntuRelease = keyof typeof LUSTRE_DRIVER.nodes;

export interface LustreClient {
  readonly version: string;
  readonly build: string;
}

/** Parses the part of a client's package name that follows `amlfs-lustre-client-`. */
export function parseLustreClient(client: string): LustreClient | undefined {
  const [, version, build] = /^(\d+\.\d+\.\d+)-(\d+-g[\da-f]+)$/.exec(client) ?? [];
  return version && build ? { version, build } : undefined;
}

/** Whether a client is older than the default. 2.15 is a long-term support release, and is compared separately. */
export function isSupersededClient(version: string | undefined): boolean {
  const { jammy, noble } = LUSTRE_DRIVER.nodes;
  return isOlder(version, version?.startsWith("2.15.") ? jammy.client : noble.client);
}
