import { isAtOrUnder } from "../../components/util/paths";
import { SECRET_MASK } from "../../components/util/text";
import { InvalidInputError, type ValidationError } from "../../components/validation/errors";
import type { Project } from "./project";
import { runProgram, type Run, type RunOptions } from "./run-program";
import type { Encrypted, StackFile } from "./stack-file";

/** Records what a project's program declares for a stack file, or throws the errors of both at once. */
export async function recordStack(
  project: Project,
  stack: string,
  file: StackFile,
  options: RunOptions = {},
): Promise<Run> {
  const { config, secretKeys, encrypted } = file;
  const subject = `The stack "${stack}"`;
  const recording = await runProgram({
    ...options,
    entry: project.entry,
    context: { project: project.name, stack, config: { ...project.config, ...config }, secretKeys },
  }).catch((error: unknown) => {
    if (!(error instanceof InvalidInputError)) throw error;
    const errors = error.errors.map((each) => explainEncrypted(each, encrypted));
    throw new InvalidInputError(subject, maskSecretPlaceholders([...file.errors, ...errors], encrypted));
  });
  if (file.errors.length > 0) throw new InvalidInputError(subject, file.errors);
  return recording;
}

/** An error at an encrypted value is about its placeholder, not about what the user wrote. */
function explainEncrypted(error: ValidationError, encrypted: readonly Encrypted[]): ValidationError {
  if (!encrypted.some(({ path }) => isAtOrUnder(error.path, path))) return error;
  const note =
    "The value is encrypted, and an offline plan cannot read it. Store values that decide the plan as plain text.";
  return { ...error, value: SECRET_MASK, message: `${error.message} ${note}` };
}

/** A secret placeholder, and each id or name within it, which a program may use apart from the rest. */
export function partsOfPlaceholder(placeholder: string): string[] {
  return [placeholder, ...(placeholder.match(/hidden\w+|[\da-f-]{36}/g) ?? [])];
}

/** Masks each secret placeholder, and each id or name within one. Names and URNs are left alone, to stay unique. */
export function maskSecretPlaceholders<T>(value: T, encrypted: readonly Encrypted[]): T {
  if (encrypted.length === 0) return value;
  const parts = encrypted.flatMap(({ placeholder }) => partsOfPlaceholder(placeholder));
  const mask = (key: string, inner: unknown): unknown =>
    typeof inner === "string" && key !== "name" && !inner.startsWith("urn:pulumi:")
      ? parts.reduce((text, part) => text.replaceAll(part, SECRET_MASK), inner)
      : inner;
  return JSON.parse(JSON.stringify(value), mask) as T;
}
