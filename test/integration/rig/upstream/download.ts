import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { upstreamFolder } from "./folder";

export function checksumOf(content) {
  return createHash("sha256").update(content).digest("hex");
}

/**
 * Downloads the files of the sources from the server, unless the data is supplied or has been downloaded already.
 * Returns the data's folder and the number of files that it downloaded.
 */
export async function provideUpstream({ root, env, server, sources, timeoutMs = 120_000 }) {
  const { path: folder, isDownloaded } = upstreamFolder(root, env);
  if (!isDownloaded) return { folder, downloaded: 0 };

  const contents = new Map();
  let downloaded = 0;
  for (const { repository, commit, files } of sources) {
    for (const { name, path, sha256 } of files) {
      const kept = readIfIntact(join(folder, name), sha256);
      contents.set(name, kept ?? (await download(`${server}/${repository}/${commit}/${path}`, sha256, timeoutMs)));
      if (!kept) downloaded++;
    }
  }
  // Tests read whole folders, so a file of an earlier version must not stay.
  if (downloaded > 0 || countFiles(folder) !== contents.size) replaceFolder(folder, contents);
  return { folder, downloaded };
}

function readIfIntact(file, sha256) {
  const content = existsSync(file) ? readFileSync(file) : undefined;
  return content && checksumOf(content) === sha256 ? content : undefined;
}

function countFiles(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile()).length;
}

async function download(url, sha256, timeoutMs) {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(timeoutMs) });
    const content = Buffer.from(await response.arrayBuffer());
    if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`);
    if (checksumOf(content) !== sha256) throw new Error(`its SHA-256 is ${checksumOf(content)}, not ${sha256}`);
    return content;
  } catch (error) {
    // When a connection fails, fetch gives the reason only in the cause.
    const reason = error.cause ? `the connection failed (${error.cause.message || error.cause.code})` : error.message;
    throw new Error(`Could not download ${url}: ${reason}. Nothing was written.`, { cause: error });
  }
}

/** The folder gets its name only once it is complete. */
function replaceFolder(folder, contents) {
  const partial = `${folder}.partial`;
  rmSync(partial, { recursive: true, force: true });
  for (const [name, content] of contents) {
    mkdirSync(dirname(join(partial, name)), { recursive: true });
    writeFileSync(join(partial, name), content);
  }
  rmSync(folder, { recursive: true, force: true });
  renameSync(partial, folder);
}
