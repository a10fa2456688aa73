import { ID_KINDS, parseId, type IdKind } from "../catalog/azure-ids";
import type { Path } from "../util/paths";
import { errorIf, type ValidationError } from "./errors";

/** Passes over an id that is another resource's output, and so not known yet. */
export function idErrors(path: Path, id: unknown, kind: IdKind): ValidationError[] {
  const message = `This is not the id of ${kind}. Give what \`az ${ID_KINDS[kind][1]} show --query id\` prints.`;
  return errorIf(typeof id === "string" && !parseId(id, kind), path, id, message);
}
