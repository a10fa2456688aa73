import { closeSync, openSync, readSync } from "node:fs";
import { invalidOption } from "./invalid-option";
import { parseJson } from "./json";
import { assertDepth, type SizeLimits } from "./size-limits";
import { UnreadableError } from "./unreadable";

type JsonLimits = Omit<SizeLimits, "aliases">;

const SYSTEM_ERRORS: Record<string, string> = {
  ENOENT: "There is no such file. Check the path.",
  EISDIR: "Expected a file, but this is a directory.",
  EACCES: "You do not have permission to read this.",
};
const CHUNK_BYTES = 65_536;

export function describeSystemError(error: unknown): string {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return SYSTEM_ERRORS[code] ?? message;
}

/** Reads a file, or an open descriptor, as text. It stops at the limit, however much more there is. */
export function readTextFile(source: string | number, maxBytes: number): string {
  let descriptor: number | undefined;
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    descriptor = typeof source === "number" ? source : openSync(source, "r");
    for (let count = -1; count !== 0 && length <= maxBytes; length += count) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      count = readSync(descriptor, chunk);
      chunks.push(chunk.subarray(0, count));
    }
  } catch (error) {
    throw new UnreadableError(describeSystemError(error));
  } finally {
    if (descriptor !== undefined && descriptor !== source) closeSync(descriptor);
  }
  if (length > maxBytes) throw new UnreadableError(`This file is larger than the limit of ${maxBytes / 1024} KiB.`);
  return decodeText(Buffer.concat(chunks));
}

/** Accepts UTF-8, or UTF-16 with a byte order mark as Windows tools write it, and any kind of line ending. */
export function decodeText(bytes: Buffer): string {
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw new UnreadableError("This file is not valid text. Save it as UTF-8.");
  }
}

/** Reads the JSON file that a command-line option names. */
export function readJsonFile(file: string, limits: JsonLimits, option: string): unknown {
  return readJsonSource(file, limits, option).value;
}

/** Like `readJsonFile`, for a caller that also needs the text. */
export function readJsonSource(file: string, limits: JsonLimits, option: string): { text: string; value: unknown } {
  try {
    const text = readTextFile(file, limits.bytes);
    const value = parseJson(text);
    assertDepth(value, limits.depth);
    return { text, value };
  } catch (error) {
    throw error instanceof UnreadableError ? invalidOption(option, file, error.message) : error;
  }
}
