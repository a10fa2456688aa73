import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { mapValues, sum } from "../../components/util/collections";
import { writeTemporary } from "../support/files";

export const RUNS = Number(process.env.BENCH_RUNS ?? 5);

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];

const rounded = (number) => Number(number.toPrecision(3));

/** Runs a Node command to its end. Its memory is the sum of the peaks of all its processes. */
export function runNode(args, statuses = [0]) {
  const peaks = writeTemporary("peaks", "");
  const env = {
    PATH: process.env.PATH,
    PEAKS_FILE: peaks,
    NODE_OPTIONS: `--require ${JSON.stringify(join(__dirname, "report-peak.cjs"))}`,
  };
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { env, encoding: "utf8", maxBuffer: 2 ** 30 });
  assert.ok(statuses.includes(status), stderr + stdout.slice(0, 2000));
  return { stdout, mebibytes: sum(readFileSync(peaks, "utf8").split("\n").map(Number)) / 1024 };
}

/** The CPU time of this process's children that have ended, with that of each descendant that was waited for. */
function cpuSecondsOfChildren() {
  // These are `cutime` and `cstime` of proc(5), which Linux gives in hundredths of a second.
  const ticks = readFileSync("/proc/self/stat", "utf8").split(") ").at(-1).split(" ").slice(13, 15);
  return sum(ticks.map(Number)) / 100;
}

/** Runs the contenders in turn, once to warm the caches and then for the medians, so that all meet the same machine. */
export async function sideBySide(contenders) {
  const samples = mapValues(contenders, () => []);
  for (let run = 0; run <= RUNS; run++) {
    for (const [name, contend] of Object.entries<() => Promise<{ mebibytes?: number }>>(contenders)) {
      const start = performance.now();
      const cpuAtStart = cpuSecondsOfChildren();
      const { mebibytes } = await contend();
      const seconds = (performance.now() - start) / 1000;
      if (run > 0) samples[name].push({ seconds, cpuSeconds: cpuSecondsOfChildren() - cpuAtStart, mebibytes });
    }
  }
  return mapValues(samples, (runs) => mapValues(runs[0], (_, measure) => median(runs.map((run) => run[measure]))));
}

/** A line of the report, for two results of `sideBySide`. The limit is on wall time, and CPU time stands beside it. */
export function timeRatio(work, ours, theirs, limit?) {
  return {
    ...ratio(`${work}, seconds`, ours.seconds, theirs.seconds, limit),
    "CPU ours": rounded(ours.cpuSeconds),
    "CPU against": rounded(theirs.cpuSeconds),
    "CPU ratio": rounded(ours.cpuSeconds / theirs.cpuSeconds),
  };
}

/** A line of the report. Without a limit it only informs. */
export function ratio(work, ours, theirs, limit?) {
  return {
    work,
    ours: rounded(ours),
    against: rounded(theirs),
    ratio: rounded(ours / theirs),
    ...(limit && { "at most": limit, holds: ours / theirs <= limit }),
  };
}
