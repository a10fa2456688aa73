import { spawnSync, type SpawnSyncReturns } from "node:child_process";
import { basename, dirname } from "node:path";
import { invalidOption } from "../../offline/invalid-option";
import { FILE_LIMITS } from "../../offline/pulumi-yaml";

/** The bytes of a stack file at a git revision, or undefined if the file did not exist then. */
export function readAtRevision(file: string, revision: string): Buffer | undefined {
  const git = (...args: string[]): SpawnSyncReturns<Buffer> =>
    spawnSync("git", args, { cwd: dirname(file), maxBuffer: FILE_LIMITS.bytes });
  const fail = (message: string): never => {
    throw invalidOption("--against", revision, message);
  };

  const commit = git("rev-parse", "--verify", "--end-of-options", `${revision}^{commit}`);
  if (commit.error) fail("Comparing with a revision needs git on the PATH. Install it, or pass a saved plan.");
  if (commit.status !== 0) {
    const cause = commit.stderr.toString().trim();
    fail(`This is neither a saved plan nor a revision of the stack file's repository (${cause}).`);
  }
  const object = `${commit.stdout.toString().trim()}:./${basename(file)}`;
  if (git("cat-file", "-e", object).status !== 0) return undefined;
  const content = git("cat-file", "blob", object);
  if (content.status !== 0) fail("The stack file of this revision is too large, or cannot be read.");
  return content.stdout;
}
