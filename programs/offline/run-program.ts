import { invalid, InvalidInputError, throwIfInvalid, type ValidationError } from "../../components/validation/errors";
import type { Entry } from "./entry";
import { ProgramProcess, type Exit } from "./program-process";
import type { Recording, StackContext } from "./recording";

export interface RunOptions {
  /** Variables to add to the program's environment. */
  readonly environment?: Readonly<Record<string, string>>;
  readonly listsLoadedFiles?: boolean;
  /** A process that was started ahead of time. Without one, the program gets a new process. */
  readonly startedProcess?: ProgramProcess;
}

export interface Job extends Omit<RunOptions, "startedProcess"> {
  entry: Entry;
  context: StackContext;
}

export interface Run extends Recording {
  /** The modules that the program's process loaded. It is empty unless the job asks for them. */
  loadedFiles: string[];
}

/** What the program declared, what is wrong with it, or what is wrong with this package. */
export type Outcome =
  { recording: Recording; loadedFiles: string[] } | { errors: ValidationError[] } | { defect: string };

export type Message = Outcome | { isStarted: true };

/**
 * Runs a program in a process of its own, where it can neither print to the report nor end the command. It throws an
 * `InvalidInputError` only if the program is at fault.
 */
export async function runProgram({ startedProcess, ...job }: Job & RunOptions): Promise<Run> {
  const exit = await (startedProcess ?? new ProgramProcess(job.environment)).run(job);
  // Ctrl-C reaches both processes, and the child's end may be noticed first. Listeners clean up before this one ends.
  if (exit.signal === "SIGINT") {
    process.emit("SIGINT", "SIGINT");
    process.kill(process.pid, "SIGINT");
  }

  const subject = `The stack "${job.context.stack}"`;
  const outcome = exit.messages.find((message): message is Outcome => !("isStarted" in message)) ?? earlyExit(exit);
  if ("defect" in outcome) throw new Error(outcome.defect);
  if ("errors" in outcome) throw new InvalidInputError(subject, outcome.errors);
  throwIfInvalid(
    subject,
    outcome.recording.errors.map((message) => invalid([], undefined, message)),
  );
  return { ...outcome.recording, loadedFiles: outcome.loadedFiles };
}

function earlyExit({ messages, signal, errorOutput }: Exit): Outcome {
  if (signal) return { defect: `The program's process was ended by ${signal}. ${errorOutput}`.trim() };
  if (messages.length === 0) return { defect: `The program's process could not start. ${errorOutput}`.trim() };
  return { errors: [invalid([], undefined, `The program exited early. ${errorOutput}`.trim())] };
}
