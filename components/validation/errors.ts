import { inspect } from "node:util";
import { redactorFor, redactPath, redactRefused, withoutExcerpt } from "../util/credentials";
import { formatPath, isAtOrUnder, type Path } from "../util/paths";
import type { Range } from "../util/ranges";
import { abridge, printable } from "../util/text";

/** One invalid value in a component's arguments. */
export interface ValidationError {
  /** The keys and list indexes that lead to the value, such as `["nodeSets", "cpu", "vmSize"]`. */
  path: Path;
  /** The value that was received. It is absent when the value is missing. */
  value?: unknown;
  /** What is wrong and how to fix it. It never repeats the value, which may be a secret. */
  message: string;
}

/**
 * A validation error with its path as text.
 *
 * @deprecated Use `ValidationError`, whose path is a list.
 */
export interface Fault {
  /** The dotted path of the value, such as `nodeSets.cpu.vmSize`. */
  path: string;
  /** The value that was received. It is absent when the value is missing. */
  value?: unknown;
  /** What is wrong and how to fix it. */
  message: string;
}

export function invalid(path: Path, value: unknown, message: string): ValidationError {
  return { path, value, message };
}

/** A list of one error or none, for spreading into a longer list. */
export function errorIf(isInvalid: boolean, path: Path, value: unknown, message: string): ValidationError[] {
  return isInvalid ? [invalid(path, value, message)] : [];
}

export function rangeErrors(path: Path, value: number | undefined, range: Range, unit: string): ValidationError[] {
  const { min, max } = range;
  const isInvalid = value !== undefined && !(Number.isInteger(value) && value >= min && value <= max);
  return errorIf(isInvalid, path, value, `Expected a whole number from ${min} to ${max} ${unit}.`);
}

export function countErrors(path: Path, count: number, max: number, reason: string): ValidationError[] {
  return errorIf(count > max, path, `${count} entries`, `Expected at most ${max} entries: ${reason}.`);
}

/** Whether the values at these paths, and everything under them, are valid. */
export function hasNoErrors(errors: readonly ValidationError[], ...paths: Path[]): boolean {
  return !errors.some(({ path }) => paths.some((ancestor) => isAtOrUnder(path, ancestor)));
}

/** Masks the credentials in errors, and every copy of those in `input`, which is what the errors are about. */
export function redactErrors(errors: readonly ValidationError[], input?: unknown): ValidationError[] {
  if (errors.length === 0) return [];
  const received = errors.map(({ path, value }) => path.reduceRight((inner, step) => ({ [step]: inner }), value));
  const redact = redactorFor([input, received]);
  return errors.map((error) => ({
    path: redact(redactPath(error.path)),
    ...("value" in error && { value: redactRefused(redact(error.value, error.path), error.path) }),
    message: redact(withoutExcerpt(error.message)),
  }));
}

/** The errors as a user reads them: the path and the value on one line, the message on the next. */
export function describeErrors(subject: string, errors: readonly ValidationError[]): string {
  const entries = errors.map(({ path, value, message }) => {
    const received = value === undefined ? "" : abridge(JSON.stringify(value));
    const heading = [abridge(formatPath(path)), received].filter(Boolean).join(" = ");
    return heading ? `  ${printable(heading)}\n    ${printable(message)}` : `  ${printable(message)}`;
  });
  return [`${subject} has ${errors.length} ${errors.length === 1 ? "error" : "errors"}:`, ...entries].join("\n");
}

/* eslint-disable @typescript-eslint/no-deprecated -- Released programs construct and read this error with `Fault`. */

/** The error that reports all the invalid values in a component's arguments at once. */
export class InvalidInputError extends Error {
  override readonly name = "InvalidInputError";
  /** Every invalid value, with its path and how to fix it. */
  readonly errors: readonly ValidationError[];
  /**
   * The same errors as `errors`, with each path as a dotted string.
   *
   * @deprecated Use `errors`.
   */
  readonly faults: readonly Fault[];

  /** The errors are kept and shown with their credentials masked. */
  constructor(subject: string, errors: readonly (ValidationError | Fault)[]) {
    const normalized = redactErrors(
      errors.map(({ path, ...rest }) => ({ path: typeof path === "string" ? [path] : path, ...rest })),
    );
    super(describeErrors(subject, normalized));
    this.errors = normalized;
    this.faults = normalized.map((error) => ({ ...error, path: formatPath(error.path) }));
    // The mistake is in the input, so stack frames would only bury the message.
    this.stack = this.toString();
  }

  /** Pulumi prints an uncaught error with `inspect`, which would otherwise repeat every error twice. */
  [inspect.custom](): string {
    return this.toString();
  }
}

/* eslint-enable @typescript-eslint/no-deprecated */

export function throwIfInvalid(subject: string, errors: readonly ValidationError[]): void {
  if (errors.length > 0) throw new InvalidInputError(subject, errors);
}
