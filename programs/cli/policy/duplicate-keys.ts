import { isMap, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import { repeats } from "../../../components/util/collections";
import type { Path } from "../../../components/util/paths";
import { invalid, type ValidationError } from "../../../components/validation/errors";

/** Finds the keys that valid JSON repeats within a map, of which `JSON.parse` and Pulumi silently keep the last. */
export function duplicateKeyErrors(json: string): ValidationError[] {
  const lineCounter = new LineCounter();
  const errorsIn = (node: unknown, path: Path): ValidationError[] => {
    if (isSeq(node)) return node.items.flatMap((item, index) => errorsIn(item, [...path, index]));
    if (!isMap(node)) return [];
    const entries = node.items.flatMap(({ key, value }) =>
      isScalar(key) ? [{ key: String(key.value), line: lineCounter.linePos(key.range?.[0] ?? 0).line, value }] : [],
    );
    return [
      ...repeats(entries, ({ key }) => key).map(([repeat, first]) =>
        invalid([...path, repeat.key], undefined, duplicateMessage(first.line, repeat.line)),
      ),
      ...entries.flatMap(({ key, value }) => errorsIn(value, [...path, key])),
    ];
  };
  // JSON is YAML, and this parser keeps every key with its position.
  return errorsIn(parseDocument(json, { lineCounter, uniqueKeys: false }).contents, []);
}

function duplicateMessage(firstLine: number, secondLine: number): string {
  const where = firstLine === secondLine ? `line ${firstLine}` : `lines ${firstLine} and ${secondLine}`;
  return `This is a duplicate key, on ${where}, and only the last would count. Merge the two, or remove one.`;
}
