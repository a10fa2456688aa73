import type { input } from "@pulumi/azure-native/types";
import { AZURE_FILES } from "../../catalog/azure-files";
import { BASTION_FLOWS } from "../../catalog/bastion";
import { CYCLECLOUD } from "../../catalog/cyclecloud";
import { BLOB_NFS } from "../../catalog/file-systems";
import type { StorageSubnet } from "../../catalog/storage-subnets";

export type SecurityRule = input.network.SecurityRuleArgs;

const ANY_PORT = { protocol: "*", sourcePortRange: "*", destinationPortRange: "*" };

/** The service tag of this network and all that are peered with it. */
const VIRTUAL_NETWORK = "VirtualNetwork";

type Sources = string | string[];

/** An inbound rule that lets the sources reach these TCP ports. */
function allowTcp(name: string, priority: number, from: Sources, to: string, ports: readonly string[]): SecurityRule {
  return {
    name,
    priority,
    direction: "Inbound",
    access: "Allow",
    protocol: "Tcp",
    sourcePortRange: "*",
    ...(typeof from === "string" ? { sourceAddressPrefix: from } : { sourceAddressPrefixes: from }),
    destinationAddressPrefix: to,
    ...(ports.length === 1 ? { destinationPortRange: ports[0] } : { destinationPortRanges: [...ports] }),
  };
}

function denyOthers(subnet: string): SecurityRule {
  return { ...allowTcp("DenyOthers", 4000, "*", subnet, ["*"]), access: "Deny", protocol: "*" };
}

/** Azure's default rules keep the internet out, but do not count overlay pods as part of the network. */
export function nodeRules(nodeSubnet: string, podCidr: string, sshClients: string[]): SecurityRule[] {
  const cluster = [nodeSubnet, podCidr];
  const within = ["Inbound", "Outbound"].map((direction) => ({
    ...ANY_PORT,
    name: `AllowCluster${direction}`,
    priority: 100,
    direction,
    access: "Allow",
    sourceAddressPrefixes: cluster,
    destinationAddressPrefixes: cluster,
  }));
  // The destination is any address, because these packets still carry the load balancer's public address.
  return sshClients.length === 0 ? within : [...within, allowTcp("AllowLogin", 110, sshClients, "*", ["22"])];
}

/** Any host that reaches an NFS endpoint has root access to its shares, so being peered is not enough. */
export function endpointRules(subnet: string, clients: string[]): SecurityRule[] {
  return [
    allowTcp("AllowNfs", 100, clients, subnet, [String(AZURE_FILES.nfsPort)]),
    allowTcp("AllowHttps", 110, VIRTUAL_NETWORK, subnet, ["443"]),
    allowTcp("AllowBlobNfs", 120, clients, subnet, BLOB_NFS.ports),
    denyOthers(subnet),
  ];
}

export function storageRules(service: StorageSubnet, subnet: string, clients: string[]): SecurityRule[] {
  const { name, protocol, ports } = service.clientRule;
  const betweenServers = { ...allowTcp("AllowServers", 110, subnet, subnet, ["*"]), protocol: "*" };
  return [
    { ...allowTcp(name, 100, clients, subnet, ports), protocol },
    ...(service.hasInternalTraffic ? [betweenServers] : []),
    denyOthers(subnet),
  ];
}

export function bastionRules(): SecurityRule[] {
  return BASTION_FLOWS.map(({ name, direction, from, to, ports }, index) => ({
    ...allowTcp(name, 100 + 10 * index, from, to, ports.map(String)),
    direction,
    protocol: ports.includes(443) ? "Tcp" : "*",
  }));
}

export function serverRules(clients: string[]): SecurityRule[] {
  return clients.length === 0 ? [] : [allowTcp("AllowHttps", 100, clients, "*", [String(CYCLECLOUD.httpsPort)])];
}

export function cycleCloudRules(clients: string[]): SecurityRule[] {
  const ports = ["22", String(CYCLECLOUD.httpsPort), ...CYCLECLOUD.nodePorts];
  return [...serverRules(clients), allowTcp("AllowInside", 110, VIRTUAL_NETWORK, "*", ports), denyOthers("*")];
}
