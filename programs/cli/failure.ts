// Turns whatever ended a command early into a report.
import { CommanderError } from "commander";
import { redactText } from "../../components/util/credentials";
import { invalid, InvalidInputError } from "../../components/validation/errors";
import { redactReport } from "./redact";
import { errorReport, type Report, type Source } from "./report";

const DEFECT = "This is a defect of azure-slurm, and nothing was checked. AZURE_SLURM_DEBUG=1 shows the stack trace.";

class FailureWithSource extends Error {
  constructor(
    readonly source: Source,
    cause: unknown,
  ) {
    super(undefined, { cause });
  }
}

/** Runs part of a command, so that the report of its failure names the files that were chosen. */
export async function withSource<T>(source: Source, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw new FailureWithSource(source, error);
  }
}

export interface Failure {
  readonly report: Report;
  /** What a terminal shows. */
  readonly text: string;
}

export function describeFailure(thrown: unknown): Failure {
  if (thrown instanceof FailureWithSource) {
    const { report, text } = describeFailure(thrown.cause);
    return { report: { ...report, source: thrown.source }, text };
  }
  const error = thrown instanceof CommanderError ? usageError(thrown) : thrown;
  if (error instanceof InvalidInputError)
    return { report: redactReport(errorReport(error.errors)), text: error.message };
  const trace = process.env.AZURE_SLURM_DEBUG && error instanceof Error ? error.stack : undefined;
  const message = `${redactText(trace ?? String(error))}\n${DEFECT}`;
  return {
    report: { ...errorReport([invalid([], undefined, message)]), internalError: true },
    text: `Internal error: ${message}`,
  };
}

function usageError({ code, message }: CommanderError): InvalidInputError {
  const cause = code === "commander.help" ? "No command was given." : message.replace(/^error: /, "");
  return new InvalidInputError("The command", [
    invalid([], undefined, `${cause.replaceAll("\n", " ")} (see azure-slurm --help)`),
  ]);
}
