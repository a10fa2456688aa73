import { closeSync, openSync, readSync } from "node:fs";
import { invalid, InvalidInputError } from "../../components/validation/errors";

/** Says, in words for a user, why a file cannot be read. */
export class UnreadableError extends Error {}

const SYSTEM_ERRORS: Record<string, string> = {
  ENOENT: "There is no such file. Check the path.",
  EISDIR: "This is a folder. Give a file.",
  EACCES: "You have no permission to read this.",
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

/** Takes UTF-8, or UTF-16 with a byte order mark as Windows tools write it, and any kind of line end. */
export function decodeText(bytes: Buffer): string {
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw new UnreadableError("This file is not valid text. Save it as UTF-8.");
  }
}

/** Reads the JSON file that a command-line option names. */
export function readJsonFile(file: string, maxBytes: number, option: string): unknown {
  try {
    return JSON.parse(readTextFile(file, maxBytes));
  } catch (error) {
    const where = /at position \d+/.exec(String(error))?.[0];
    const message =
      error instanceof UnreadableError ? error.message : `This is not valid JSON${where ? `, ${where}` : ""}.`;
    throw new InvalidInputError("The command", [invalid([option], file, message)]);
  }
}
