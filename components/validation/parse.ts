import { isRecord, own, sortedEntries } from "../util/collections";
import { isOnCalendar } from "../util/dates";
import type { Path } from "../util/paths";
import { SECRET_MASK } from "../util/text";
import { invalid, type ValidationError } from "./errors";
import { MAY_BE_OUTPUT, resolve, type Schema } from "./schema";
import { suggest } from "../util/suggest";
import { unknownKeyAdvice } from "./unknown-key";
import { holdsCredential, shownUnknownKey, shownUnknownValue } from "./unknown-value";
import type { Validation } from "./validation";
import type { Warning } from "./warnings";

/** These are far above real use. Larger input is refused without being read. */
export const INPUT_LIMITS = { entries: 1000, textLength: 16_384 } as const;

export interface ParseOptions {
  /** Recognizes a value that is not known yet, such as a Pulumi Output. */
  readonly isOutput?: (value: unknown) => boolean;
  /**
   * Accepts what programs have always been able to pass to a single component: input of any size, the content of a
   * file with its final line break, and any number in a map of strings. It also keeps the order of keys, on
   * which the checksums of deployed resources depend.
   */
  readonly fromProgram?: boolean;
  /** Recognizes an unknown key that is meant for another component, and so gets only a warning. */
  readonly isSharedKey?: (key: string, schema: Schema) => boolean;
  /**
   * Accepts exactly what a JSON Schema validator does, for a file that other tools read too: nothing is converted or
   * trimmed, and null is not a missing value. The caller limits the size.
   */
  readonly strict?: boolean;
}

export interface Parsed extends Validation {
  /** Has the schema's shape even when there are errors: each invalid value is replaced by a placeholder. */
  readonly value: unknown;
}

/** Where the parser is, and what the enclosing schemas say of everything under them. */
interface Position {
  readonly path: Path;
  readonly mayBeOutput: boolean;
  readonly isSecret: boolean;
}

const MAY_BE_PASSWORD =
  "It has no value, and is masked because it may be part of a password. " +
  "Put a colon and a space after each key, and quote a value that has a comma.";

const TRUE_WORDS = ["true", "yes", "on"];
const FALSE_WORDS = ["false", "no", "off"];

/** Reads input as users type it, such as `"4"` for a number or `netapp` for `NetApp`, into the shape of a schema. */
export function parse(input: unknown, schema: Schema, options: ParseOptions = {}): Parsed {
  const parser = new Parser(schema, options);
  const value = parser.read(input, schema, { path: [], mayBeOutput: false, isSecret: false });
  return { value, errors: parser.errors, warnings: parser.warnings };
}

class Parser {
  readonly errors: ValidationError[] = [];
  readonly warnings: Warning[] = [];

  constructor(
    private readonly root: Schema,
    private readonly options: ParseOptions,
  ) {}

