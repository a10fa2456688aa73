// Changes of the resource options that Pulumi keeps in its state. They touch nothing now, but decide what can later.
import { replaceOnChangesOf } from "../../../components/catalog/resource-types";
import { safe, unclassified } from "../../../components/catalog/resource-types/consequences";
import { asChange, cause, type Change } from "./change";
import type { Pair } from "./pairs";
import { overlap, parsePropertyPath } from "./property-paths";

const SWITCHES = [
  {
    option: "protect",
    on: safe("The resource becomes protected, so an update that would delete or replace it fails."),
    off: safe("The resource loses its protection, so an update can delete or replace it."),
  },
  {
    option: "retainOnDelete",
    on: safe("Pulumi will leave the resource in place when an update removes it."),
    off: safe("Pulumi will delete the resource when an update removes it."),
  },
] as const;

const APPLIES_IGNORED_EDITS = unclassified(
  "A field whose change replaces the resource is no longer ignored. If it was edited meanwhile, that now takes effect.",
);

export function optionChanges(pair: Pair): Change[] {
  const { old, next } = pair;
  const switched = SWITCHES.flatMap(({ option, on, off }) => {
    const isOn = next[option];
    // A saved plan may leave out an option that is off.
    if (!old[option] === !isOn) return [];
    return asChange(next, "update", cause(`${option} option`, !isOn, isOn), isOn ? on : off);
  });
  if (!stopsIgnoringFixedField(pair)) return switched;
  const difference = cause("ignoreChanges option", old.ignoreChanges, next.ignoreChanges);
  return [...switched, asChange(next, "update", difference, APPLIES_IGNORED_EDITS)];
}

/** The state then holds the value with which the resource was created, and neither plan knows that value. */
function stopsIgnoringFixedField({ old, next }: Pair): boolean {
  const fixed = [...replaceOnChangesOf(next.type), ...(next.replaceOnChanges ?? [])].map(parsePropertyPath);
  const stillIgnored = next.ignoreChanges.map(parsePropertyPath);
  return old.ignoreChanges
    .map(parsePropertyPath)
    .filter((path) => !stillIgnored.some((other) => other.length <= path.length && overlap(other, path)))
    .some((path) => fixed.some((other) => overlap(other, path)));
}
