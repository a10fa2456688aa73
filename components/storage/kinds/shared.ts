// Helpers for the definitions of several kinds.
import { errorIf, rangeErrors, type ValidationError } from "../../validation/errors";
import type { ShareArgs } from "../args";
import type { ConnectionArgs, NetworkSupport, ShareMonitoring } from "./definition";

export const NOT_MONITORED: ShareMonitoring = { alerts: {}, logs: {} };

/** An existing server needs nothing from the network, because its owner provides the route. */
export const ALREADY_CONNECTED: NetworkSupport = {
  subnet: undefined,
  dnsZone: undefined,
  requiredArgs: [],
  connect: () => ({}),
};

/** Reads one of the kind's `requiredArgs`, which validation has found to be set. */
export function requiredArg<Key extends keyof ConnectionArgs>(
  args: ConnectionArgs,
  key: Key,
): NonNullable<ConnectionArgs[Key]> {
  const value = args[key];
  if (value === undefined) throw new Error(`"${key}" is missing from the requiredArgs of a kind of share.`);
  return value;
}

export function tierErrors({ tier }: ShareArgs, tiers: readonly string[]): ValidationError[] {
  const message = `This kind of share has no such tier. Choose from: ${tiers.join(", ")}.`;
  return errorIf(tier !== undefined && !tiers.includes(tier), ["tier"], tier, message);
}

export function shareZoneErrors({ zone }: ShareArgs): ValidationError[] {
  return rangeErrors(["zone"], zone, { min: 1, max: 3 }, "for the availability zone");
}
