import type { WarningId } from "../catalog/warnings";
import type { Path } from "../util/paths";

/** A setting that is valid, but probably not what was meant. */
export interface Warning {
  /** Its row in the catalog of warnings, such as `unreachable-api-server`. */
  rule: WarningId;
  path: Path;
  message: string;
}

/** A list of one warning or none, for spreading into a longer list. */
export function warningIf(applies: boolean, rule: WarningId, path: Path, message: string): Warning[] {
  return applies ? [{ rule, path, message }] : [];
}
