// Checks the subnets and DNS zones that a team brings.
import { parseId, vnetOf } from "../../catalog/azure-ids";
import { contains, parseCidr } from "../../util/cidr";
import { sortedEntries } from "../../util/collections";
import { idErrors } from "../../validation/azure-ids";
import { errorIf, invalid, type ValidationError } from "../../validation/errors";
import { DnsZone, type ExistingDnsZones, type ExistingSubnets, type NetworkArgs, type NetworkSettings } from "./args";
import { zoneDomain } from "./dns-zones";

type Needs = Pick<NetworkArgs, "addressSpace" | "netApp" | "lustre" | "servers">;

/** The settings that describe a new network, beside an existing one. */
export function newNetworkErrors({ addressSpace, peerings, bastion }: NetworkSettings): ValidationError[] {
  const isOwners = "The network exists, so this is for its owners to make. Remove it.";
  return [
    ...errorIf(addressSpace === undefined, ["addressSpace"], undefined, "Give the existing network's range."),
    ...errorIf(sortedEntries(peerings).length > 0, ["peerings"], undefined, isOwners),
    ...errorIf(bastion === true, ["bastion"], true, isOwners),
  ];
}

export function existingSubnetErrors(subnets: ExistingSubnets, needs: Needs): ValidationError[] {
  const {
    egressAddress,
    loginAddress,
    nodeSubnetId,
    endpointSubnetId,
    netAppSubnetId,
    lustreSubnetId,
    serverSubnetId,
  } = subnets;
  const ids = { nodeSubnetId, endpointSubnetId, netAppSubnetId, lustreSubnetId, serverSubnetId };
  const wanted = [
    ["netAppSubnetId", needs.netApp, "NetApp shares need"],
    ["lustreSubnetId", needs.lustre, "Lustre shares need"],
    ["serverSubnetId", needs.servers, "The CycleCloud server needs"],
  ] as const;
  return [
    ...sortedEntries(ids).flatMap(([key, id]) => [
      ...idErrors([key], id, "a subnet"),
      ...errorIf(areApart(id, ids.nodeSubnetId), [key], id, "Give a subnet in the same network as nodeSubnetId."),
    ]),
    ...wanted.flatMap(([key, isNeeded = false, user]) =>
      errorIf(isNeeded && ids[key] === undefined, [key], undefined, `${user} a subnet. Give its id.`),
    ),
    ...addressErrors("egressAddress", egressAddress),
    ...addressErrors("loginAddress", loginAddress, needs.addressSpace),
  ];
}

function areApart(...ids: unknown[]): boolean {
  const known = ids.filter((id): id is string => typeof id === "string" && parseId(id, "a subnet") !== undefined);
  return new Set(known.map((id) => vnetOf(id).toLowerCase())).size > 1;
}

function addressErrors(key: string, text: unknown, within = ""): ValidationError[] {
  if (typeof text !== "string") return [];
  const [address, range] = [parseCidr(text), parseCidr(within)];
  if (!address || text.includes("/")) return [invalid([key], text, "Give one IPv4 address, as a.b.c.d.")];
  return errorIf(range !== undefined && !contains(range, address), [key], text, "Give an address in addressSpace.");
}

/** An endpoint registers in any zone without complaint, and its name then resolves to the closed public address. */
export function existingZoneErrors(
  zones: ExistingDnsZones,
  { name, location }: Pick<NetworkArgs, "name" | "location">,
): ValidationError[] {
  return Object.values(DnsZone).flatMap((kind) => {
    const id = zones[kind];
    const domain = typeof id === "string" ? parseId(id, "a private DNS zone")?.name.toLowerCase() : undefined;
    if (domain === undefined || typeof location !== "string") return idErrors([kind], id, "a private DNS zone");
    // AKS takes the region's zone, or one below it.
    const isApiServer = kind === DnsZone.Kubernetes;
    const wanted = zoneDomain(kind, name, location).slice(isApiServer ? name.length + 1 : 0);
    const fits = domain === wanted || (isApiServer && domain.endsWith(`.${wanted}`));
    return errorIf(!fits, [kind], id, `Give the zone ${wanted}.`);
  });
}
