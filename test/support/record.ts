import assert from "node:assert/strict";
import { SlurmCluster, SlurmPlatform } from "../../components";
import { mapValues } from "../../components/util/collections";
import { Recorder } from "../../programs/offline/recorder";
import { oncePerRun } from "./once";
import { withSdkShortcuts } from "./sdk-shortcuts";
import { SLURM_ALONE } from "./stacks";

/** Runs a program in this process against the simulated providers, and returns its plain recording. */
export async function runRecorder(context, program) {
  const recorder = new Recorder(context);
  try {
    await withSdkShortcuts(() => recorder.run(program));
  } finally {
    recorder.stop();
  }
  return recorder.recording();
}

function recordingOf(program, config = {}, secretKeys = []) {
  return runRecorder({ project: "slurm-platform", stack: "test", config, secretKeys }, program);
}

/** Runs a program against the simulated providers, and returns what it declared, with ways to look things up. */
export async function record(program, config = {}, secretKeys = []) {
  return withQueries(await recordingOf(program, config, secretKeys));
}

async function recordOnce(Component, name, args) {
  return withQueries(await oncePerRun([name, args], () => recordingOf(() => outputsOf(new Component(name, args)))));
}

export function recordPlatform(args) {
  return recordOnce(SlurmPlatform, "platform", args);
}

/** `SLURM_ALONE` with some changes, which takes a fraction of a platform's time. Each node set gets its own pool. */
export function recordSlurm(changes = {}) {
  const args = { ...SLURM_ALONE, ...changes };
  const nodeSets = mapValues(args.nodeSets, (set, pool) => ({ placement: { nodeSelector: { pool } }, ...set }));
  return recordOnce(SlurmCluster, "slurm", { ...args, nodeSets });
}

/** A component's own outputs, without the SDK's fields. */
export function outputsOf(component) {
  return Object.fromEntries(
    Object.entries(component).filter(([key, value]) => value !== undefined && !key.startsWith("__") && key !== "urn"),
  );
}

function withQueries(recording) {
  const byUrn = new Map<string, (typeof recording.resources)[number]>(recording.resources.map((r) => [r.urn, r]));

  /** The custom resources of a kind, such as `Subnet`, whose Pulumi name has the given ending. */
  const all = (kind, ending = "") => {
    const ofKind = new RegExp(`[:/]${kind}$`);
    return recording.resources.filter(({ custom, type, name }) => custom && ofKind.test(type) && name.endsWith(ending));
  };

  const one = (kind, ending = "") => {
    const found = all(kind, ending);
    assert.equal(found.length, 1, `expected one ${kind} *${ending}, found: ${found.map(({ name }) => name)}`);
    return found[0];
  };

  /** Everything that the engine finishes before it starts on a resource: dependencies and parents, and theirs. */
  const awaitedBy = (resource) => {
    const awaited = new Set([resource]);
    for (const { dependencies, parent } of awaited) {
      for (const urn of parent ? [...dependencies, parent] : dependencies) awaited.add(byUrn.get(urn));
    }
    awaited.delete(resource);
    return awaited;
  };

  return { ...recording, all, one, awaitedBy, inputs: (kind, ending = "") => one(kind, ending).inputs };
}
