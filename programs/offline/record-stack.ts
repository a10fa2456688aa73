import { isAtOrUnder } from "../../components/util/paths";
import { SECRET_MASK } from "../../components/util/text";
import { InvalidInputError, type ValidationError } from "../../components/validation/errors";
import type { Project } from "./project";
import type { Recording } from "./recording";
import { runProgram } from "./run-program";
import type { Encrypted, StackFile } from "./stack-file";

/** Records what a project's program declares for a stack file, or throws the errors of both at once. */
export async function recordStack(project: Project, stack: string, file: StackFile): Promise<Recording> {
  const { config, secretKeys, encrypted } = file;
  const subject = `The stack "${stack}"`;
  const recording = await runProgram({
    entry: project.entry,
    context: { project: project.name, stack, config: { ...project.config, ...config }, secretKeys },
  }).catch((error: unknown) => {
    if (!(error instanceof InvalidInputError)) throw error;
    const errors = error.errors.map((found) => explainEncrypted(found, encrypted));
    throw new InvalidInputError(subject, hideStandIns([...file.errors, ...errors], encrypted));
  });
  if (file.errors.length > 0) throw new InvalidInputError(subject, file.errors);
  return recording;
}

/** The program judged a stand-in, not what the user wrote. */
function explainEncrypted(found: ValidationError, encrypted: readonly Encrypted[]): ValidationError {
  if (!encrypted.some(({ path }) => isAtOrUnder(found.path, path))) return found;
  const note = "The value is encrypted, and an offline plan cannot read it: store what decides the plan as plain text.";
  return { ...found, value: SECRET_MASK, message: `${found.message} ${note}` };
}

/** Masks each stand-in, and each id or name within one, wherever it went. Names and URNs keep theirs, to stay unique. */
export function hideStandIns<T>(value: T, encrypted: readonly Encrypted[]): T {
  if (encrypted.length === 0) return value;
  const parts = encrypted.flatMap(({ standIn }) => [standIn, ...(standIn.match(/hidden\w+|[\da-f-]{36}/g) ?? [])]);
  const hide = (key: string, inner: unknown): unknown =>
    typeof inner === "string" && key !== "name" && !inner.startsWith("urn:pulumi:")
      ? parts.reduce((text, part) => text.replaceAll(part, SECRET_MASK), inner)
      : inner;
  return JSON.parse(JSON.stringify(value), hide) as T;
}