  read(input: unknown, reference: Schema, outer: Position): unknown {
    const schema = alternativeFor(input, resolve(reference, this.root));
    const { strict = false, fromProgram = false } = this.options;
    const position = {
      path: outer.path,
      mayBeOutput:
        outer.mayBeOutput || [reference.$comment, schema.$comment].includes(MAY_BE_OUTPUT) || schema.type === undefined,
      isSecret: outer.isSecret || reference.writeOnly === true,
    };
    // Whatever stands in place of a map with a credential may be that credential.
    const mayBeSecret = position.isSecret || holdsCredential(schema);
    const refuse = (message: string, shown = mayBeSecret ? SECRET_MASK : input): unknown => {
      this.errors.push(invalid(position.path, shown, message));
      return this.placeholder(schema);
    };
    if (this.options.isOutput?.(input)) {
      return position.mayBeOutput
        ? input
        : refuse("Expected a plain value, not an Output: it is needed before any resource is created.");
    }
    const excess = strict || fromProgram ? undefined : excessOf(input, schema);
    if (excess) return refuse(`Expected at most ${excess.limit} ${excess.unit}.`, `${excess.size} ${excess.unit}`);

    if (schema.enum) {
      const typed = typeof input === "string" ? input.trim() : "";
      const choice = schema.enum.find((candidate) =>
        strict ? candidate === input : candidate.toLowerCase() === typed.toLowerCase(),
      );
      return choice ?? refuse(`This is not one of the allowed values. ${suggest(typed, schema.enum)}`);
    }
    switch (schema.type) {
      case "string": {
        const written = !strict && keepsItsSpelling(input) ? String(input) : input;
        if (typeof written !== "string") {
          // By now YAML has turned 1.30 into 1.3.
          const mayHaveChanged = typeof input === "number" && !strict && !fromProgram;
          const hint = mayHaveChanged ? " YAML may already have changed this number, so quote it." : "";
          return refuse(`Expected ${describeString(schema)}.${hint}`);
        }
        const text = this.isVerbatim(written, position) ? written : written.trim();
        return isValidString(text, schema) ? text : refuse(`Expected ${describeString(schema)}.`);
      }
      case "number":
        if (strict && typeof input !== "number") return refuse("Expected a number.");
        return readNumber(input) ?? refuse("Expected a number, without a unit.");
      case "boolean":
        if (strict && typeof input !== "boolean") return refuse("Expected true or false.");
        return readBoolean(input) ?? refuse("Expected true or false.");
      case "array":
        if (!Array.isArray(input)) return refuse("Expected a list, such as [first, second].");
        return input.map((item, index) => this.read(item, schema.items ?? {}, into(position, index)));
      case "object":
        if (strict && !isRecord(input)) return refuse(`Expected ${describeMap(schema)}.`);
        // In YAML, a key with nothing after it is the natural way to write an entry without settings.
        if (input === null || input === undefined) return this.readMap({}, schema, position);
        if (!isRecord(input)) return refuse("Expected a map, such as { key: value }.");
        return this.readMap(dataOf(input, schema), schema, position);
      default:
        return input;
    }
  }

  private isVerbatim(text: string, { isSecret }: Position): boolean {
    const { strict = false, fromProgram = false } = this.options;
    return strict || isSecret || (fromProgram && text.includes("\n"));
  }

  private readMap(input: Record<string, unknown>, schema: Schema, position: Position): Record<string, unknown> {
    const { properties, required = [], additionalProperties = true } = schema;
    const given = this.options.fromProgram ? Object.entries(input) : sortedEntries(input);
    const entries = given.flatMap(([key, value]): [string, unknown][] => {
      const declared = own(properties, key);
      if (value === undefined || (declared && value === null && !this.options.strict)) return [];
      const valueSchema = declared ?? additionalProperties;
      if (valueSchema === false) {
        this.reportUnknownKey(key, input, schema, position);
        return [];
      }
      const field = valueSchema === true ? {} : valueSchema;
      const isText = this.options.fromProgram && !declared && field.type === "string" && isScalar(value);
      return [[key, this.read(isText ? String(value) : value, field, into(position, key))]];
    });
    const missing = required.filter((key) => !entries.some(([present]) => present === key));
    for (const key of missing) {
      const field = own(properties, key) ?? {};
      const message = `This is required. ${field.description ?? ""}`.trim();
      this.errors.push(invalid([...position.path, key], undefined, message));
      entries.push([key, this.placeholder(resolve(field, this.root))]);
    }
    return Object.fromEntries(entries);
  }

