import type { Path } from "../paths";
import { copyFinder } from "./copies";
import { findCredentials, isPlainMap, type Credential } from "./find";
import { placeAt, spansAt, type Place } from "./places";
import { maskSpans } from "./span";
import { spansInKey } from "./text";
import { looksLikePassword } from "./values";

/** Masks the credentials in a JSON value. `path` says where the value came from, if its key may matter. */
export type Redactor = <T>(value: T, path?: Path) => T;

/** A copy of a JSON value with each credential masked, wherever in the value it stands. */
export function redact<T>(value: T, path: Path = []): T {
  return redactorOf(findCredentials(value, path))(value, path);
}

/** Masks only the credentials, so that the rest of a script or a URL can still be reviewed. */
export function redactText(text: string): string {
  return redact(text);
}

/** For values that are derived from `source`: it masks their own credentials, and copies of those in `source`. */
export function redactorFor(source: unknown): Redactor {
  return redactorOf(findCredentials(source));
}

/** Masks a credential that has become part of a key. */
export function redactPath(path: Path): Path {
  return path.map((step) => (typeof step === "string" ? maskSpans(step, spansInKey(step)) : step));
}

/** Masks the credentials in a value, and every copy of the given ones. */
export function redactorOf(credentials: readonly Credential[]): Redactor {
  const findCopies = copyFinder(credentials.flatMap(plainTextsOf));
  const visit = (value: unknown, place: Place | undefined): unknown => {
    if (Array.isArray(value)) return value.map((item, step) => visit(item, { step, holder: value, outer: place }));
    if (isPlainMap(value)) {
      const entries = Object.entries(value).map(([key, item]) => [
        maskSpans(key, [...spansInKey(key), ...findCopies(key)]),
        visit(item, { step: key, holder: value, outer: place }),
      ]);
      return Object.fromEntries(entries);
    }
    if (typeof value !== "string" && typeof value !== "number") return value;
    const text = String(value);
    const spans = [...spansAt(text, place), ...findCopies(text)];
    return spans.length === 0 ? value : maskSpans(text, spans);
  };
  return <T>(value: T, path: Path = []) => visit(value, placeAt(path)) as T;
}

function plainTextsOf({ text, path, by }: Credential): string[] {
  // A Secret's `data` is in base64.
  const isEncoded = path.at(-2) === "data" && /^[A-Za-z\d+/]+=*$/.test(text);
  const decoded = isEncoded ? Buffer.from(text, "base64").toString() : text;
  // A Secret also holds the names of users and hosts, which other objects may show.
  return by === "secret" && !looksLikePassword(decoded) ? [] : [text, decoded];
}
