import * as core from "@pulumi/kubernetes/core/v1";
import { Provider } from "@pulumi/kubernetes/provider";
import type * as pulumi from "@pulumi/pulumi";
import { DEFAULT_RANGES, planAddresses } from "../catalog/addresses";
import type { DatabaseConnection } from "../common/database-connection";
import { PRIVILEGED_PODS } from "../common/kubernetes";
import { dependingOn, protecting, type Options } from "../common/options";
import { after } from "../common/ordering";
import { SlurmCluster } from "../slurm/slurm-cluster";
import { shareMountPath } from "../storage/shares";
import { mapValues, required } from "../util/collections";
import { createCaches, withCacheMemory } from "./caches";
import type { Context } from "./context";
import { createDatabases, type Databases } from "./databases";
import type { Infrastructure } from "./infrastructure";
import { installCertManager, installDrivers, installSoperator } from "./operators";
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

  const context = { ...infrastructure, name, settings, namespace, options, azureOptions: platformOptions };
  const certManager = installCertManager(context);
  const databases = createDatabases(context, certManager);
  scheduleSnapshots(context);
  return { ...databases, namespace, slurm: createSlurm(context, databases.accounting.connection, certManager) };
}

/** A provider that the platform was given can only be for an existing cluster. */
function providerFor(
  name: string,
  settings: PlatformSettings,
  { aks, network }: Infrastructure,
  options: Options,
): pulumi.ProviderResource {
  const given = settings.existing.cluster && options.parent?.getProvider("kubernetes::");
  // Without an identifier, a change of the kubeconfig could make Pulumi create everything anew.
  const identity = { kubeconfig: aks.kubeconfig, clusterIdentifier: aks.clusterId };
  // Pulumi reaches a private API server through the peerings and their DNS links, from the first object to the last.
  const reachable = network.apiServerDnsZoneId ? dependingOn(options, network) : options;
  return (
    given ?? new Provider(name, { ...identity, enableSecretMutable: true, enableConfigMapMutable: true }, reachable)
  );
}

/** The ranges of existing subnets are not known. */
function storageRanges({ network, existing }: PlatformSettings): string[] {
  if (existing.subnets) return [];
  const { endpoints, netApp, lustre } = planAddresses(network.addressSpace ?? DEFAULT_RANGES.addressSpace);
  return [endpoints, netApp, lustre];
}

function createSlurm(
  context: Context,
  database: pulumi.Input<DatabaseConnection>,
  certManager: pulumi.Resource[],
): SlurmCluster {
  const { name, settings, namespace, network, aks, options } = context;
  const { users, groups, accounts, sssd } = settings;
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
      ...{ users, groups, accounts, sssd },
      database,
      purgeAfterMonths: settings.accounting.purgeAfterMonths,
      exporter: settings.monitoring.exporter,
      placement: aks.servicePlacement,
      registry: settings.mirror.images,
      protectData: settings.protectData,
    },
    dependingOn(options, ...installSoperator(context, certManager), ...installDrivers(context)),
  );
}
