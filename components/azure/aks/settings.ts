import { DEFAULT_RANGES } from "../../catalog/addresses";
import { KUBERNETES } from "../../catalog/versions";
import { LoginMode, type FixedPoolArgs, type KubernetesSettings, type PoolSettings } from "./args";

type PoolSize = Required<Pick<FixedPoolArgs, "vmSize" | "nodes">>;

export interface FixedPools<Pool = PoolSize> {
  readonly systemPool: Pool;
  readonly servicePool: Pool;
}

export type WorkerPools = Readonly<Record<string, PoolSettings>>;

export type CompleteFixedPool = FixedPoolArgs & PoolSize;

export type CompleteKubernetesSettings = Required<KubernetesSettings> & FixedPools<CompleteFixedPool>;

export const SMALL_POOLS: FixedPools = {
  systemPool: { vmSize: "Standard_D4ds_v5", nodes: 2 },
  servicePool: { vmSize: "Standard_D8ds_v5", nodes: 2 },
};

export function completeKubernetesSettings(
  settings: KubernetesSettings,
  pools = SMALL_POOLS,
): CompleteKubernetesSettings {
  const { version = KUBERNETES.defaultVersion, nodeVersion = version } = settings;
  return {
    version,
    nodeVersion,
    allowedIps: settings.allowedIps ?? [],
    loginMode: settings.loginMode ?? LoginMode.AzureCli,
    podCidr: settings.podCidr ?? DEFAULT_RANGES.podCidr,
    serviceCidr: settings.serviceCidr ?? DEFAULT_RANGES.serviceCidr,
    systemPool: completePool(settings.systemPool, pools.systemPool),
    servicePool: completePool(settings.servicePool, pools.servicePool),
  };
}

function completePool(pool: FixedPoolArgs | undefined, defaults: PoolSize): CompleteFixedPool {
  return { ...pool, vmSize: pool?.vmSize ?? defaults.vmSize, nodes: pool?.nodes ?? defaults.nodes };
}

export function hasPrivateApiServer({ allowedIps = [] }: KubernetesSettings): boolean {
  return allowedIps.length === 0;
}
