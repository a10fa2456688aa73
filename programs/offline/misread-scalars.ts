// Finds what YAML reads otherwise than it was written, where only the file's text shows it.
import { Scalar } from "yaml";
import type { WarningId } from "../../components/catalog/warnings";
import { findCredentials } from "../../components/util/credentials";
import { KEEP_LINE_BREAKS } from "../../components/validation/advice";
import { errorIf, type ValidationError } from "../../components/validation/errors";
import { keepsItsSpelling } from "../../components/validation/parse";
import type { Validation } from "../../components/validation/validation";
import type { Warning } from "../../components/validation/warnings";
import { isDefinedKey, settingAt } from "../platform/config-schema";
import { dateAsWritten, isGoTimestamp, UNQUOTED_TIMESTAMP } from "../platform/timestamps";
import { MISSING_SPACE } from "../platform/typography";
import type { WrittenScalar } from "./written-scalars";

/** A scalar of the config. Its path starts at the config key. */
export interface ConfigScalar extends WrittenScalar {
  /** Whether the platform program reads it, so that its type is known. */
  readonly isPlatformSetting: boolean;
}

/** Returns the warning's message, if it applies. */
type Check = (scalar: ConfigScalar) => string | undefined;

const CHECKS: readonly [WarningId, Check][] = [
  ["octal-number", octalNumber],
  ["rewritten-number", rewrittenNumber],
  ["unquoted-timestamp", unquotedTimestamp],
  ["folded-text", foldedText],
  ["truncated-value", cutByComment],
  ["truncated-value", cutByTag],
  ["empty-value", keyWithoutColon],
];

/** How a script, a PEM file or an INI file starts, or a line that is an entry of a list or of a configuration file. */
const LINE_OF_ITS_OWN = /^(#!|-----BEGIN |\[.+\]$|- |[\w.-]+ ?[=:] )/;

export function misreadScalars(scalars: readonly ConfigScalar[]): Validation {
  return { errors: scalars.flatMap(respelledTextErrors), warnings: scalars.flatMap(firstWarning) };
}

function firstWarning(scalar: ConfigScalar): Warning[] {
  const warnings = CHECKS.flatMap(([rule, check]) => {
    const message = check(scalar);
    return message === undefined ? [] : [{ rule, path: scalar.path, message: `Line ${scalar.line}: ${message}` }];
  });
  return warnings.slice(0, 1);
}

/** The program takes a whole number or a boolean as text, and cannot tell that `89` was written `0089`. */
function respelledTextErrors(scalar: ConfigScalar): ValidationError[] {
  const { path, line, value } = scalar;
  const isLost = path.length > 1 && typeOf(scalar) === "string" && keepsItsSpelling(value) && isRespelled(scalar);
  const message = `Line ${line}: Expected a string, but YAML changes the spelling of this value, so quote it.`;
  return errorIf(isLost, path, undefined, message);
}

function octalNumber(scalar: ConfigScalar): string | undefined {
  const { source, value } = scalar;
  if (!/^[-+]?0\d+$/.test(source) || typeof value !== "number" || value === Number(source)) return undefined;
  const reading = mayBeCredential(scalar) ? "this number as octal" : `${source} as octal: ${value}`;
  return `Pulumi reads ${reading}. Remove the leading zero, or quote it.`;
}

function rewrittenNumber(scalar: ConfigScalar): string | undefined {
  const { source, value } = scalar;
  if (typeof value !== "number" || typeOf(scalar) === "number" || !isRespelled(scalar)) return undefined;
  const reading = mayBeCredential(scalar) ? "this as a number, and respells it" : `${source} as the number ${value}`;
  return `Pulumi reads ${reading}. If it is text, such as a version, quote it.`;
}

/** The name of an environment variable stands beside its `value`, where the path does not show it. */
function mayBeCredential({ source, path }: ConfigScalar): boolean {
  return path.at(-1) === "value" || findCredentials(source, path).length > 0;
}

function unquotedTimestamp({ style, source, value, role, isPlatformSetting }: ConfigScalar): string | undefined {
  if (style !== Scalar.PLAIN || typeof value !== "string" || value === source || !isGoTimestamp(value))
    return undefined;
  // The platform program restores a date, and itself warns of a time.
  const isHandled = isPlatformSetting && role === "value" && [source, value].includes(dateAsWritten(value));
  return isHandled ? undefined : UNQUOTED_TIMESTAMP;
}

function foldedText({ style, source, value }: ConfigScalar): string | undefined {
  // With escapes, the lines of the source say nothing about those of the value.
  if (typeof value !== "string" || style === Scalar.BLOCK_LITERAL) return undefined;
  if (style === Scalar.QUOTE_DOUBLE && source.includes("\\")) return undefined;
  const lines = linesOf(style === Scalar.BLOCK_FOLDED ? source.replace(/.*/, "") : source.replace(/^["']|["']$/g, ""));
  const isFolded = lines.length > linesOf(value).length && lines.some((line) => LINE_OF_ITS_OWN.test(line));
  return isFolded ? `YAML joins lines of this text with spaces. Check its indentation. ${KEEP_LINE_BREAKS}` : undefined;
}

/** `#4` or `# 4` after any text, and `#word` after free text such as a tag, was probably not meant as a comment. */
function cutByComment(scalar: ConfigScalar): string | undefined {
  const { style, trailer, value, path, isPlatformSetting } = scalar;
  if (style !== Scalar.PLAIN || typeof value !== "string" || !["string", undefined].includes(typeOf(scalar)))
    return undefined;
  const isFreeText = !isPlatformSetting || (typeof path.at(-1) === "string" && !isDefinedKey(path));
  const isCut = /^ # ?\d+$/.test(trailer) || (isFreeText && /^ #[^\s#]/.test(trailer));
  return isCut
    ? 'YAML reads " #" as the start of a comment, so the value ends there. Quote the value, with or without the rest.'
    : undefined;
}

function cutByTag({ tag }: ConfigScalar): string | undefined {
  return tag?.startsWith("!")
    ? 'YAML reads a first word that starts with "!" as a tag, and drops it. Quote the value.'
    : undefined;
}

/** Where the type is known, the program refuses such a key, or takes it as an entry without settings. */
function keyWithoutColon(scalar: ConfigScalar): string | undefined {
  const { role, source, path, isPlatformSetting } = scalar;
  if (role !== "key without a colon" || (isPlatformSetting && settingAt(path)?.type !== undefined)) return undefined;
  return source.includes(":")
    ? `This key has no value. ${MISSING_SPACE}`
    : "This key has no value, because inside { } a comma ends a value. Quote a value that has one.";
}

/** The type that the platform declares for a value, if it does. */
function typeOf({ role, path, isPlatformSetting }: ConfigScalar): string | undefined {
  return isPlatformSetting && role === "value" ? settingAt(path)?.type : undefined;
}

function isRespelled({ style, tag, source, value }: ConfigScalar): boolean {
  return style === Scalar.PLAIN && tag === undefined && source !== String(value);
}

function linesOf(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "");
}
