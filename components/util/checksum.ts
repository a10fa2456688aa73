import { createHash } from "node:crypto";

/** For a name or an annotation, so that the resource is replaced or restarted when the content changes. */
export function checksum(content: unknown): string {
  return createHash("sha256").update(JSON.stringify(content)).digest("hex").slice(0, 16);
}
