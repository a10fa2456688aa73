export type Impact = "safe" | "interrupts" | "loses-data" | "refused";

/** What a change comes to, and what to do about it. */
export interface Consequence {
  readonly impact: Impact;
  readonly reason: string;
  readonly fix: string;
}

/** Tells apart the changes of one field, such as growing from shrinking. */
export type Condition = (old: unknown, next: unknown) => boolean;

/** What changing some fields does to a resource that stays. */
export interface FieldChange extends Consequence {
  /** Dotted input paths, in which `*` is any one step. A path covers all that is under it. */
  readonly paths: readonly string[];
  readonly when?: Condition;
}

export interface Lifecycle {
  /** The input paths whose change deletes the resource and makes it anew. */
  readonly replaceOnChanges?: readonly string[];
  /** What deleting or replacing it comes to. Default: nothing that matters. */
  readonly loss?: Consequence;
  /** The first entry that matches decides. A field that none matches changes in place, and safely. */
  readonly fields?: readonly FieldChange[];
}
