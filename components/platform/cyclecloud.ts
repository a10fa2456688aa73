import * as pulumi from "@pulumi/pulumi";
import { CycleCloudServer, type CredentialVault } from "../azure";
import { spansZones } from "../catalog/regions";
import { dependingOn, type Options } from "../common/options";
import { sharesInFstab, type Mount } from "../storage";
import { required } from "../util/collections";
import { serverMountScript } from "./cyclecloud-mounts";
import type { Infrastructure } from "./infrastructure";
import type { PlatformSettings } from "./settings";

export function createCycleCloud(
  name: string,
  settings: PlatformSettings,
  infrastructure: Infrastructure,
  vault: CredentialVault,
  options: Options,
): CycleCloudServer | undefined {
  const { zones, protectData } = settings;
  const { enabled, ...serverSettings } = settings.cycleCloud;
  const { scope, network } = infrastructure;
  if (!enabled || !network.serverSubnetId || !network.blobDnsZoneId) return undefined;
  return new CycleCloudServer(
    `${name}-cyclecloud`,
    {
      ...scope,
      ...serverSettings,
      subnetId: network.serverSubnetId,
      nodeSubnetId: network.nodeSubnetId,
      vault: { vaultName: vault.vaultName, resourceGroupName: vault.resourceGroupName },
      lockerEndpoint: { subnetId: network.endpointSubnetId, dnsZoneId: network.blobDnsZoneId },
      zoneRedundant: spansZones(zones),
      mountScript: mountsOnVms(settings, infrastructure).apply(serverMountScript),
      bastion: network.bastion,
      protectData,
    },
    // The server reads the vault through its private endpoint.
    dependingOn(options, vault),
  );
}

export function mountsOnVms({ shares }: PlatformSettings, { storage }: Infrastructure): pulumi.Output<Mount[]> {
  return pulumi.all(sharesInFstab(shares).map(([name]) => required(storage.mounts, name)));
}
