// The property paths of Pulumi's resource options, such as `rules[*].ports` or `tags["a.b"]`.
import type { Path } from "../../../components/util/paths";
import type { Difference } from "./differences";

const ANY_STEP = "*";

/** A quoted key in brackets, an index or a wildcard in brackets, or a bare key. */
const STEP = /\["(?<quoted>(?:\\"|[^"])*)"\]|\[(?<index>[^\]]*)\]|(?<bare>[^.[]+)/g;

export function parsePropertyPath(text: string): string[] {
  return [...text.matchAll(STEP)].map(({ groups: { quoted, index, bare = "" } = {} }) =>
    quoted === undefined ? (index ?? bare) : quoted.replaceAll('\\"', '"'),
  );
}

/** Whether a difference is at or under one of the paths of an option such as `ignoreChanges`. */
export function isCoveredByOption({ path, position = path }: Difference, option: readonly string[]): boolean {
  return option.map(parsePropertyPath).some((steps) => steps.length <= position.length && overlap(steps, position));
}

/** Whether one of the paths lies inside the other, or both are the same. */
export function overlap(one: Path, other: Path): boolean {
  return one
    .slice(0, other.length)
    .every((step, index) => [step, other[index]].includes(ANY_STEP) || String(step) === String(other[index]));
}
