// Reading a reply, in which any field may be missing or null.
import { arrayAt, textAt, valueAt } from "../../../offline/values";
import { Unanswered } from "../results";

/** The strings in the array at a path. */
export function stringsAt(value: unknown, path: string): string[] {
  return arrayAt(value, path).filter((item) => typeof item === "string");
}

/** A field without which the reply says nothing. */
export function requiredText(reply: unknown, path: string): string {
  const text = textAt(reply, path);
  if (!text) throw new Unanswered(`Azure's reply has no ${path}.`);
  return text;
}

/** Azure sends some numbers as text. */
export function requiredNumber(reply: unknown, path: string): number {
  const found = valueAt(reply, path);
  if (typeof found === "number" || (typeof found === "string" && /^\d+$/.test(found))) return Number(found);
  throw new Unanswered(`Azure's reply has no ${path}.`);
}
