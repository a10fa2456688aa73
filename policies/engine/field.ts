import { isRecord, own } from "../../components/util/collections";
import type { Path } from "../../components/util/paths";
import { parseQuantity } from "../../components/util/quantities";

/** What Pulumi puts in place of a value that a preview cannot know. */
export const UNKNOWN = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";

const ON = ["true", "yes", "on", "1", "enabled", "enable"];
const OFF = ["false", "no", "off", "0", "disabled", "disable"];

/** Something wrong with one field. */
export interface Violation {
  readonly path: Path;
  /** It never repeats the value, which may be a secret. */
  readonly message: string;
  /** A value that is safe to put there. */
  readonly remedy?: unknown;
}

/**
 * A place in a resource's inputs, which reads whatever stands there without throwing.
 * Every question about an unknown value is answered with false, undefined or NaN, so a rule passes over it and goes on.
 */
export class Field {
  constructor(
    readonly raw: unknown,
    readonly path: Path = [],
  ) {}

  get key(): string {
    return String(this.path.at(-1));
  }

  get isUnknown(): boolean {
    return this.raw === UNKNOWN;
  }

  get isAbsent(): boolean {
    return this.raw === undefined || this.raw === null;
  }

  /** Present, although its value may be unknown. */
  get exists(): boolean {
    return !this.isAbsent;
  }

  get isSet(): boolean {
    return this.exists && !this.isUnknown;
  }

  /** Absent, or an empty text, list or map. */
  get isEmpty(): boolean {
    const { raw } = this;
    if (typeof raw === "object" && raw !== null) return Object.keys(raw).length === 0;
    return this.isAbsent || raw === "";
  }

  /** Whether nothing in it is unknown, so that what it lacks is really missing. */
  get isWhole(): boolean {
    return this.leaves().every((leaf) => !leaf.isUnknown);
  }

  get isOn(): boolean {
    return this.is(...ON);
  }

  get isOff(): boolean {
    return this.is(...OFF);
  }

  /** For a flag that is off by default. */
  get isNotOn(): boolean {
    return this.isNot(...ON);
  }

  /** For a flag that is on by default. */
  get isNotOff(): boolean {
    return this.isNot(...OFF);
  }

  /** The field at a dotted path below this one. */
  at(dotted: string): Field {
    return dotted.split(".").reduce<Field>((field, key) => field.member(key), this);
  }

  /** The field under one key, which may hold dots. */
  member(key: string): Field {
    const inner = isRecord(this.raw) ? own(this.raw, key) : undefined;
    return new Field(this.isUnknown ? UNKNOWN : inner, [...this.path, key]);
  }

  members(): Field[] {
    return isRecord(this.raw) ? Object.keys(this.raw).map((key) => this.member(key)) : [];
  }

  /** A list's entries. Anything else that is present counts as a list of one. */
  items(): Field[] {
    if (Array.isArray(this.raw)) return this.raw.map((item, index) => new Field(item, [...this.path, index]));
    return this.isAbsent ? [] : [this];
  }

  /** This field and all that lie within it. */
  descendants(): Field[] {
    const found: Field[] = [this];
    for (const field of found)
      for (const inner of Array.isArray(field.raw) ? field.items() : field.members()) found.push(inner);
    return found;
  }

  leaves(): Field[] {
    return this.descendants().filter(({ raw }) => typeof raw !== "object");
  }

  text(whenAbsent?: string): string | undefined {
    if (this.isAbsent) return whenAbsent;
    const { raw } = this;
    const isScalar = typeof raw === "string" || typeof raw === "number" || typeof raw === "boolean";
    return isScalar && !this.isUnknown ? String(raw) : undefined;
  }

  /** The known texts of a list. */
  texts(): string[] {
    return this.items().flatMap((item) => item.text() ?? []);
  }

  number(whenAbsent = NaN): number {
    return this.isAbsent ? whenAbsent : Number(this.text());
  }

  /** A Kubernetes quantity in bytes or CPUs. */
  quantity(whenAbsent = NaN): number {
    return this.isAbsent ? whenAbsent : parseQuantity(this.text() ?? "");
  }

  /** Whether it is one of the words, in any letter case. */
  is(...words: string[]): boolean {
    const text = this.text()?.toLowerCase();
    return words.some((word) => word.toLowerCase() === text);
  }

  /** Whether it is known to be none of the words. An absent field is none of them. */
  isNot(...words: string[]): boolean {
    return !this.isUnknown && !this.is(...words);
  }

  matches(pattern: RegExp): boolean {
    const text = this.text();
    return text !== undefined && pattern.test(text);
  }

  /** Whether some text in it matches, or is unknown and so might. */
  mayContain(pattern: RegExp): boolean {
    return this.leaves().some((leaf) => leaf.isUnknown || leaf.matches(pattern));
  }

  violation(message: string, remedy?: unknown): Violation {
    return { path: this.path, message, remedy };
  }
}
