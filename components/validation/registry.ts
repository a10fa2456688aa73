import { isHostAndPort } from "../catalog/names";
import { redactUrl } from "../util/credentials";
import type { Path } from "../util/paths";
import { errorIf, type ValidationError } from "./errors";

export function registryErrors(registry: string | undefined, path: Path = ["registry"]): ValidationError[] {
  const [, host = ""] = /^([a-z\d-]+\.[a-z\d.:-]+)(\/[a-z\d][a-z\d._-]*)*$/.exec(registry ?? "") ?? [];
  const isWrong = registry !== undefined && !isHostAndPort(host);
  return errorIf(
    isWrong,
    path,
    registry && redactUrl(registry),
    "Expected a lower-case registry host and an optional path, without https://, such as team.azurecr.io/mirror.",
  );
}
