import { createHash } from "node:crypto";

/** For a name or an annotation, so that its bearer is made anew when the content changes. */
export function checksum(content: unknown): string {
  return createHash("sha256").update(JSON.stringify(content)).digest("hex").slice(0, 16);
}
