import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { temporaryProject } from "./files";

const SETTINGS = ["user.name=tests", "user.email=tests@example.org", "protocol.file.allow=always"];

export function git(directory, ...args) {
  const settings = SETTINGS.flatMap((setting) => ["-c", setting]);
  return execFileSync("git", [...settings, ...args], { cwd: directory, stdio: "pipe", encoding: "utf8" }).trim();
}

/** Writes files. A null removes one, and `{ link }` makes a symbolic link. */
export function edit(directory, files) {
  for (const [name, content] of Object.entries<string | { link: string } | null>(files)) {
    const path = join(directory, name);
    rmSync(path, { recursive: true, force: true });
    if (content === null) continue;
    mkdirSync(dirname(path), { recursive: true });
    if (typeof content === "string") writeFileSync(path, content);
    else symlinkSync(content.link, path);
  }
}

export function commit(directory, files = {}) {
  edit(directory, files);
  git(directory, "add", "--all");
  git(directory, "commit", "--allow-empty", "--message", "Edit");
}

/** A repository with one commit on `main`. The Pulumi packages are installed in the folder above it. */
export function repositoryWith(files) {
  const directory = join(temporaryProject(), "our repository");
  mkdirSync(directory);
  git(directory, "init", "--initial-branch", "main");
  commit(directory, { ".gitignore": "node_modules\ndist\n*.local.yaml\n", ...files });
  return directory;
}
