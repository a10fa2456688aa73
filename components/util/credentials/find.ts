import { isRecord } from "../collections";
import type { Path } from "../paths";
import { pathOf, placeAt, spansAt, type Place } from "./places";
import type { Span } from "./span";
import { spansInKey } from "./text";

/** A credential in plain text, somewhere in a JSON value. */
export interface Credential extends Pick<Span, "confidence" | "by"> {
  readonly path: Path;
  /** The credential alone, without the text around it. */
  readonly text: string;
}

/** Every credential in a JSON value. One that is recognized in two ways is listed twice. */
export function findCredentials(value: unknown, path: Path = []): Credential[] {
  return findAt(value, placeAt(path));
}

/** The places of credentials, each once. */
export function pathsOf(credentials: readonly Credential[]): Path[] {
  return [...new Map(credentials.map(({ path }) => [JSON.stringify(path), path])).values()];
}

function findAt(value: unknown, place: Place | undefined): Credential[] {
  const listed = (text: string, spans: readonly Span[], at: Place | undefined): Credential[] =>
    spans.map(({ start, end, confidence, by }) => ({ path: pathOf(at), text: text.slice(start, end), confidence, by }));
  if (typeof value === "string" || typeof value === "number") {
    return listed(String(value), spansAt(String(value), place), place);
  }
  return entriesOf(value).flatMap(([step, item]) => {
    const inner = { step, holder: value, outer: place };
    return [...(typeof step === "string" ? listed(step, spansInKey(step), inner) : []), ...findAt(item, inner)];
  });
}

/** An instance of a class, such as a Pulumi Output, is not data, and may refer to itself. */
export function isPlainMap(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && [Object.prototype, null].includes(Object.getPrototypeOf(value) as object | null);
}

function entriesOf(value: unknown): [step: string | number, item: unknown][] {
  if (Array.isArray(value)) return [...value.entries()];
  return isPlainMap(value) ? Object.entries(value) : [];
}
