// Checks the arguments that refer to existing subnets and DNS zones.
import { parseId, vnetOf } from "../../catalog/azure-ids";
import { STORAGE_SUBNET_KEYS, STORAGE_SUBNETS, subnetIdKey } from "../../catalog/storage-subnets";
import { contains, parseCidr } from "../../util/cidr";
import { sortedEntries } from "../../util/collections";
import { idErrors } from "../../validation/azure-ids";
import { errorIf, invalid, type ValidationError } from "../../validation/errors";
import { DnsZone, type ExistingDnsZones, type ExistingSubnets, type NetworkArgs, type NetworkSettings } from "./args";
import { zoneDomain } from "./dns-zones";

/** Checks the settings that describe a new network, when existing subnets are used instead. */
export function newNetworkErrors({ addressSpace, peerings, bastion }: NetworkSettings): ValidationError[] {
  const missing = "This is required with existing subnets. Set it to their network's address space.";
  const notManaged = "This is not created in an existing network, where it is up to the network's owners. Remove it.";
  return [
    ...errorIf(addressSpace === undefined, ["addressSpace"], undefined, missing),
    ...errorIf(sortedEntries(peerings).length > 0, ["peerings"], undefined, notManaged),
    ...errorIf(bastion === true, ["bastion"], true, notManaged),
  ];
}

export function existingSubnetErrors(subnets: ExistingSubnets, args: NetworkArgs): ValidationError[] {
  const optional = [
    ...STORAGE_SUBNET_KEYS.map((key) => ({
      key: subnetIdKey(key),
      isNeeded: args[key],
      service: STORAGE_SUBNETS[key].service,
    })),
    { key: "serverSubnetId", isNeeded: args.servers, service: "The CycleCloud server" } as const,
  ];
  const idKeys = ["nodeSubnetId", "endpointSubnetId", ...optional.map(({ key }) => key)] as const;
  const otherNetwork = "Expected a subnet in the same virtual network as nodeSubnetId.";
  return [
    ...idKeys.flatMap((key) => [
      ...idErrors([key], subnets[key], "a subnet"),
      ...errorIf(areInDifferentNetworks(subnets[key], subnets.nodeSubnetId), [key], subnets[key], otherNetwork),
    ]),
    ...optional.flatMap(({ key, isNeeded = false, service }) =>
      errorIf(isNeeded && subnets[key] === undefined, [key], undefined, `${service} needs a subnet. Set its id.`),
    ),
    ...addressErrors("egressAddress", subnets.egressAddress),
    ...addressErrors("loginAddress", subnets.loginAddress, args.addressSpace),
  ];
}

function areInDifferentNetworks(...ids: unknown[]): boolean {
  const known = ids.filter((id): id is string => typeof id === "string" && parseId(id, "a subnet") !== undefined);
  return new Set(known.map((id) => vnetOf(id).toLowerCase())).size > 1;
}

function addressErrors(key: string, text: unknown, addressSpace = ""): ValidationError[] {
  if (typeof text !== "string") return [];
  const address = parseCidr(text);
  if (!address || text.includes("/")) return [invalid([key], text, "Expected one IPv4 address, as a.b.c.d.")];
  const range = parseCidr(addressSpace);
  const isOutside = range !== undefined && !contains(range, address);
  return errorIf(isOutside, [key], text, "Expected an address within addressSpace.");
}

/** Azure registers an endpoint in any zone. In a wrong one, its name resolves to the disabled public endpoint. */
export function existingZoneErrors(
  zones: ExistingDnsZones,
  { name, location }: Pick<NetworkArgs, "name" | "location">,
): ValidationError[] {
  return Object.values(DnsZone).flatMap((kind) => {
    const id = zones[kind];
    const domain = typeof id === "string" ? parseId(id, "a private DNS zone")?.name.toLowerCase() : undefined;
    if (domain === undefined || typeof location !== "string") return idErrors([kind], id, "a private DNS zone");
    // AKS accepts the region's zone, or a subzone of it.
    const isApiServer = kind === DnsZone.Kubernetes;
    const wanted = zoneDomain(kind, name, location).slice(isApiServer ? name.length + 1 : 0);
    const fits = domain === wanted || (isApiServer && domain.endsWith(`.${wanted}`));
    return errorIf(!fits, [kind], id, `Expected the id of the zone ${wanted}.`);
  });
}
