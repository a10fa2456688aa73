// The process in which `runProgram` runs a program.
import { isRecord } from "../../components/util/collections";
import { invalid, type ValidationError } from "../../components/validation/errors";
import { loadEntry } from "./entry";
import { Recorder } from "./recorder";
import type { Job, Outcome } from "./run-program";

const IS_DEBUGGING = Boolean(process.env.AZURE_SLURM_DEBUG);
const HANG =
  "The program never finished. Look for a resource that depends on its own parent, or a promise that never settles.";

// The SDK formats a stack trace for every promise, which is a third of a plan's time.
if (!IS_DEBUGGING) Error.stackTraceLimit = 0;

process.once("message", ({ entry, context }: Job) => {
  const recorder = new Recorder(context);
  let isFinished = false;
  // An error in an `apply` surfaces only like this.
  process.on("unhandledRejection", fail).on("uncaughtException", fail);
  // Only an empty event loop shows that no `apply` is still to declare a resource.
  process.once("beforeExit", () => (isFinished ? finish({ recording: recorder.recording() }) : fail(new Error(HANG))));
  recorder.run(() => loadEntry(entry.file)).then(() => (isFinished = true), fail);
});

function fail(error: unknown): void {
  // By shape, because the program may have its own copy of the library.
  const errors =
    isRecord(error) && error.name === "InvalidInputError" ? (error.errors as ValidationError[]) : undefined;
  const cause = error instanceof Error ? ((IS_DEBUGGING ? error.stack : undefined) ?? error.message) : String(error);
  finish({ errors: errors ?? [invalid([], undefined, `The program failed: ${cause}`)] });
}

function finish(outcome: Outcome): void {
  process.send?.(outcome, () => process.exit());
}
