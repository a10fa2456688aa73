import { isScalar, LineCounter, parseDocument, Scalar, visit, type Document } from "yaml";
import { isRecord, repeats } from "../../components/util/collections";
import { isOnCalendar } from "../../components/util/dates";
import { invalid, InvalidInputError, throwIfInvalid, type ValidationError } from "../../components/validation/errors";
import { assertWithinLimits, type SizeLimits } from "./size-limits";
import { decodeText, readTextFile } from "./text-file";
import { UnreadableError } from "./unreadable";

/** These are far above real use: the stack file of a large cluster has a few KiB. */
export const FILE_LIMITS: SizeLimits = { bytes: 256 * 1024, depth: 32, aliases: 1000 };

const MAX_SYNTAX_ERRORS = 10;

export interface PulumiYaml {
  readonly content: Record<string, unknown>;
  /** A message for each number with a leading zero, which Pulumi reads as octal. */
  readonly octalNumbers: string[];
}

/** Reads a project or stack file, or the given bytes in its place, into the values that the Pulumi CLI would see. */
export function readPulumiYaml(file: string, bytes?: Buffer): PulumiYaml {
  try {
    const text = bytes ? decodeText(bytes) : readTextFile(file, FILE_LIMITS.bytes);
    const { value, octalNumbers } = parse(file, text);
    const content = value ?? {};
    if (!isRecord(content)) throw new UnreadableError("The file must be a map of keys, such as `config:`.");
    assertWithinLimits(content, FILE_LIMITS, text.length);
    return { content, octalNumbers };
  } catch (error) {
    // The YAML library signals a missing anchor, too many aliases and a bad merge with plain errors.
    if (error instanceof InvalidInputError || !(error instanceof Error)) throw error;
    throw new InvalidInputError(file, [invalid([], file, error.message)]);
  }
}

function parse(file: string, text: string): { value: unknown; octalNumbers: string[] } {
  const lineCounter = new LineCounter();
  // The library's own check for repeated keys takes quadratic time, and its own messages quote the file.
  const document = parseDocument(text, {
    merge: true,
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: "error",
    lineCounter,
  });
  const atOffset = (offset: number, message: string): ValidationError => {
    const { line, col } = lineCounter.linePos(offset);
    return invalid([], file, `Line ${line}, column ${col}: ${message}`);
  };
  const syntaxErrors = document.errors.map(({ pos, code, message }) =>
    atOffset(pos[0], code === "MULTIPLE_DOCS" ? "A second YAML document starts here. Keep one." : `${message}.`),
  );
  throwIfInvalid(file, syntaxErrors.slice(0, MAX_SYNTAX_ERRORS));
  const repeatedKeyErrors = repeatedKeys(document).map(([key, first]) => {
    const { line } = lineCounter.linePos(first.range?.[0] ?? 0);
    return atOffset(key.range?.[0] ?? 0, `The key "${key.source ?? ""}" is on line ${line} too. Keep one.`);
  });
  throwIfInvalid(file, repeatedKeyErrors.slice(0, MAX_SYNTAX_ERRORS));

  const octalNumbers: string[] = [];
  visit(document, {
    Scalar(key, scalar) {
      if (key === "key" || scalar.type !== Scalar.PLAIN || scalar.tag) return;
      const { source = "", range } = scalar;
      scalar.value = readAsGoDoes(source) ?? scalar.value;
      if (!/^0\d+$/.test(source) || scalar.value === Number(source)) return;
      const message = `Pulumi reads ${source} as octal: ${String(scalar.value)}. Remove the leading zero.`;
      octalNumbers.push(atOffset(range?.[0] ?? 0, message).message);
    },
  });
  return { value: document.toJS({ maxAliasCount: FILE_LIMITS.aliases }), octalNumbers };
}

function repeatedKeys(document: Document): [repeat: Scalar, first: Scalar][] {
  const found: [Scalar, Scalar][][] = [];
  visit(document, {
    Map(_, map) {
      found.push(repeats(map.items.map(({ key }) => key).filter(isScalar), (key) => key.source ?? ""));
    },
  });
  return found.flat();
}

/** The plain scalars on which Go's YAML differs from YAML 1.2: `0755`, `1_000`, `0b11` and dates. */
function readAsGoDoes(source: string): number | string | undefined {
  const timestamp = asGoTime(source);
  if (timestamp) return timestamp;
  if (!/^[-+]?\d/.test(source)) return undefined;
  const digits = source.replace(/^[-+]|_/g, "").replace(/^0([0-7]+)$/, "0o$1");
  const number = Number(digits) * (source.startsWith("-") ? -1 : 1);
  return Number.isFinite(number) ? number : undefined;
}

/**
 * Go's YAML accepts a date alone, a time after `T` with a zone, or a time after a space without one.
 * Pulumi passes the value on as Go prints it.
 */
function asGoTime(source: string): string | undefined {
  const [, date, separator = " ", clock = "00:00:00", fraction = "", zone = ""] =
    /^(\d{4}-\d\d-\d\d)(?:([Tt ])(\d\d:\d\d:\d\d)(\.\d+)?(Z|[+-]\d\d:\d\d)?)?$/.exec(source) ?? [];
  const hasGoLayout = date !== undefined && (separator === " ") === (zone === "");
  if (!hasGoLayout || !isOnCalendar(date, clock)) return undefined;
  const offset = zone.replace(":", "");
  const printedZone = /[1-9]/.test(offset) ? `${offset} ${offset}` : "+0000 UTC";
  return `${date} ${clock}${fraction.replace(/\.?0+$/, "")} ${printedZone}`;
}
