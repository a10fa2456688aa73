import type { Path } from "../util/paths";

/** A setting that is valid, but probably not what was meant. */
export interface Warning {
  /** A stable id, such as `unreachable-api-server`. */
  rule: string;
  path: Path;
  message: string;
}

/** A list of one warning or none, for spreading into a longer list. */
export function warningIf(applies: boolean, rule: string, path: Path, message: string): Warning[] {
  return applies ? [{ rule, path, message }] : [];
}
