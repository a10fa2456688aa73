import { closeSync, openSync, readSync } from "node:fs";
import { TooLargeError, UnreadableError } from "./unreadable";

const SYSTEM_ERRORS: Record<string, string> = {
  ENOENT: "There is no such file. Check the path.",
  EISDIR: "Expected a file, but this is a directory.",
  EACCES: "You do not have permission to read this.",
};
const READ_BUFFER = Buffer.allocUnsafe(65_536);

export function describeSystemError(error: unknown): string {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return SYSTEM_ERRORS[code] ?? message;
}

export function readTextFile(source: string | number, maxBytes: number): string {
  return decodeText(readBytes(source, maxBytes));
}

/** Reads a file, or an open descriptor. It stops at the limit, however much more there is. */
export function readBytes(source: string | number, maxBytes: number): Buffer {
  let descriptor: number | undefined;
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    descriptor = typeof source === "number" ? source : openSync(source, "r");
    for (let count = -1; count !== 0 && length <= maxBytes; length += count) {
      count = readSync(descriptor, READ_BUFFER);
      chunks.push(Buffer.from(READ_BUFFER.subarray(0, count)));
    }
  } catch (error) {
    throw new UnreadableError(describeSystemError(error));
  } finally {
    if (descriptor !== undefined && descriptor !== source) closeSync(descriptor);
  }
  if (length > maxBytes) throw new TooLargeError(`This file is larger than the limit of ${maxBytes / 1024} KiB.`);
  return Buffer.concat(chunks);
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
