// Whether the network can hold and reach the shares' servers.
import { DEFAULT_RANGES, planAddresses } from "../../catalog/addresses";
import { STORAGE_SUBNETS } from "../../catalog/storage-subnets";
import { subnetsFor } from "../../storage";
import { cidr, contains, isPrivate, isPublic, parseCidr } from "../../util/cidr";
import { sortedEntries } from "../../util/collections";
import { errorIf, type ValidationError } from "../../validation/errors";
import type { Warning } from "../../validation/warnings";
import type { PlatformSettings } from "../settings";

/** For a new network. The address space and the shares must be valid. */
export function storageSubnetErrors({ network, shares }: PlatformSettings): ValidationError[] {
  const { addressSpace = DEFAULT_RANGES.addressSpace } = network;
  const plan = planAddresses(addressSpace);
  return subnetsFor(shares).flatMap(({ key, addresses }) => {
    const { size } = cidr(plan[key]);
    const message =
      `${STORAGE_SUBNETS[key].service} needs ${addresses} addresses, and its subnet in this range has ${size}. ` +
      "Use a wider range.";
    return errorIf(addresses > size, ["network", "addressSpace"], addressSpace, message);
  });
}

export function serverRouteWarnings(settings: PlatformSettings): Warning[] {
  return sortedEntries(settings.shares).flatMap(([name, { server }]) => {
    const message = server === undefined ? undefined : unreachableReason(server, settings);
    return message === undefined ? [] : [{ rule: "no-route-to-server", path: ["shares", name, "server"], message }];
  });
}

/** Assumes the best of a host name, an existing network, and a peering that does not list its address spaces. */
function unreachableReason(server: string, { network, kubernetes, existing }: PlatformSettings): string | undefined {
  const address = parseCidr(server);
  if (!address || isPublic(address)) return undefined;
  const isIn = (range: string): boolean => contains(cidr(range), address);
  const consequence = "so the login and worker pods would wait forever for this mount";
  if (!isPrivate(address)) return `No other machine can have this address, ${consequence}. Use the server's own.`;
  if ([kubernetes.podCidr, kubernetes.serviceCidr].some(isIn)) {
    return `Kubernetes uses this address itself, ${consequence}. Move kubernetes.podCidr or serviceCidr.`;
  }
  const isRouted =
    existing.subnets !== undefined ||
    isIn(network.addressSpace ?? DEFAULT_RANGES.addressSpace) ||
    Object.values(network.peerings ?? {}).some(({ addressSpaces }) => addressSpaces?.some(isIn) ?? true);
  return isRouted
    ? undefined
    : `Neither the network nor a peered one has this address, ${consequence}. Add its network to network.peerings.`;
}
