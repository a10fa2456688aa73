import { kindOfType } from "./kinds";
import type { Rule } from "./rule";

/** Why a rule could never report anything. A JavaScript pack has no compiler to say so. */
export function mistakeIn(rule: Rule): string | undefined {
  const { kinds, check, checkAmong } = rule as { kinds?: unknown; check?: unknown; checkAmong?: unknown };
  if (typeof (check ?? checkAmong) !== "function") return "It needs a `check` or a `checkAmong` function.";
  if (!Array.isArray(kinds) || kinds.length === 0) return "Its `kinds` must list at least one kind.";
  if (kinds.some((kind) => typeof kind !== "string")) {
    return "One of its `kinds` is not a string. Check the spelling of each member of `Kind`.";
  }
  for (const kind of rule.kinds) {
    if (/^(azure-native|kubernetes):/.test(kind)) {
      return `Its kind "${kind}" is a type token, which matches nothing. Write "${kindOfType(kind)}".`;
    }
    if (/^\w+$/.test(kind)) {
      return `Its kind "${kind}" has no group. Use a member of \`Kind\`, or a name such as "apps/Deployment".`;
    }
  }
  return undefined;
}
