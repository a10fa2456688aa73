import { isRecord, own } from "../../components/util/collections";
import { memoize } from "../../components/util/memoize";
import type { Path } from "../../components/util/paths";
import { parseQuantity } from "../../components/util/quantities";
import { UNKNOWN } from "../../components/util/text";

export { UNKNOWN };

const ON = ["true", "yes", "on", "1", "enabled", "enable"];
const OFF = ["false", "no", "off", "0", "disabled", "disable"];

const keysOf = memoize((dotted) => dotted.split("."));

/** What a rule finds wrong with one field of a resource. */
export interface Violation {
  /** The keys and list indexes that lead to the field. */
  readonly path: Path;
  /** What is wrong. It never repeats the value, which may be a secret. */
  readonly message: string;
  /** The value that remediation sets the field to. It is absent when the field cannot be remediated. */
  readonly remedy?: unknown;
}

/**
 * A field in a resource's inputs, which reads a value of any shape without throwing. Comparing an unknown value gives
 * false, and reading one gives undefined or NaN, so a rule skips the value and continues.
 */
export class Field {
  constructor(
    /** The value as the resource has it, which may be `UNKNOWN` or contain it. */
    readonly raw: unknown,
    /** The keys and list indexes that lead to the field from the resource's inputs. */
    readonly path: Path = [],
  ) {}

  /** The last key or list index of the path. */
  get key(): string {
    return String(this.path.at(-1));
  }

  /** Whether the value will be known only after an update. */
  get isUnknown(): boolean {
    return this.raw === UNKNOWN;
  }

  /** Whether the field is missing or null. */
  get isAbsent(): boolean {
    return this.raw === undefined || this.raw === null;
  }

  /** Whether the field is present, although its value may be unknown. */
  get exists(): boolean {
    return !this.isAbsent;
  }

  /** Whether the field is present and its value is known. */
  get isSet(): boolean {
    return this.exists && !this.isUnknown;
  }

  /** Whether the field is absent, or is an empty string, list or map. */
  get isEmpty(): boolean {
    const { raw } = this;
    if (typeof raw === "object" && raw !== null) return Object.keys(raw).length === 0;
    return this.isAbsent || raw === "";
  }

  /** Whether nothing in the field is unknown, so that whatever it lacks is really missing. */
  get isWhole(): boolean {
    return this.leaves().every((leaf) => !leaf.isUnknown);
  }

  /** Whether the value means true, such as `true`, `yes` or `Enabled`. */
  get isOn(): boolean {
    return this.is(...ON);
  }

  /** Whether the value means false, such as `false`, `no` or `Disabled`. */
  get isOff(): boolean {
    return this.is(...OFF);
  }

  /** Whether a flag that defaults to false is known to be false or absent. */
  get isNotOn(): boolean {
    return this.isNot(...ON);
  }

  /** Whether a flag that defaults to true is known to be true or absent. */
  get isNotOff(): boolean {
    return this.isNot(...OFF);
  }

  /** The field at a dotted path below this one, such as `spec.replicas`. */
  at(dotted: string): Field {
    return keysOf(dotted).reduce<Field>((field, key) => field.member(key), this);
  }

  /** The field under one key, which may contain dots. */
  member(key: string): Field {
    const inner = isRecord(this.raw) ? own(this.raw, key) : undefined;
    return new Field(this.isUnknown ? UNKNOWN : inner, [...this.path, key]);
  }

  /** The fields of a map. A value of any other type has none. */
  members(): Field[] {
    return isRecord(this.raw) ? Object.keys(this.raw).map((key) => this.member(key)) : [];
  }

  /** The items of a list. Any other value that is present counts as a list of one. */
  items(): Field[] {
    if (Array.isArray(this.raw)) return this.raw.map((item, index) => new Field(item, [...this.path, index]));
    return this.isAbsent ? [] : [this];
  }

  /** This field and every field nested in it. */
  descendants(): Field[] {
    const found: Field[] = [this];
    for (const field of found) {
      if (typeof field.raw !== "object") continue;
      for (const inner of Array.isArray(field.raw) ? field.items() : field.members()) found.push(inner);
    }
    return found;
  }

  /** Every field at or below this one that holds neither a list nor a map. */
  leaves(): Field[] {
    return this.descendants().filter(({ raw }) => typeof raw !== "object");
  }

  /** A string, number or boolean as a string. It is undefined for a list, a map or an unknown value. */
  text(whenAbsent?: string): string | undefined {
    if (this.isAbsent) return whenAbsent;
    const { raw } = this;
    const isScalar = typeof raw === "string" || typeof raw === "number" || typeof raw === "boolean";
    return isScalar && !this.isUnknown ? String(raw) : undefined;
  }

  /** The known scalar items of a list, as strings. */
  texts(): string[] {
    return this.items().flatMap((item) => item.text() ?? []);
  }

  /** A number, which may be written as a string. It is NaN for an unknown value. */
  number(whenAbsent = NaN): number {
    return this.isAbsent ? whenAbsent : Number(this.text());
  }

  /** A Kubernetes quantity, such as `8Gi`, `500m` or the number 2, in bytes or CPUs. It is NaN for any other value. */
  quantity(whenAbsent = NaN): number {
    return this.isAbsent ? whenAbsent : parseQuantity(this.text() ?? "");
  }

  /** Whether the value is one of the words, in any letter case. */
  is(...words: string[]): boolean {
    const text = this.text()?.toLowerCase();
    return words.some((word) => word.toLowerCase() === text);
  }

  /** Whether the value is known to be none of the words. An absent field is none of them. */
  isNot(...words: string[]): boolean {
    return !this.isUnknown && !this.is(...words);
  }

  /** Whether the value is a known scalar that matches the pattern. */
  matches(pattern: RegExp): boolean {
    const text = this.text();
    return text !== undefined && pattern.test(text);
  }

  /** Whether any scalar at or below this field matches the pattern, or is unknown and so might. */
  mayContain(pattern: RegExp): boolean {
    return this.leaves().some((leaf) => leaf.isUnknown || leaf.matches(pattern));
  }

  /** A violation at this field. The remedy is the value that remediation sets it to. */
  violation(message: string, remedy?: unknown): Violation {
    return { path: this.path, message, remedy };
  }
}
