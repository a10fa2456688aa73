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
  const found: Credential[] = [];
  const add = (text: string, spans: readonly Span[], place: Place | undefined): void => {
    for (const { start, end, confidence, by } of spans)
      found.push({ path: pathOf(place), text: text.slice(start, end), confidence, by });
  };
  const visit = (holder: unknown, place: Place | undefined): void => {
    if (typeof holder === "string" || typeof holder === "number") {
      add(String(holder), spansAt(String(holder), place), place);
    } else if (Array.isArray(holder)) {
      holder.forEach((item, step) => visit(item, { step, holder, outer: place }));
    } else if (isPlainMap(holder)) {
      for (const step of Object.keys(holder)) {
        const inner = { step, holder, outer: place };
        add(step, spansInKey(step), inner);
        visit(holder[step], inner);
      }
    }
  };
  visit(value, placeAt(path));
  return found;
}

/** The places of credentials, each once. */
export function pathsOf(credentials: readonly Credential[]): Path[] {
  return [...new Map(credentials.map(({ path }) => [JSON.stringify(path), path])).values()];
}

/** An instance of a class, such as a Pulumi Output, is not data, and may refer to itself. */
export function isPlainMap(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && [Object.prototype, null].includes(Object.getPrototypeOf(value) as object | null);
}
