import { isScalar, LineCounter, parseDocument, Scalar, visit, type Document } from "yaml";
import { isRecord, repeats } from "../../components/util/collections";
import { isOnCalendar } from "../../components/util/dates";
import { invalid, InvalidInputError, throwIfInvalid, type ValidationError } from "../../components/validation/errors";
import { decodeText, readTextFile, UnreadableError } from "./text-file";
import { refuseOversized, type SizeLimits } from "./yaml-limits";

/** Far above real use: the stack file of a large cluster has a few KiB. */
export const FILE_LIMITS: SizeLimits = { bytes: 256 * 1024, depth: 32, aliases: 1000 };

const MOST_SYNTAX_ERRORS = 10;

export interface PulumiYaml {
  readonly content: Record<string, unknown>;
  /** Where a number means something else than it seems to. */
  readonly surprises: string[];
}

/** Reads a project or stack file, or the given bytes in its name, to the values that the Pulumi CLI would see. */
export function readPulumiYaml(file: string, bytes?: Buffer): PulumiYaml {
  try {
    const text = bytes ? decodeText(bytes) : readTextFile(file, FILE_LIMITS.bytes);
    const { value, surprises } = parse(file, text);
    const content = value ?? {};
    if (!isRecord(content)) throw new UnreadableError("The file must be a map of keys, such as `config:`.");
    refuseOversized(content, FILE_LIMITS, text.length);
    return { content, surprises };
  } catch (error) {
    // The YAML library signals a missing anchor, too many aliases and a bad merge with plain errors.
    if (error instanceof InvalidInputError || !(error instanceof Error)) throw error;
    throw new InvalidInputError(file, [invalid([], file, error.message)]);
  }
}

function parse(file: string, text: string): { value: unknown; surprises: string[] } {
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
  throwIfInvalid(file, syntaxErrors.slice(0, MOST_SYNTAX_ERRORS));
  const repeatedKeyErrors = repeatedKeys(document).map(([key, first]) => {
    const { line } = lineCounter.linePos(first.range?.[0] ?? 0);
    return atOffset(key.range?.[0] ?? 0, `The key "${key.source ?? ""}" is on line ${line} too. Keep one.`);
  });
  throwIfInvalid(file, repeatedKeyErrors.slice(0, MOST_SYNTAX_ERRORS));

  const surprises: string[] = [];
  visit(document, {
    Scalar(key, scalar) {
      if (key === "key" || scalar.type !== Scalar.PLAIN || scalar.tag) return;
      const { source = "", range } = scalar;
      scalar.value = asGoReads(source) ?? scalar.value;
      if (!/^0\d+$/.test(source) || scalar.value === Number(source)) return;
      surprises.push(
        atOffset(range?.[0] ?? 0, `Pulumi reads ${source} as octal: ${String(scalar.value)}. Drop the zero.`).message,
      );
    },
  });
  return { value: document.toJS({ maxAliasCount: FILE_LIMITS.aliases }), surprises };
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
function asGoReads(source: string): number | string | undefined {
  const timestamp = asGoTime(source);
  if (timestamp) return timestamp;
  if (!/^[-+]?\d/.test(source)) return undefined;
  const digits = source.replace(/^[-+]|_/g, "").replace(/^0([0-7]+)$/, "0o$1");
  const number = Number(digits) * (source.startsWith("-") ? -1 : 1);
  return Number.isFinite(number) ? number : undefined;
}

/** Go's YAML takes a date alone, with `T` and a zone, or with a space and no zone. Pulumi passes it on as Go prints it. */
function asGoTime(source: string): string | undefined {
  const [, date, separator = " ", clock = "00:00:00", fraction = "", zone = ""] =
    /^(\d{4}-\d\d-\d\d)(?:([Tt ])(\d\d:\d\d:\d\d)(\.\d+)?(Z|[+-]\d\d:\d\d)?)?$/.exec(source) ?? [];
  const hasGoLayout = date !== undefined && (separator === " ") === (zone === "");
  if (!hasGoLayout || !isOnCalendar(date, clock)) return undefined;
  const offset = zone.replace(":", "");
  const printedZone = /[1-9]/.test(offset) ? `${offset} ${offset}` : "+0000 UTC";
  return `${date} ${clock}${fraction.replace(/\.?0+$/, "")} ${printedZone}`;
}
