import { ID_KINDS, parseId, type IdKind } from "../catalog/azure-ids";
import type { Path } from "../util/paths";
import { errorIf, type ValidationError } from "./errors";

/** Checks an Azure resource id. An Output is skipped, because its value is not known yet. */
export function idErrors(path: Path, id: unknown, kind: IdKind): ValidationError[] {
  const message = `This is not the resource id of ${kind}. Use what \`az ${ID_KINDS[kind][1]} show --query id\` prints.`;
  return errorIf(typeof id === "string" && !parseId(id, kind), path, id, message);
}
