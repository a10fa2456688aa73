import { spawnSync, type SpawnSyncReturns } from "node:child_process";
import { statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { isRecord } from "../../components/util/collections";
import { invalid, InvalidInputError } from "../../components/validation/errors";
import type { Comparable } from "../offline/changes/compare";
import { FILE_LIMITS } from "../offline/pulumi-yaml";
import { readJsonFile } from "../offline/text-file";
import { FORMAT_VERSION } from "./report";

/** What a plan is compared with. */
export interface Baseline {
  readonly resources: readonly Comparable[];
  readonly profile?: unknown;
}

const MAX_PLAN_BYTES = 64 * 2 ** 20;

function refuse(against: string, message: string): never {
  throw new InvalidInputError("The command", [invalid(["--against"], against, message)]);
}

export function isSavedPlan(path: string): boolean {
  return path.endsWith(".json") || (statSync(path, { throwIfNoEntry: false })?.isFile() ?? false);
}

export function readSavedPlan(path: string): Baseline {
  const plan = readJsonFile(path, MAX_PLAN_BYTES, "--against");
  if (isRecord(plan) && typeof plan.formatVersion === "number" && plan.formatVersion > FORMAT_VERSION) {
    refuse(path, `This plan has format ${plan.formatVersion}, from a later release. Upgrade azure-slurm.`);
  }
  if (
    !isRecord(plan) ||
    plan.formatVersion !== FORMAT_VERSION ||
    !Array.isArray(plan.resources) ||
    !plan.resources.every(isComparable)
  ) {
    refuse(path, "This is not a saved plan. Make one with `plan --format json` or `plan --out`.");
  }
  return { resources: plan.resources, profile: plan.profile };
}

function isComparable(resource: unknown): resource is Comparable {
  if (!isRecord(resource)) return false;
  const { urn, type, name, custom, inputs, ignoreChanges } = resource;
  const isNamed = [urn, type, name].every((text) => typeof text === "string");
  return isNamed && typeof custom === "boolean" && isRecord(inputs) && Array.isArray(ignoreChanges);
}

/** A file's bytes at a git revision; undefined if it did not exist then. */
export function readAtRevision(file: string, revision: string): Buffer | undefined {
  const git = (...args: string[]): SpawnSyncReturns<Buffer> =>
    spawnSync("git", args, { cwd: dirname(file), maxBuffer: FILE_LIMITS.bytes });
  const commit = git("rev-parse", "--verify", "--end-of-options", `${revision}^{commit}`);
  if (commit.error)
    refuse(revision, "Comparing with a revision needs git on the PATH. Install it, or give a saved plan.");
  if (commit.status !== 0) {
    refuse(
      revision,
      `This is neither a saved plan nor a revision of the stack file's repository (${commit.stderr.toString().trim()}).`,
    );
  }
  const object = `${commit.stdout.toString().trim()}:./${basename(file)}`;
  if (git("cat-file", "-e", object).status !== 0) return undefined;
  const content = git("cat-file", "blob", object);
  return content.status === 0
    ? content.stdout
    : refuse(revision, "The stack file of this revision is too large, or cannot be read.");
}
