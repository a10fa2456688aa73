import { ADDRESS_SPACE_PREFIX, DEFAULT_RANGES } from "../../catalog/addresses";
import { BASTION } from "../../catalog/bastion";
import { NAME_LIMITS } from "../../catalog/names";
import { isPrivate, parseCidr } from "../../util/cidr";
import { repeats, sortedEntries } from "../../util/collections";
import { prefixPaths, type Path } from "../../util/paths";
import { cidrErrors, clusterRangeErrors, overlapErrors } from "../../validation/addresses";
import { idErrors } from "../../validation/azure-ids";
import { countErrors, errorIf, invalid, type ValidationError } from "../../validation/errors";
import { nameErrors } from "../../validation/names";
import type { NetworkArgs, NetworkSettings, PeeringArgs } from "./args";

const MAX_PEERINGS = 50;
const MAX_NFS_CLIENTS = 200;

export function networkErrors(
  settings: NetworkSettings & Pick<NetworkArgs, "sshClients" | "serverClients">,
): ValidationError[] {
  const { addressSpace = DEFAULT_RANGES.addressSpace, nfsClients = [] } = settings;
  const peerings = sortedEntries(settings.peerings);
  return [
    ...clusterRangeErrors(["addressSpace"], addressSpace, ADDRESS_SPACE_PREFIX),
    ...countErrors(["peerings"], peerings.length, MAX_PEERINGS, "reach further networks through a hub"),
    ...peerings.flatMap(([name, peering]) => prefixPaths(["peerings", name], peeringErrors(name, peering))),
    ...repeats(peerings, ([, { vnetId }]) => vnetId.toLowerCase()).map(([[name, { vnetId }], [first]]) =>
      invalid(["peerings", name, "vnetId"], vnetId, `The peering "${first}" has this network too. Remove one.`),
    ),
    ...peerings
      .filter(([, { useRemoteGateways }]) => useRemoteGateways)
      .slice(1)
      .map(([name]) =>
        invalid(
          ["peerings", name, "useRemoteGateways"],
          true,
          "Azure allows this on one peering only. Keep it on one.",
        ),
      ),
    ...peeredRanges(settings).flatMap((range) =>
      overlapErrors([{ path: ["addressSpace"], text: addressSpace }, range]),
    ),
    ...countErrors(["nfsClients"], nfsClients.length, MAX_NFS_CLIENTS, "merge them into wider ranges"),
    ...nfsClients.flatMap((text, index) => nfsClientErrors(["nfsClients", index], text)),
    ...(settings.sshClients ?? []).flatMap((text, index) => cidrErrors(["sshClients", index], text)),
    ...(settings.serverClients ?? []).flatMap((text, index) => cidrErrors(["serverClients", index], text)),
    ...(settings.bastion ? bastionErrors(addressSpace) : []),
  ];
}

/** Its subnet is a sixteenth of the space. */
function bastionErrors(addressSpace: string): ValidationError[] {
  const longest = BASTION.maxPrefixLength - 4;
  const isTooSmall = (parseCidr(addressSpace)?.prefixLength ?? 0) > longest;
  return errorIf(isTooSmall, ["bastion"], true, `Bastion needs an addressSpace of /${longest} or more.`);
}

/** The ranges that are said to lie behind the peerings. */
export function peeredRanges({ peerings }: NetworkSettings): { path: Path; text: string }[] {
  return sortedEntries(peerings).flatMap(([name, { addressSpaces = [] }]) =>
    addressSpaces.map((text, index) => ({ path: ["peerings", name, "addressSpaces", index], text })),
  );
}

function peeringErrors(name: string, { vnetId, addressSpaces = [] }: PeeringArgs): ValidationError[] {
  return [
    ...nameErrors([], name, NAME_LIMITS.peering),
    ...idErrors(["vnetId"], vnetId, "a virtual network"),
    ...addressSpaces.flatMap((text, index) => cidrErrors(["addressSpaces", index], text)),
  ];
}

function nfsClientErrors(path: Path, text: string): ValidationError[] {
  const range = parseCidr(text);
  if (!range) return cidrErrors(path, text);
  return errorIf(!isPrivate(range), path, text, "The shares have only a private address. Give a private range.");
}