  private reportUnknownKey(key: string, input: Record<string, unknown>, schema: Schema, position: Position): void {
    const path = [...position.path, key];
    if (this.options.isSharedKey?.(key, schema)) {
      const message = "This component ignores this key, which belongs to the arguments of another. Remove it.";
      this.warnings.push({ rule: "unused-argument", path, message });
    } else {
      const shown = position.isSecret ? SECRET_MASK : shownUnknownValue(key, input[key], schema, this.root);
      const shownKey = shownUnknownKey(key, input[key], schema);
      const problem = schema.propertyNames ? `There is no such ${schema.propertyNames.title}.` : "Unknown key.";
      const advice =
        shownKey === key ? unknownKeyAdvice(key, input[key], position.path, schema, this.root) : MAY_BE_PASSWORD;
      this.errors.push(invalid([...position.path, shownKey], shown, `${problem} ${advice}`));
    }
  }

  /** A value of the right type that fails no comparison and is no setting's default. */
  private placeholder(schema: Schema): unknown {
    if (schema.enum) return schema.enum[0];
    if (schema.type !== "object") return own({ string: "", number: NaN, boolean: false, array: [] }, schema.type ?? "");
    const field = (key: string): Schema => resolve(own(schema.properties, key) ?? {}, this.root);
    return Object.fromEntries((schema.required ?? []).map((key) => [key, this.placeholder(field(key))]));
  }
}

function into(position: Position, step: string | number): Position {
  return { ...position, path: [...position.path, step] };
}

function isScalar(value: unknown): value is number | boolean {
  return typeof value === "number" || typeof value === "boolean";
}

/** `pulumi config set --path` writes these without quotes, so they also stand for their text. */
export function keepsItsSpelling(value: unknown): value is number | boolean {
  return typeof value === "boolean" || Number.isSafeInteger(value);
}

function alternativeFor(input: unknown, schema: Schema): Schema {
  const type = Array.isArray(input) ? "array" : input === null ? "null" : typeof input;
  return schema.anyOf?.find((alternative) => alternative.type === type) ?? schema.anyOf?.[0] ?? schema;
}

function isValidString(text: string, { minLength, format }: Schema): boolean {
  if (format === "date") return /^\d{4}-\d\d-\d\d$/.test(text) && isOnCalendar(text);
  return minLength === undefined || Array.from(text).length >= minLength;
}

function describeString({ minLength = 0, format }: Schema): string {
  if (format === "date") return "a date, as YYYY-MM-DD";
  if (minLength > 1) return `a string of at least ${minLength} characters`;
  return minLength === 1 ? "a non-empty string" : "a string";
}

function describeMap({ required = [], propertyNames }: Schema): string {
  if (propertyNames) return `a map with an entry for each ${propertyNames.title}`;
  return required.length > 0 ? `a map with the keys ${required.join(", ")}` : "a map";
}

function excessOf(
  input: unknown,
  { maxProperties = INPUT_LIMITS.entries }: Schema,
): { size: number; limit: number; unit: string } | undefined {
  const measure =
    typeof input === "string"
      ? { size: input.length, limit: INPUT_LIMITS.textLength, unit: "characters" }
      : { size: Object.keys(input ?? {}).length, limit: maxProperties, unit: "entries" };
  return measure.size > measure.limit ? measure : undefined;
}

/** An instance of a class, such as a `CredentialVault` given as a `VaultReference`, has more than the interface. */
function dataOf(input: Record<string, unknown>, { properties }: Schema): Record<string, unknown> {
  const isPlain = [Object.prototype, null].includes(Object.getPrototypeOf(input) as object | null);
  return isPlain || !properties ? input : Object.fromEntries(Object.keys(properties).map((key) => [key, input[key]]));
}

function readNumber(input: unknown): number | undefined {
  const number = typeof input === "string" && /^\s*[+-]?\d+(\.\d+)?\s*$/.test(input) ? Number(input) : input;
  return typeof number === "number" && Number.isFinite(number) ? number : undefined;
}

function readBoolean(input: unknown): boolean | undefined {
  if (typeof input === "boolean") return input;
  const word = typeof input === "string" ? input.trim().toLowerCase() : "";
  return TRUE_WORDS.includes(word) || FALSE_WORDS.includes(word) ? TRUE_WORDS.includes(word) : undefined;
}
