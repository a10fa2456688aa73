// The changes of inputs that replace nothing.
import { fieldChangesOf, replaceOnChangesOf, type Consequence } from "../../../components/catalog/resource-types";
import { unclassified } from "../../../components/catalog/resource-types/consequences";
import { asChange, type Change, type Comparable } from "./change";
import { causesReplacement, classifyUpdate } from "./classify";
import { CHANGES_UNSEEN_CHILDREN } from "./components";
import { differences, type Difference } from "./differences";
import type { Pair } from "./pairs";
import { overlap, parsePropertyPath } from "./property-paths";
import type { Plans } from "./resources";
import { isUnreadable } from "../unknowns";

const UNREADABLE = unclassified(
  "What this change does depends on a value that cannot be read offline, because it is secret or comes from elsewhere.",
);

export function updates(pair: Pair, plans: Plans): Change[] {
  return differences(pair.old.inputs, pair.next.inputs).map((difference) =>
    asChange(pair.next, "update", difference, consequenceOf(pair, difference, plans)),
  );
}

/** A harmless replacement, such as that of a backup schedule, must not hide a shorter retention that comes with it. */
export function updatesDespiteReplacement({ old, next }: Pair, causes: readonly Change[], plans: Plans): Change[] {
  if (!next.custom || causes.some(({ impact }) => impact === "loses-data")) return [];
  return differences(old.inputs, next.inputs)
    .filter((difference) => !causesReplacement(next, difference))
    .map((difference) => asChange(next, "update", difference, classifyUpdate(next, difference, old, plans)))
    .filter(({ impact }) => impact === "loses-data");
}

function consequenceOf({ old, next }: Pair, difference: Difference, plans: Plans): Consequence {
  if (!next.custom) return CHANGES_UNSEEN_CHILDREN;
  const listed = classifyUpdate(next, difference, old, plans);
  const isGuess = [difference.old, difference.next].some(isUnreadable) && valueMatters(next, difference);
  return isGuess && listed.impact === "safe" ? UNREADABLE : listed;
}

/** Whether some value of a field, or of a field within it, is not safe. */
function valueMatters({ type }: Comparable, { path }: Difference): boolean {
  const unsafe = fieldChangesOf(type).filter(({ impact }) => impact !== "safe");
  const patterns = [...replaceOnChangesOf(type), ...unsafe.flatMap(({ paths }) => paths)];
  return patterns.some((pattern) => overlap(parsePropertyPath(pattern), path));
}
