// From where the cluster and its data can be reached, and whether the traffic is encrypted.
import { AKS } from "../../../../components/catalog/aks";
import { FILE_SERVER_PORTS } from "../../../../components/catalog/file-systems";
import { TOKENS } from "../../../../components/catalog/resource-types";
import { isRecord, own } from "../../../../components/util/collections";
import { textAt, valueAt } from "../../values";
import type { Comparable } from "../change";
import { listAt, ofType, physicalName, simulated, textsAt, type Resources } from "../resources";
import { members, values, type Aspect } from "./callout";

const ANYWHERE = "any address";

export const NETWORK_ACCESS: readonly Aspect[] = [
  values("API servers", (resources) =>
    ofType(resources, TOKENS.ManagedCluster).map((cluster) => [
      `API server of ${physicalName(cluster)}`,
      isPrivate(cluster) ? "private" : "public",
    ]),
  ),
  members("Addresses allowed to reach a public API server", "range", apiServerClientsOf),
  members("Addresses allowed to log in from the internet", "range", (resources) => [
    ...publicServicesOf(resources).filter(isLogin).flatMap(clientsOfService),
    ...ofType(resources, TOKENS.SlurmCluster).flatMap(clientsOfSoperatorLogin),
  ]),
  members("Other Services on the internet", "range", (resources) =>
    publicServicesOf(resources)
      .filter((service) => !isLogin(service))
      .flatMap((service) => clientsOfService(service).map((client) => `${physicalName(service)} from ${client}`)),
  ),
  members("NFS clients", "range", (resources) => allowRulesOf(resources).filter(isForFileServers).flatMap(sourcesOf)),
  members("Other inbound traffic that is allowed", "source", (resources) =>
    allowRulesOf(resources)
      .filter((rule) => !isForFileServers(rule))
      .flatMap((rule) => sourcesOf(rule).map((source) => `${source} to port ${portsOf(rule).join("/")}`)),
  ),
  members("Peered networks", "network", (resources) => ofType(resources, TOKENS.Peering).map(describePeering)),
  members("Azure Bastion", "host", (resources) => ofType(resources, TOKENS.BastionHost).map(physicalName)),
  members("Network policies", "NetworkPolicy object", (resources) =>
    ofType(resources, TOKENS.NetworkPolicy).map(physicalName),
  ),
  members("Storage accounts and vaults on the internet", "range", (resources) => [
    ...ofType(resources, TOKENS.StorageAccount).flatMap((account) => publicClientsOf(account, "", "networkRuleSet")),
    ...ofType(resources, TOKENS.Vault).flatMap((vault) => publicClientsOf(vault, "properties.", "networkAcls")),
  ]),
  members("Storage accounts that accept unencrypted traffic", "account", (resources) =>
    ofType(resources, TOKENS.StorageAccount)
      .filter(({ inputs }) => inputs.enableHttpsTrafficOnly === false)
      .map(physicalName),
  ),
  members("Shares mounted with encryption in transit", "share", (resources) =>
    ofType(resources, TOKENS.Volume)
      .map(({ inputs }) => valueAt(inputs, "spec.csi.volumeAttributes"))
      .filter((attributes) => textAt(attributes, "encryptInTransit") === "true")
      .flatMap((attributes) => textAt(attributes, "shareName") ?? []),
  ),
];

function isPrivate({ inputs }: Comparable): boolean {
  return valueAt(inputs, "apiServerAccessProfile.enablePrivateCluster") === true;
}

/** The address from which the nodes reach the API server is simulated, so it is shown by its name. */
function apiServerClientsOf(resources: Resources): string[] {
  const ownAddresses = ofType(resources, TOKENS.PublicAddress).map(
    (address) => `${textAt(simulated(address).computed, "ipAddress")}/32`,
  );
  return ofType(resources, TOKENS.ManagedCluster)
    .filter((cluster) => !isPrivate(cluster))
    .flatMap(({ inputs }) => orAnywhere(textsAt(inputs, "apiServerAccessProfile.authorizedIPRanges")))
    .map((range) => (ownAddresses.includes(range) ? "the stack's own address" : range));
}

function publicServicesOf(resources: Resources): Comparable[] {
  return ofType(resources, TOKENS.Service).filter(({ inputs }) =>
    isPublic(textAt(inputs, "spec.type"), valueAt(inputs, "metadata.annotations")),
  );
}

function isPublic(serviceType: string | undefined, annotations: unknown): boolean {
  return serviceType === "LoadBalancer" && entryOf(annotations, AKS.internalLoadBalancerAnnotation) !== "true";
}

function isLogin({ inputs }: Comparable): boolean {
  return entryOf(valueAt(inputs, "spec.selector"), "app.kubernetes.io/component") === "login";
}

function clientsOfService({ inputs }: Comparable): string[] {
  return orAnywhere(textsAt(inputs, "spec.loadBalancerSourceRanges"));
}

function clientsOfSoperatorLogin({ inputs }: Comparable): string[] {
  const login = valueAt(inputs, "spec.slurmNodes.login");
  if (!isPublic(textAt(login, "sshdServiceType"), valueAt(login, "sshdServiceAnnotations"))) return [];
  return orAnywhere(textsAt(login, "sshdServiceLoadBalancerSourceRanges"));
}

function allowRulesOf(resources: Resources): unknown[] {
  return [
    ...ofType(resources, TOKENS.SecurityGroup).flatMap(({ inputs }) => listAt(inputs, "securityRules")),
    ...ofType(resources, TOKENS.SecurityRule).map(({ inputs }) => inputs),
  ].filter((rule) => says(rule, "direction", "inbound") && says(rule, "access", "allow"));
}

function isForFileServers(rule: unknown): boolean {
  return portsOf(rule).some((port) => FILE_SERVER_PORTS.includes(Number(port)));
}

function sourcesOf(rule: unknown): string[] {
  const sources = textsAt(rule, "sourceAddressPrefix", "sourceAddressPrefixes");
  return sources.map((source) => (source === "*" ? ANYWHERE : source));
}

function portsOf(rule: unknown): string[] {
  return textsAt(rule, "destinationPortRange", "destinationPortRanges");
}

function describePeering({ inputs }: Comparable): string {
  const remote = textAt(inputs, "remoteVirtualNetwork.id")?.split("/").at(-1);
  const gateway = inputs.useRemoteGateways === true ? " with its gateway" : "";
  return `${textAt(inputs, "virtualNetworkName")} to ${remote}${gateway}`;
}

/** Storage accounts and vaults have the same firewall, under different keys. */
function publicClientsOf(resource: Comparable, prefix: string, firewallKey: string): string[] {
  if (says(resource.inputs, `${prefix}publicNetworkAccess`, "disabled")) return [];
  const firewall = valueAt(resource.inputs, prefix + firewallKey);
  const listed = listAt(firewall, "ipRules").map((rule) => textAt(rule, "iPAddressOrRange") ?? textAt(rule, "value"));
  const clients = says(firewall, "defaultAction", "deny") ? listed : [ANYWHERE];
  return clients.map((client) => `${physicalName(resource)} from ${client}`);
}

function orAnywhere(ranges: string[]): string[] {
  return ranges.length > 0 ? ranges : [ANYWHERE];
}

/** Azure ignores the letter case of these values. */
function says(value: unknown, path: string, lowerCaseText: string): boolean {
  return textAt(value, path)?.toLowerCase() === lowerCaseText;
}

/** Looks up a key that may hold dots. */
function entryOf(map: unknown, key: string): unknown {
  return isRecord(map) ? own(map, key) : undefined;
}
