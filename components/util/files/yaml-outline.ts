import type { State } from "js-yaml";
import { isRecord } from "../collections";
import type { Path } from "../paths";

const MERGE_TAG = "tag:yaml.org,2002:merge";

/** A parsed value, and how it was written. */
export interface Node {
  readonly value: unknown;
  readonly line: number;
  /** The offset just past it in the document. */
  readonly end: number;
  readonly isMergeKey: boolean;
  /** A map's entries in the order written, repeated keys included. */
  readonly pairs: readonly Pair[];
  readonly items: readonly Node[];
}

export interface Pair {
  readonly key: Node;
  readonly content?: Node;
}

/** js-yaml's type declarations leave the tag out. */
type ParserState = State & { readonly tag?: string | null };

const COLON_AHEAD = /(?:\s|#.*\n)*:/y;

/** Builds a tree of nodes from js-yaml's events, because its result alone has no lines and no repeated keys. */
export class Outline {
  readonly documents: Node[] = [];
  private readonly unfinished: { line: number; children: Node[] }[] = [];

  constructor(private readonly firstLine: number) {}

  open({ line }: ParserState): void {
    this.unfinished.push({ line: this.firstLine + line, children: [] });
  }

  close(state: ParserState): Node {
    const { line = this.firstLine, children = [] } = this.unfinished.pop() ?? {};
    const value: unknown = state.result;
    // The parser first tries to read a value as the key of a map, and so may announce it twice.
    const same = children.find((child) => child.value === value);
    const node = same ?? {
      value,
      line,
      end: state.position,
      isMergeKey: state.tag === MERGE_TAG,
      pairs: isRecord(value) ? pairsOf(children, state.input) : [],
      items: Array.isArray(value) ? children : [],
    };
    (this.unfinished.at(-1)?.children ?? this.documents).push(node);
    return node;
  }
}

function pairsOf(children: readonly Node[], text: string): Pair[] {
  const pairs: Pair[] = [];
  const remaining = children.values();
  for (const key of remaining) {
    COLON_AHEAD.lastIndex = key.end;
    pairs.push({ key, content: COLON_AHEAD.test(text) ? remaining.next().value : undefined });
  }
  return pairs;
}

/** The key or item at one step below a node, with its content. */
function stepInto({ value, pairs, items }: Node, step: string | number): Pair | undefined {
  if (!Array.isArray(value)) return pairs.findLast(({ key }) => String(key.value) === step);
  // The parser does not announce an empty item, so the later ones are found by their value.
  const wanted: unknown = value[Number(step)];
  const item = items.length === value.length ? items[Number(step)] : items.find((other) => other.value === wanted);
  return item && { key: item, content: item };
}

/** The node at a path, unless it is absent or came from an alias. */
export function nodeAt(root: Node, path: Path): Node | undefined {
  return path.reduce<Node | undefined>((node, step) => node && stepInto(node, step)?.content, root);
}

/** The line of a field, or of its nearest ancestor if the field is absent. */
export function lineAt(root: Node, path: Path): number {
  let line = root.line;
  let node: Node | undefined = root;
  for (const step of path) {
    const pair: Pair | undefined = node && stepInto(node, step);
    line = pair?.key.line ?? line;
    node = pair?.content;
  }
  return line;
}
