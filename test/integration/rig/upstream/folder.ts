import { existsSync } from "node:fs";
import { resolve } from "node:path";

/** Where the upstream data of the clone at `root` is, and whether that folder is ours to download. */
export function upstreamFolder(root, { UPSTREAM_DIR }) {
  if (UPSTREAM_DIR) {
    const path = resolve(root, UPSTREAM_DIR);
    if (!existsSync(path))
      throw new Error(
        `UPSTREAM_DIR names ${path}, which does not exist. Correct it, or unset it to download the data.`,
      );
    return { path, isDownloaded: false };
  }
  const beside = resolve(root, "../shared/upstream");
  if (existsSync(beside)) return { path: beside, isDownloaded: false };
  return { path: resolve(root, ".upstream"), isDownloaded: true };
}
