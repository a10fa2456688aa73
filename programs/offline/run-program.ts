import { fork } from "node:child_process";
import { once } from "node:events";
import { invalid, InvalidInputError, throwIfInvalid, type ValidationError } from "../../components/validation/errors";
import type { Entry } from "./entry";
import type { Recording, StackContext } from "./recording";

export interface Job {
  entry: Entry;
  context: StackContext;
}

export type Outcome = { recording: Recording } | { errors: ValidationError[] };

/** The providers' SDKs take defaults from these, which would make a plan differ between machines. */
const AMBIENT_SETTINGS = /^(PULUMI_|ARM_|AZURE_(?!SLURM_)|KUBECONFIG$)/;

/** Runs a program in a process of its own, where it can neither print to the report nor end the command. */
export async function runProgram(job: Job): Promise<Recording> {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !AMBIENT_SETTINGS.test(name)));
  const child = fork(require.resolve("./child"), {
    cwd: job.entry.directory,
    env,
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
  const outcomes: Outcome[] = [];
  let errorOutput = "";
  child.on("message", (outcome: Outcome) => outcomes.push(outcome));
  child.stderr?.on("data", (chunk: Buffer) => (errorOutput += chunk.toString()));
  child.send(job);
  await once(child, "close");

  const subject = `The stack "${job.context.stack}"`;
  const earlyExit = invalid([], undefined, `The program exited early. ${errorOutput}`.trim());
  const outcome = outcomes[0] ?? { errors: [earlyExit] };
  if ("errors" in outcome) throw new InvalidInputError(subject, outcome.errors);
  throwIfInvalid(
    subject,
    outcome.recording.errors.map((message) => invalid([], undefined, message)),
  );
  return outcome.recording;
}
