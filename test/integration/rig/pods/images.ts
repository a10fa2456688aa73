// Stand-in images, under the real images' names, since the rig has no registry.
import { createHash } from "node:crypto";
import { chmodSync, createReadStream, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { temporaryFolder } from "../../../support/files";
import { TOOLS } from "../environment";
import { succeed } from "../processes";

export const BUSYBOX_LAYER = join(TOOLS, "rig/busybox.tar");
/** Debian with Slurm, MariaDB, OpenSSH and restic. */
export const DEBIAN_LAYER = join(TOOLS, "rig/debian.tar");

const ENV = ["PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"];

/** A layer of executable files, by path. */
export async function layerOf(files) {
  const [root, layer] = [temporaryFolder(files), join(temporaryFolder(), "layer.tar")];
  for (const path of Object.keys(files)) chmodSync(join(root, path), 0o755);
  await succeed("tar", ["--create", "--file", layer, ...readdirSync(root)], root);
  return layer;
}

async function digestOf(file) {
  const hash = createHash("sha256");
  await pipeline(createReadStream(file), hash);
  return hash.digest("hex");
}

/** Writes images, each as `{ names, layers, config }`, into one archive, in which they share their layers. */
export async function imageArchive(images) {
  const folder = temporaryFolder();
  const digests = new Map();
  for (const layer of new Set<string>(images.flatMap(({ layers }) => layers))) {
    digests.set(layer, await digestOf(layer));
    symlinkSync(layer, join(folder, digests.get(layer)));
  }
  const manifest = images.map(({ names, layers, config }, index) => {
    const Layers = layers.map((layer) => digests.get(layer));
    const rootfs = { type: "layers", diff_ids: Layers.map((digest) => `sha256:${digest}`) };
    const description = { architecture: "amd64", os: "linux", rootfs, config: { Env: ENV, ...config } };
    writeFileSync(join(folder, `${index}.json`), JSON.stringify(description));
    return { Config: `${index}.json`, RepoTags: names, Layers };
  });
  writeFileSync(join(folder, "manifest.json"), JSON.stringify(manifest));
  const archive = join(temporaryFolder(), "images.tar");
  await succeed("tar", ["--create", "--dereference", "--file", archive, ...readdirSync(folder)], folder);
  return archive;
}
