// The process in which `runProgram` runs a program.
import { loadEntry } from "./entry";
import { errorsOfFailure } from "./failure";
import { Recorder } from "./recorder";
import type { Job, Outcome } from "./run-program";

const IS_DEBUGGING = Boolean(process.env.AZURE_SLURM_DEBUG);
const NEVER_FINISHED =
  "The program never finished. Look for a resource that depends on its own parent, or a promise that never settles.";

// The SDK formats a stack trace for every promise, which is a third of a plan's time.
if (!IS_DEBUGGING) Error.stackTraceLimit = 0;

process.once("message", ({ entry, context }: Job) => {
  const recorder = new Recorder(context);
  let isFinished = false;
  // An error in an `apply` surfaces only through these events.
  process.on("unhandledRejection", fail).on("uncaughtException", fail);
  // Only an empty event loop shows that no `apply` is still to declare a resource.
  process.once("beforeExit", () => {
    if (isFinished) finish({ recording: recorder.recording() });
    else fail(new Error(NEVER_FINISHED));
  });
  recorder.run(() => loadEntry(entry.file)).then(() => (isFinished = true), fail);
});

function fail(error: unknown): void {
  finish({ errors: errorsOfFailure(error, { withStackTrace: IS_DEBUGGING }) });
}

function finish(outcome: Outcome): void {
  process.send?.(outcome, () => process.exit());
}
