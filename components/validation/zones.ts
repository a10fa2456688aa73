import { ALL_ZONES } from "../catalog/regions";
import { errorIf, type ValidationError } from "./errors";

export function zoneErrors(zones: readonly number[]): ValidationError[] {
  const choices = `Choose from: ${ALL_ZONES.join(", ")}.`;
  return zones.flatMap((zone, index) => errorIf(!ALL_ZONES.includes(zone), ["zones", index], zone, choices));
}
