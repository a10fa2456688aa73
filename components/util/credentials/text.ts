import { gunzipSync } from "node:zlib";
import { memoize } from "../memoize";
import { assignmentSpans } from "./assignments";
import { evidenceOfKey } from "./keys";
import { patternSpans } from "./patterns";
import type { Span } from "./span";
import { confidenceOf } from "./values";

/** No text that is shorter holds both a credential and what gives it away. */
const SHORTEST = "pw=x".length;
const MAX_UNPACKED_BYTES = 2 ** 22;

/** The credentials in a script, a config file, a URL or a message. */
export const spansInText = memoize((text): readonly Span[] => {
  return text.length < SHORTEST ? [] : [...patternSpans(text), ...assignmentSpans(text)];
});

/** Without a colon and a space after `password`, YAML reads the password as part of the key. */
export const spansInKey = memoize((key): readonly Span[] => {
  const [head = "", name = ""] = /^((?:[\w.-]{1,100}:)??[\w./-]{1,100})[\s:=]+(?=\S)/.exec(key) ?? [];
  const evidence = evidenceOfKey(name);
  const isRunOn = confidenceOf(key.slice(head.length), evidence) !== undefined;
  const runOn: Span = { start: head.length, end: key.length, confidence: "suspected", by: "key" };
  return isRunOn ? [runOn] : spansInText(key);
});

/** Decodes base64 that may also be gzip-compressed, because cloud-init accepts both forms. */
export function decodeScript(base64: string): string {
  const bytes = Buffer.from(base64, "base64");
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_UNPACKED_BYTES }).toString();
  } catch {
    return bytes.toString();
  }
}
