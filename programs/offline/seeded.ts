import { createHash } from "node:crypto";

/** A string that looks random, and is the same for the same seed. */
export function textFrom(seed: string, length: number, alphabet = "0123456789abcdef"): string {
  const bytes = createHash("shake256", { outputLength: length }).update(seed).digest();
  return Array.from(bytes, (byte) => alphabet.charAt(byte % alphabet.length)).join("");
}

export function guidFrom(seed: string): string {
  return textFrom(seed, 30).replace(/(.{8})(.{4})(.{3})(.{3})(.{12})/, "$1-$2-4$3-8$4-$5");
}
