// The process in which `runProgram` runs a program.
import { subscribe } from "node:diagnostics_channel";
import { readFileSync } from "node:fs";
import { onlyForwards } from "../platform/forwarder";
import { loadEntry } from "./entry";
import { errorsOfFailure, isCrash } from "./failure";
import { loadedFiles } from "./loaded-files";
import { Recorder } from "./recorder";
import type { Job, Message, Outcome } from "./run-program";
import { ENGINE_ERRORS_CHANNEL, UnsupportedSdkError } from "./sdk";

const IS_DEBUGGING = Boolean(process.env.AZURE_SLURM_DEBUG);
const PLATFORM_PROGRAM = require.resolve("../platform");
const NEVER_FINISHED =
  "The program never finished. Look for a resource that depends on its own parent, or a promise that never settles.";

// The SDK formats a stack trace for every promise, which is a third of a plan's time.
// The benchmarks' bare program must have the same settings.
if (!IS_DEBUGGING) Error.stackTraceLimit = 0;

// Some libraries talk to a parent process if they find one. Under Pulumi they find none.
const sendToParent = process.send?.bind(process);
process.send = undefined;

process.once("message", ({ entry, context, environment, listsLoadedFiles }: Job) => {
  // This process may have been started before the job was known.
  process.chdir(entry.directory);
  Object.assign(process.env, environment);
  const recorder = new Recorder(context);
  let isStarted = false;
  let isFinished = false;

  const fail = (error: unknown): void => {
    const isOurs = !isStarted || (isCrash(error) && isPlatformProgram(entry.file));
    if (isOurs || error instanceof UnsupportedSdkError) reportDefect(error);
    else finish({ errors: errorsOfFailure(error, { withStackTrace: IS_DEBUGGING }) });
  };
  // An error in an `apply` surfaces only through these events.
  process.on("unhandledRejection", fail).on("uncaughtException", fail);
  // The SDK would pass these on as the program's own errors, which the program may even catch.
  subscribe(ENGINE_ERRORS_CHANNEL.name, (error) => {
    if (isCrash(error) || error instanceof UnsupportedSdkError) reportDefect(error);
  });
  // Only an empty event loop shows that no `apply` is still to declare a resource.
  process.once("beforeExit", () => {
    try {
      if (isFinished) finish({ recording: recorder.recording(), loadedFiles: listsLoadedFiles ? loadedFiles() : [] });
      else fail(new Error(NEVER_FINISHED));
    } catch (error) {
      reportDefect(error);
    }
  });

  const program = async (): Promise<unknown> => {
    await send({ isStarted: true });
    isStarted = true;
    return loadEntry(entry.file);
  };
  recorder.run(program).then(() => (isFinished = true), fail);
});

function isPlatformProgram(file: string): boolean {
  return file === PLATFORM_PROGRAM || onlyForwards(readFileSync(file, "utf8"));
}

function reportDefect(error: unknown): void {
  finish({ defect: (IS_DEBUGGING && error instanceof Error ? error.stack : undefined) ?? String(error) });
}

function finish(outcome: Outcome): void {
  void send(outcome).then(() => process.exit());
}

function send(message: Message): Promise<unknown> {
  return new Promise((resolve) => sendToParent?.(message, resolve));
}
