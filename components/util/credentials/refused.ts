// A value that a check has refused can have any shape, and nobody reviews it, so it is masked more readily.
import type { Path } from "../paths";
import { SECRET_MASK } from "../text";
import { isPlainMap } from "./find";
import { maskSpans } from "./span";
import { spansInText } from "./text";
import { looksLikeKey, looksLikePassword } from "./values";

/** A URL, or a host with a user and a password. */
const ADDRESS = /^[^\s:@]*:(?=\/\/|[^@\n]*@(?!sha256:))[^\n]*$/;
/** `password` with something after it, in whatever syntax. */
const AFTER_PASSWORD = /(\bpas{1,2}w[a-z]{1,4}[ \t:=]+)\S.*/gi;
const ABOUT_CREDENTIALS = /passw|secret|credential|token/i;
/** As in `user:password`, which is how many tools take the two. */
const AFTER_USER = /(?<=[:/]).+/s;

export function redactRefused(value: unknown, path: Path): unknown {
  if (Array.isArray(value)) return value.map((item) => redactRefused(item, path));
  if (isPlainMap(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, redactRefused(item, [key])]));
  }
  if (typeof value !== "string") return value;
  // People give the credential itself where the name of its Secret belongs.
  const isMisplaced = ABOUT_CREDENTIALS.test(String(path.at(-1))) && looksLikePassword(value);
  if (isMisplaced || looksLikeKey(value)) return SECRET_MASK;
  if (path.at(-1) === "user" && AFTER_USER.test(value)) return value.replace(AFTER_USER, SECRET_MASK);
  return ADDRESS.test(value) ? redactUrl(value) : value.replace(AFTER_PASSWORD, `$1${SECRET_MASK}`);
}

/** Masks all that could be a URL's user, password or query, even if the URL does not parse. */
export function redactUrl(url: string): string {
  const start = /^[a-z][a-z\d+.:-]*:\/\//i.exec(url)?.[0].length ?? 0;
  const user = { start, end: url.lastIndexOf("@") };
  const query = { start: url.includes("?") ? url.indexOf("?") + 1 : url.length, end: url.length };
  return maskSpans(url, [...spansInText(url), ...[user, query].filter((span) => span.end > span.start)]);
}

/** `JSON.parse` quotes a few characters of its input, which are too few to be recognized as a credential. */
export function withoutExcerpt(message: string): string {
  return message.replace(
    /Unexpected token '.', .{1,60}? is not valid JSON|".{1,40}" is not valid JSON/gs,
    "The text is not valid JSON",
  );
}
