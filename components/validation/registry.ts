import type { Path } from "../util/paths";
import { errorIf, type ValidationError } from "./errors";

export function registryErrors(registry: string | undefined, path: Path = ["registry"]): ValidationError[] {
  const isWrong = registry !== undefined && !/^[a-z\d-]+(\.[a-z\d-]+)+(:\d+)?(\/[a-z\d][a-z\d._-]*)*$/.test(registry);
  return errorIf(
    isWrong,
    path,
    registry,
    "Give a full host name, and a path if need be: in lower case, without https://.",
  );
}
