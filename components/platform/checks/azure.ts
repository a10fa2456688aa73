import { hasZones, regionName } from "../../catalog/regions";
import { sortedEntries } from "../../util/collections";
import { errorIf, type ValidationError } from "../../validation/errors";
import { zoneErrors } from "../../validation/zones";
import type { SlurmPlatformArgs } from "../args";
import { regionErrors } from "./region";

/** Checks what the platform as a whole asks of Azure: its region, zones and resource group. */
export function azureErrors(args: SlurmPlatformArgs): ValidationError[] {
  const { resourceGroupName: group } = args;
  const isBadGroup = group !== undefined && !/^[\w.-]{0,39}[\w-]$/.test(group);
  const groupRule =
    "Use at most 40 letters, digits, dots, hyphens and underscores: the AKS node resource group is named after it.";
  return [
    ...regionErrors(args),
    ...zoneErrors(args.zones ?? []),
    ...zonelessRegionErrors(args),
    ...errorIf(isBadGroup, ["resourceGroupName"], group, groupRule),
  ];
}

function zonelessRegionErrors(args: SlurmPlatformArgs): ValidationError[] {
  const { location = "", zones = [], storage, backupStorage, accounting, analytics } = args;
  // Declared zones outrank the catalog, which may be older than they are.
  if (zones.length > 0 || hasZones(regionName(location)) !== false) return [];
  const message =
    "This needs availability zones, and the region has none. Choose LRS, or set zones if it has gained some.";
  const noZones = "The region has no availability zones. Remove this, or set zones if it has gained some.";
  return [
    ...sortedEntries(args.nodeSets).flatMap(([key, set]) =>
      errorIf(Boolean(set.zones?.length), ["nodeSets", key, "zones"], set.zones, noZones),
    ),
    ...sortedEntries(args.shares).flatMap(([key, { zone }]) =>
      errorIf(zone !== undefined, ["shares", key, "zone"], zone, noZones),
    ),
    ...sortedEntries({ storage, backupStorage }).flatMap(([key, account]) =>
      errorIf(account?.redundancy?.endsWith("ZRS") ?? false, [key, "redundancy"], account?.redundancy, message),
    ),
    ...sortedEntries({ accounting, analytics }).flatMap(([key, database]) => {
      const sku = database?.storage?.sku;
      return errorIf(sku?.endsWith("ZRS") ?? false, [key, "storage", "sku"], sku, message);
    }),
  ];
}
