import { SECRET_MASK } from "../../../components/util/text";

/** Shows of a change or an edit only whether something was added, removed or altered. */
export function withMaskedValues<T extends { old: unknown; new: unknown }>(change: T): T {
  return { ...change, old: change.old === null ? null : SECRET_MASK, new: change.new === null ? null : SECRET_MASK };
}
