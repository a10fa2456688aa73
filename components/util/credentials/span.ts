import { SECRET_MASK } from "../text";
import type { Confidence } from "./values";

/** The characters of a text that are a credential. */
export interface Span {
  readonly start: number;
  readonly end: number;
  readonly confidence: Confidence;
  /**
   * How it was recognized: by the `key` of the whole value, by its own `shape`, by the statement around it in a
   * `script` or a config file, or only by being an entry of a Kubernetes `secret`.
   */
  readonly by: "key" | "shape" | "script" | "secret";
}

/** Spans that touch or overlap share one mask. */
export function maskSpans(text: string, spans: readonly Pick<Span, "start" | "end">[]): string {
  if (spans.length === 0) return text;
  let masked = "";
  let position = -1;
  for (const { start, end } of [...spans].sort((a, b) => a.start - b.start)) {
    if (start > position) masked += text.slice(Math.max(position, 0), start) + SECRET_MASK;
    position = Math.max(position, end);
  }
  return masked + text.slice(Math.max(position, 0));
}
