// What the shares need of the network.
import { DEFAULT_RANGES, planAddresses } from "../../catalog/addresses";
import { lustreAddresses } from "../../catalog/file-systems";
import { ShareKind } from "../../storage/args";
import { kindOf, shareSizeGiB, sharesOfKind } from "../../storage/shares";
import { cidr, contains, isPrivate, parseCidr } from "../../util/cidr";
import { sortedEntries, sum } from "../../util/collections";
import { errorIf, type ValidationError } from "../../validation/errors";
import type { Warning } from "../../validation/warnings";
import type { PlatformSettings } from "../settings";

export function lustreSubnetErrors({ network, shares }: PlatformSettings): ValidationError[] {
  const { addressSpace = DEFAULT_RANGES.addressSpace } = network;
  const sizes = Object.values(sharesOfKind(shares, ShareKind.Lustre)).map((share) => shareSizeGiB(share) / 1024);
  const [needed, { size }] = [sum(sizes.map(lustreAddresses)), cidr(planAddresses(addressSpace).lustre)];
  const message = `Lustre needs ${needed} addresses, and its eighth of this range has ${size}. Give a wider range.`;
  return errorIf(needed > size, ["network", "addressSpace"], addressSpace, message);
}

export function mountWarnings(settings: PlatformSettings): Warning[] {
  return sortedEntries(settings.shares).flatMap(([name, share]) => {
    const noRoute = share.server === undefined ? undefined : whyNoRoute(share.server, settings);
    const isExposed = settings.encryptNfs && kindOf(share) !== ShareKind.Files;
    const unencrypted = `encryptNfs covers only Azure Files, so this ${kindOf(share)} share travels unencrypted.`;
    const isClosed = kindOf(share) === ShareKind.Blob && share.readOnly;
    const closed =
      "Only root can read a new Blob share, and a read-only mount cannot change that. Mount it writable on a VM, and run chmod 755 on it.";
    return [
      ...(isClosed ? [{ rule: "closed-blob-share", path: ["shares", name, "readOnly"], message: closed }] : []),
      ...(noRoute ? [{ rule: "no-route-to-server", path: ["shares", name, "server"], message: noRoute }] : []),
      ...(isExposed ? [{ rule: "unencrypted-mount", path: ["shares", name], message: unencrypted }] : []),
    ];
  });
}

/** Nothing is said of a host name, or where it is not known what a peering or an existing network reaches. */
function whyNoRoute(server: string, { network, kubernetes, existing }: PlatformSettings): string | undefined {
  const address = parseCidr(server);
  if (!address || !isPrivate(address)) return undefined;
  const isIn = (range: string): boolean => contains(cidr(range), address);
  const stuck = "so login and the workers would wait for ever for this mount";
  if ([kubernetes.podCidr, kubernetes.serviceCidr].some(isIn)) {
    return `Kubernetes uses this address itself, ${stuck}. Move kubernetes.podCidr or serviceCidr.`;
  }
  const isRouted =
    existing.subnets !== undefined ||
    isIn(network.addressSpace ?? DEFAULT_RANGES.addressSpace) ||
    Object.values(network.peerings ?? {}).some(({ addressSpaces }) => addressSpaces?.some(isIn) ?? true);
  return isRouted
    ? undefined
    : `Neither the network nor a peered one has this address, ${stuck}. Add its network to network.peerings.`;
}
