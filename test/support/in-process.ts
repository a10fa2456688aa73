// Runs the compiled command in the test's own process, where its modules are already loaded. The platform program runs
// here too, once for each distinct stack. Any other program still gets a process of its own, with the given `env`.
// Use `./cli` when the command's process matters: for how it starts or ends, or for its standard input.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { mock } from "node:test";
import { onlyForwards } from "../../programs/platform/forwarder";
import { FILE_KEYS } from "../../programs/platform/project-layout";
import { ROOT, writeTemporary } from "./files";
import { oncePerRun } from "./once";
import { runRecorder } from "./record";

const compiled = createRequire(join(ROOT, "dist/index.js"));
const PLATFORM_PROGRAM = compiled.resolve("./programs/platform");
const runner = compiled("./programs/offline/run-program");
const runInChildProcess = runner.runProgram;
let lastRun = Promise.resolve();

/** Takes and returns what `azureSlurm` does. Await each call before the next, because it takes over the process. */
export async function azureSlurmInProcess(args, { cwd = ROOT, env = {} } = {}) {
  const { runCommand } = compiled("./programs/cli/main");
  const original = { cwd: process.cwd(), env: process.env, exitCode: process.exitCode };
  const output = { stdout: "", stderr: "" };
  const writes = Object.keys(output).map((name) =>
    mock.method(process[name], "write", (text) => Boolean((output[name] += text))),
  );
  // A dumb terminal gets no spinner.
  Object.assign(process, { env: { PATH: "", TERM: "dumb", ...env }, exitCode: 0 });
  try {
    process.chdir(cwd);
    await withPlansInProcess(() => runCommand(args, { startsProcessEarly: false }));
    return { status: process.exitCode, ...output };
  } finally {
    for (const write of writes) write.mock.restore();
    process.chdir(original.cwd);
    Object.assign(process, { env: original.env, exitCode: original.exitCode });
  }
}

/** Takes and returns what `planJson` does. */
export async function planInProcess(text, ...more) {
  const file = writeTemporary("stack.yaml", text);
  const { status, stdout } = await azureSlurmInProcess(["plan", "--config-file", file, "--format", "json", ...more]);
  return { status, stdout, ...JSON.parse(stdout) };
}

/** Plans one of programs/examples, once for all the tests that read it. */
export function planExample(name) {
  return oncePerRun(["example", name], async () => {
    const { status, stdout } = await azureSlurmInProcess([
      "plan",
      "--cwd",
      `programs/examples/${name}`,
      "--format",
      "json",
    ]);
    return { status, ...JSON.parse(stdout) };
  });
}

/** Runs compiled code that plans stacks, and keeps the plans of one CommonJS program in this process too. */
export async function withPlansInProcess(action, program = PLATFORM_PROGRAM) {
  runner.runProgram = (job) =>
    ([job.entry.file, forwardedBy(job.entry)].includes(program) ? runHere : runInChildProcess)(job);
  try {
    return await action();
  } finally {
    runner.runProgram = runInChildProcess;
    // A command that refuses its other input does not wait for its program.
    await Promise.allSettled([lastRun]);
  }
}

const forwardedBy = ({ file }) => onlyForwards(readFileSync(file, "utf8")) && PLATFORM_PROGRAM;

/** A program that succeeds or refuses its config runs here. What any other failure means is the real runner's to say. */
async function runHere(job) {
  if (job.listsLoadedFiles) return runInChildProcess(job);
  const readsFiles = Object.keys(job.context.config).some((key) => FILE_KEYS.some((name) => key.endsWith(name)));
  const run = () => inTurn(() => recordProgram(job));
  try {
    return await (readsFiles ? run() : oncePerRun([job.entry, job.context], run));
  } catch (error) {
    const refusal = error.cause ?? error;
    if (refusal.name === "InvalidInputError") throw refusal;
    return runInChildProcess(job);
  }
}

async function recordProgram({ entry, context, environment }) {
  const { env } = process;
  process.env = { ...env, ...environment };
  for (const file of [entry.file, PLATFORM_PROGRAM]) delete compiled.cache[file];
  try {
    const recording = await runRecorder(context, () => compiled(entry.file));
    assert.deepEqual(recording.errors, []);
    // The real runner sends it as JSON.
    return JSON.parse(JSON.stringify({ ...recording, loadedFiles: [] }));
  } finally {
    process.env = env;
  }
}

/** The command plans a stack and its baseline at once, but the SDK runs one program at a time. */
function inTurn(run) {
  return (lastRun = lastRun.then(run, run));
}
