import * as resources from "@pulumi/azure-native/resources";
import type * as pulumi from "@pulumi/pulumi";
import { AksCluster } from "../azure/aks/aks-cluster";
import { AksPools } from "../azure/aks/aks-pools";
import { hasPrivateApiServer } from "../azure/aks/settings";
import { LogWorkspace } from "../azure/monitoring/log-workspace";
import type { NetworkArgs } from "../azure/network/args";
import { Network } from "../azure/network/network";
import { nfsClientsOf } from "../azure/network/subnets";
import { CredentialVault } from "../azure/vault";
import type { AzureScope } from "../common/azure-scope";
import type { Options } from "../common/options";
import { after } from "../common/ordering";
import { retentionOptions } from "../common/retention";
import { workerLabelsAndTaints } from "../slurm/node-set-manifest";
import { ShareKind } from "../storage/args";
import { SharedStorage } from "../storage/shared-storage";
import { hasShares } from "../storage/shares";
import { mapValues } from "../util/collections";
import { Profile } from "./args";
import { backedUpDatabases, type PlatformSettings } from "./settings";

/** What the platform has in Azure, before anything runs in Kubernetes. */
export interface Infrastructure {
  readonly scope: AzureScope;
  readonly logs?: LogWorkspace;
  readonly network: Network;
  readonly storage: SharedStorage;
  readonly aks: AksCluster | AksPools;
}

export function createInfrastructure(name: string, settings: PlatformSettings, options: Options): Infrastructure {
  const { monitoring, protectData } = settings;
  const scope = provideResourceGroup(name, settings, options);
  const logs = monitoring.enabled
    ? new LogWorkspace(`${name}-logs`, { ...scope, retentionDays: monitoring.retentionDays, protectData }, options)
    : undefined;
  const network = new Network(`${name}-network`, { ...scope, ...networkArgs(settings) }, options);
  const base = { scope, logs, network };
  return {
    ...base,
    storage: createStorage(name, settings, base, options),
    aks: provideAks(name, settings, base, options),
  };
}

type Base = Pick<Infrastructure, "scope" | "logs" | "network">;

function provideResourceGroup(name: string, settings: PlatformSettings, options: Options): AzureScope {
  const { resourceGroupName, location, tags } = settings;
  const scope = { resourceGroupName, location, tags };
  if (settings.existing.resourceGroup) return { ...scope, name: settings.name };
  const group = new resources.ResourceGroup(name, scope, retentionOptions(options, settings));
  return { ...scope, name: settings.name, resourceGroupName: after(resourceGroupName, group) };
}

export function networkArgs(settings: PlatformSettings): Omit<NetworkArgs, keyof AzureScope> {
  const { kubernetes, shares, cycleCloud, existing } = settings;
  const takesBackups = Object.keys(backedUpDatabases(settings)).length > 0;
  return {
    ...settings.network,
    existingSubnets: existing.subnets,
    existingDnsZones: existing.dnsZones,
    podCidr: kubernetes.podCidr,
    privateApiServer: hasPrivateApiServer(kubernetes) && !existing.cluster,
    blobEndpoints: takesBackups || hasShares(shares, ShareKind.Blob) || cycleCloud.enabled,
    netApp: hasShares(shares, ShareKind.NetApp),
    lustre: hasShares(shares, ShareKind.Lustre),
    sshClients: settings.login.allowedIps,
    servers: cycleCloud.enabled,
    serverClients: cycleCloud.allowedIps,
  };
}

function createStorage(
  name: string,
  settings: PlatformSettings,
  { scope, network }: Base,
  options: Options,
): SharedStorage {
  const { shares, encryptNfs, protectData, retainData, adopt } = settings;
  return new SharedStorage(
    `${name}-storage`,
    {
      ...scope,
      ...settings.storage,
      endpoint: { subnetId: network.endpointSubnetId, dnsZoneId: network.fileDnsZoneId },
      blobEndpoint: network.blobDnsZoneId && { subnetId: network.endpointSubnetId, dnsZoneId: network.blobDnsZoneId },
      netAppSubnetId: network.netAppSubnetId,
      netAppClients: nfsClientsOf(settings.network),
      lustreSubnetId: network.lustreSubnetId,
      ...{ shares, encryptNfs, protectData, retainData },
      adoptFiles: adopt.files,
      adoptBlobs: adopt.blobs,
    },
    options,
  );
}

function provideAks(
  name: string,
  settings: PlatformSettings,
  { scope, logs, network }: Base,
  options: Options,
): Infrastructure["aks"] {
  const { kubernetes, existing } = settings;
  const pools = {
    ...scope,
    ...kubernetes,
    subnetId: network.nodeSubnetId,
    zones: settings.zones,
    workerPools: mapValues(settings.nodeSets, (set, key) => ({ ...set, ...workerLabelsAndTaints(key, set) })),
  };
  if (existing.cluster) {
    const { id: clusterId, poolPrefix } = existing.cluster;
    return new AksPools(`${name}-aks`, { ...pools, clusterId, poolPrefix }, options);
  }
  return new AksCluster(
    `${name}-aks`,
    {
      ...pools,
      admins: settings.admins,
      egress: existing.subnets?.egress,
      egressAddress: network.egressAddress,
      privateDnsZoneId: network.apiServerDnsZoneId,
      logWorkspaceId: logs?.workspaceId,
      standardTier: settings.profile === Profile.Production,
      sharesResourceGroup: existing.resourceGroup,
      registryId: settings.mirror.registryId,
      protectData: settings.protectData,
    },
    options,
  );
}

export function createVault(
  name: string,
  settings: PlatformSettings,
  { scope, network }: Infrastructure,
  secrets: Record<string, pulumi.Input<string>>,
  options: Options,
): CredentialVault {
  const { vaultId: existingVaultId } = settings.existing;
  if (existingVaultId) return new CredentialVault(`${name}-vault`, { ...scope, existingVaultId, secrets }, options);
  return new CredentialVault(
    `${name}-vault`,
    {
      ...scope,
      endpoint: { subnetId: network.endpointSubnetId, dnsZoneId: network.vaultDnsZoneId },
      readers: settings.admins,
      secrets,
      // It follows the profile and not protectData, because it cannot be turned off for a teardown.
      purgeProtection: settings.profile === Profile.Production,
      protectData: settings.protectData,
    },
    options,
  );
}
