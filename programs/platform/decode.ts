import { parse } from "yaml";
import { settingAt } from "./config-schema";
import { dateAsWritten } from "./timestamps";

/** Pulumi passes every value as a string, so only its declared type tells the name `4711` from a number. */
export function decode(key: string, text: string): unknown {
  if (text === "") return null;
  const type = settingAt([key])?.type;
  if (type !== "object" && type !== "array") return dateAsWritten(text);
  try {
    // JSON.parse would round the integers of up to 19 digits that `pulumi config set --path` writes.
    return parse(text, asWritten, { schema: "json", intAsBigInt: true, uniqueKeys: false, logLevel: "error" });
  } catch {
    return text;
  }
}

function asWritten(_key: unknown, value: unknown): unknown {
  if (typeof value === "bigint") return exactInteger(value);
  return typeof value === "string" ? dateAsWritten(value) : value;
}

/** An integer that a JavaScript number cannot hold becomes its digits. */
export function exactInteger(integer: bigint): number | string {
  return Number.isSafeInteger(Number(integer)) ? Number(integer) : String(integer);
}
