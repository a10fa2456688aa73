import { hasZones, regionName, REGIONS, zonesOf } from "../../catalog/regions";
import { sortedEntries } from "../../util/collections";
import { errorIf, invalid, type ValidationError } from "../../validation/errors";
import { suggest } from "../../validation/suggest";
import { zoneErrors } from "../../validation/zones";
import type { SlurmPlatformArgs } from "../args";

/** Checks what the platform as a whole asks of Azure: its region, zones and resource group. */
export function azureErrors(args: SlurmPlatformArgs): ValidationError[] {
  const { resourceGroupName: group } = args;
  const isBadGroup = group !== undefined && !/^[\w.-]{0,39}[\w-]$/.test(group);
  const groupRule =
    "Use at most 40 letters, digits, dots, hyphens and underscores: the AKS node resource group is named after it.";
  return [
    ...locationErrors(args),
    ...zoneErrors(args.zones ?? []),
    ...zonelessRegionErrors(args),
    ...errorIf(isBadGroup, ["resourceGroupName"], group, groupRule),
  ];
}

function locationErrors({ location, zones }: SlurmPlatformArgs): ValidationError[] {
  const refuse = (message: string): ValidationError[] => [invalid(["location"], location, message)];
  if (location === undefined)
    return refuse("The region is missing. Set azure-native:location, for example to westus3.");
  const region = regionName(location);
  if (zonesOf(region) || (zones && /^[a-z]+\d?$/.test(region))) return [];
  return refuse(
    `This is not a known region. ${suggest(region, REGIONS)} ` +
      "For a new region, set zones to its availability zones, or to [].",
  );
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
