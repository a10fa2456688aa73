import * as core from "@pulumi/kubernetes/core/v1";
import { Provider } from "@pulumi/kubernetes/provider";
import type * as pulumi from "@pulumi/pulumi";
import { DEFAULT_RANGES, planAddresses } from "../catalog/addresses";
import type { DatabaseConnection } from "../common/database-connection";
import { PRIVILEGED_PODS } from "../common/kubernetes";
import { dependingOn, protecting, type Options } from "../common/options";
import { after } from "../common/ordering";
import { SlurmCluster } from "../slurm";
import { shareMountPath } from "../storage";
import { mapValues, required } from "../util/collections";
import { createCaches, withCacheMemory } from "./caches";
import type { Context } from "./context";
import { createDatabases, type Databases } from "./databases";
import type { Infrastructure } from "./infrastructure";
import { installOperators } from "./install-operators";
import { SLURM_OPERATORS } from "./operators";
import type { PlatformSettings } from "./settings";
import { JAIL, SCHED, sharesInJail } from "./shares";
import { createClaims, scheduleSnapshots } from "./volumes";

/** What the platform runs in Kubernetes. */
export interface Services extends Databases {
  readonly namespace: pulumi.Output<string>;
  readonly slurm: SlurmCluster;
}

export function createServices(
  name: string,
  settings: PlatformSettings,
  infrastructure: Infrastructure,
  platformOptions: Options,
): Services {
  const options = { ...platformOptions, provider: providerFor(name, settings, infrastructure, platformOptions) };
  // The platform owns the namespace, so that the databases in it outlive the Slurm cluster.
  const metadata = { name: settings.name, labels: PRIVILEGED_PODS };
  const namespace = after(settings.name, new core.Namespace(name, { metadata }, protecting(options, settings)));

  const operators = installOperators(name, settings, options);
  const context = { ...infrastructure, name, settings, namespace, operators, options, azureOptions: platformOptions };
  const databases = createDatabases(context);
  scheduleSnapshots(context);
  return { ...databases, namespace, slurm: createSlurm(context, databases.accounting.connection) };
}

/** Uses the caller's Kubernetes provider only with `existing.cluster`: it cannot point at a cluster created here. */
function providerFor(
  name: string,
  settings: PlatformSettings,
  { aks, network }: Infrastructure,
  options: Options,
): pulumi.ProviderResource {
  const inherited = settings.existing.cluster && options.parent?.getProvider("kubernetes::");
  // Without an identifier, a change of the kubeconfig could make Pulumi replace every Kubernetes resource.
  const identity = { kubeconfig: aks.kubeconfig, clusterIdentifier: aks.clusterId };
  // A private API server is reached through the peerings and their DNS links, so these must outlive every object.
  const reachable = network.apiServerDnsZoneId ? dependingOn(options, network) : options;
  return (
    inherited ?? new Provider(name, { ...identity, enableSecretMutable: true, enableConfigMapMutable: true }, reachable)
  );
}

/** The address ranges of the storage subnets. Those of existing subnets are not known. */
function storageRanges({ network, existing }: PlatformSettings): string[] {
  if (existing.subnets) return [];
  const { endpoints, netApp, lustre } = planAddresses(network.addressSpace ?? DEFAULT_RANGES.addressSpace);
  return [endpoints, netApp, lustre];
}

function createSlurm(context: Context, database: pulumi.Input<DatabaseConnection>): SlurmCluster {
  const { name, settings, namespace, network, aks, operators, options } = context;
  const claims = createClaims(context);
  const mounts = mapValues(Object.fromEntries(sharesInJail(settings.shares)), (share, key) => ({
    claimName: required(claims, key),
    mountPath: shareMountPath(key, share),
    readOnly: share.readOnly,
  }));
  return new SlurmCluster(
    `${name}-slurm`,
    {
      ...settings.slurm,
      name: settings.name,
      namespace,
      nodeSets: mapValues(withCacheMemory(settings), (set, key) => ({
        ...set,
        placement: required(aks.workerPlacements, key),
      })),
      partitions: settings.partitions,
      login: settings.login,
      loginAddress: network.loginAddress,
      isolation: settings.isolation,
      storageRanges: storageRanges(settings),
      jailClaimName: required(claims, JAIL),
      stateClaimName: required(claims, SCHED),
      mounts: { ...mounts, ...createCaches(context, claims) },
      users: settings.users,
      groups: settings.groups,
      accounts: settings.accounts,
      sssd: settings.sssd,
      database,
      purgeAfterMonths: settings.accounting.purgeAfterMonths,
      exporter: settings.monitoring.exporter,
      placement: aks.servicePlacement,
      registry: settings.mirror.images,
      protectData: settings.protectData,
    },
    dependingOn(options, ...operators.awaited(...SLURM_OPERATORS)),
  );
}
