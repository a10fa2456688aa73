import { DnsZone, hasPrivateApiServer } from "../../azure";
import { warningIf, type Warning } from "../../validation/warnings";
import type { PlatformSettings } from "../settings";

/** Warns of a server that nothing outside the network can reach. Who reaches an existing network is not known. */
export function reachabilityWarnings(settings: PlatformSettings): Warning[] {
  return settings.existing.subnets ? [] : [...apiServerWarnings(settings), ...cycleCloudWarnings(settings)];
}

export function unusedCycleCloudWarnings({ cycleCloud }: PlatformSettings): Warning[] {
  const isUndecided = cycleCloud.enabled === undefined && Object.keys(cycleCloud).length > 0;
  const message =
    "CycleCloud has settings but is not enabled, so no server is created. Set this to true, or to false to confirm.";
  return warningIf(isUndecided, "cyclecloud-not-enabled", ["cycleCloud", "enabled"], message);
}

function apiServerWarnings({ kubernetes, network }: PlatformSettings): Warning[] {
  const isResolved = Object.values(network.peerings ?? {}).some(
    ({ dnsZones }) => dnsZones?.includes(DnsZone.Kubernetes) ?? true,
  );
  const message =
    "The API server is private, and no peered network resolves its name, so `pulumi up` will fail once AKS exists. " +
    "Add the network of your runner or VPN to network.peerings, or list your addresses in kubernetes.allowedIps.";
  const isUnreachable = hasPrivateApiServer(kubernetes) && !isResolved;
  return warningIf(isUnreachable, "unreachable-api-server", ["kubernetes", "allowedIps"], message);
}

function cycleCloudWarnings({ cycleCloud, network }: PlatformSettings): Warning[] {
  const routes = [network.bastion, cycleCloud.allowedIps?.length, Object.keys(network.peerings ?? {}).length];
  const message =
    "Nothing outside the virtual network can reach the CycleCloud server. " +
    "Set network.bastion, network.peerings or cycleCloud.allowedIps.";
  const isUnreachable = cycleCloud.enabled === true && !routes.some(Boolean);
  return warningIf(isUnreachable, "unreachable-cyclecloud", ["cycleCloud", "allowedIps"], message);
}
