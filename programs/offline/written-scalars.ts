import { isMap, isScalar, isSeq, type Document, type LineCounter, type Scalar } from "yaml";
import type { Path } from "../../components/util/paths";

/** A key or a value of a YAML file, both as it was written and as Pulumi reads it. */
export interface WrittenScalar {
  /** For a key, this ends with the key. */
  readonly path: Path;
  readonly line: number;
  readonly role: "value" | "key" | "key without a colon";
  readonly style: Scalar["type"];
  readonly tag: string | undefined;
  /** With its quotes, or with the `|` or `>` that starts it. */
  readonly source: string;
  /** The rest of the line on which it ends. */
  readonly trailer: string;
  readonly value: unknown;
}

/** Lists an anchored scalar once, where it is defined. The document's depth must have been checked. */
export function writtenScalars(document: Document, text: string, lineCounter: LineCounter): WrittenScalar[] {
  const describe = ({ range, type, tag, value }: Scalar, path: Path, role: WrittenScalar["role"]): WrittenScalar => {
    const [start = 0, end = 0] = range ?? [];
    const trailer = text.slice(end, lineCounter.lineStarts[lineCounter.linePos(end).line]).trimEnd();
    const { line } = lineCounter.linePos(start);
    return { path, line, role, style: type, tag, source: text.slice(start, end), trailer, value };
  };
  const scalarsIn = (node: unknown, path: Path): WrittenScalar[] => {
    if (isScalar(node)) return [describe(node, path, "value")];
    if (isSeq(node)) return node.items.flatMap((item, index) => scalarsIn(item, [...path, index]));
    if (!isMap(node)) return [];
    return node.items.flatMap(({ key, value }) => {
      if (!isScalar(key)) return [];
      if (key.source === "<<") return (isSeq(value) ? value.items : [value]).flatMap((map) => scalarsIn(map, path));
      const inner = [...path, String(key.value)];
      return [describe(key, inner, value === null ? "key without a colon" : "key"), ...scalarsIn(value, inner)];
    });
  };
  return scalarsIn(document.contents, []);
}
