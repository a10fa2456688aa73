// A review as a document that any format can write. No text in it is escaped yet.

/** What a block is worth to a reviewer. A report that must be shortened loses the lowest first. */
export enum Importance {
  Derived,
  Capacity,
  Advisory,
  Waiver,
  Edit,
  Blocking,
}

export interface Entry {
  readonly text: string;
  /** Whether a reader who skims should see it. */
  readonly isHeadline?: boolean;
  readonly details?: readonly Block[];
}

export interface List {
  readonly kind: "list";
  readonly importance: Importance;
  readonly entries: readonly Entry[];
}

/** Short items that are written on one line. */
export interface Series {
  readonly kind: "series";
  readonly importance: Importance;
  readonly items: readonly string[];
}

export interface Table {
  readonly kind: "table";
  readonly importance: Importance;
  readonly head: readonly string[];
  /** The first columns hold words and go to the left; the others hold figures. */
  readonly wordColumns: number;
  readonly rows: readonly (readonly string[])[];
}

export interface Code {
  readonly kind: "code";
  readonly importance: Importance;
  readonly language: "diff" | "json" | "mermaid";
  readonly lines: readonly string[];
}

/** Blocks that a reader opens on demand, in a format that can fold them. The summary never holds a user's text. */
export interface Fold {
  readonly kind: "fold";
  readonly summary: string;
  readonly blocks: readonly Block[];
  /** What a format that cannot fold shows instead, if not the blocks themselves. */
  readonly outline?: readonly Block[];
}

export interface Prose {
  readonly kind: "heading" | "paragraph";
  readonly text: string;
}

export type Block = Prose | List | Series | Table | Code | Fold;

export function paragraphs(...texts: (string | undefined)[]): Block[] {
  return texts.flatMap((text) => (text ? [{ kind: "paragraph", text }] : []));
}

/** Like the builders below, it gives no block if there is no content, so that callers can spread it. */
export function list(importance: Importance, entries: readonly Entry[]): Block[] {
  return entries.length === 0 ? [] : [{ kind: "list", importance, entries }];
}

export function series(importance: Importance, items: readonly string[]): Block[] {
  return items.length === 0 ? [] : [{ kind: "series", importance, items }];
}

export function code(importance: Importance, language: Code["language"], lines: readonly string[]): Block[] {
  return lines.length === 0 ? [] : [{ kind: "code", importance, language, lines }];
}

export function fold(summary: string, blocks: readonly Block[], outline?: readonly Block[]): Block[] {
  return blocks.length === 0 ? [] : [{ kind: "fold", summary, blocks, outline }];
}

export function section(title: string, blocks: readonly Block[]): Block[] {
  return blocks.length === 0 ? [] : [{ kind: "heading", text: title }, ...blocks];
}
