import { hasZones, regionName, REGIONS, zonesOf } from "../../catalog/regions";
import { editsBetween, isAnagram } from "../../util/spelling";
import { invalid, type ValidationError } from "../../validation/errors";
import { suggest } from "../../validation/suggest";
import { warningIf, type Warning } from "../../validation/warnings";
import type { SlurmPlatformArgs } from "../args";

/** A stack that declares its zones may use a region that is newer than the catalog, but not a misspelled one. */
export function regionErrors({ location, zones }: SlurmPlatformArgs): ValidationError[] {
  const refuse = (message: string): ValidationError[] => [invalid(["location"], location, message)];
  if (location === undefined) {
    return refuse("The region is missing. Set azure-native:location, for example to westus3.");
  }
  const region = regionName(location);
  if (zonesOf(region)) return [];
  const meant = misspelledRegion(region);
  if (meant !== undefined) return refuse(`This is not a known region. Did you mean "${meant}"?`);
  if (zones && /^[a-z]+\d?$/.test(region)) return [];
  return refuse(
    `This is not a known region. ${suggest(region, REGIONS)} ` +
      "For a new region, set zones to its availability zones, or to [].",
  );
}

/**
 * The listed region that is one edit away, or has the same words in another order, such as `uswest2`. Two edits are too
 * many: they turn `canadaeast` into `canadawest`, which Azure may open, as it may open another `eastus<number>`.
 */
function misspelledRegion(region: string): string | undefined {
  const isSibling = (listed: string): boolean => region.replace(/[2-9]$/, "") === listed.replace(/\d$/, "");
  if (REGIONS.some(isSibling)) return undefined;
  const unnumbered = region.replace(/1$/, "");
  return (
    REGIONS.find((listed) => isAnagram(unnumbered, listed)) ??
    REGIONS.find((listed) => listed.at(-1) === region.at(-1) && editsBetween(region, listed) === 1) ??
    REGIONS.find((listed) => editsBetween(region, listed) === 1)
  );
}

export function regionWarnings({ location = "", zones = [] }: SlurmPlatformArgs): Warning[] {
  const isZonal = hasZones(regionName(location));
  const unknown =
    "This region is not in the catalog, so neither its name nor its zones were checked. " +
    "Compare it with what `az account list-locations` prints.";
  const zoneless =
    "The catalog lists this region without availability zones, and Azure refuses zones in such a region. " +
    "Remove this, unless `az account list-locations` shows that it has gained them.";
  return [
    ...warningIf(isZonal === undefined, "unknown-region", ["location"], unknown),
    ...warningIf(isZonal === false && zones.length > 0, "region-without-zones", ["zones"], zoneless),
  ];
}
