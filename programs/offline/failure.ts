import { RunError } from "@pulumi/pulumi";
import { isRecord } from "../../components/util/collections";
import { invalid, InvalidInputError, type ValidationError } from "../../components/validation/errors";

/** Whether the JavaScript engine threw this, as opposed to code that meant to refuse something. */
export function isCrash(thrown: unknown): boolean {
  return [TypeError, RangeError, ReferenceError].some((kind) => thrown instanceof kind);
}

/** Describes whatever a program threw as errors for a report. */
export function errorsOfFailure(thrown: unknown, { withStackTrace }: { withStackTrace: boolean }): ValidationError[] {
  const validationErrors =
    validationErrorsIn(thrown) ?? (RunError.isInstance(thrown) ? validationErrorsIn(thrown.cause) : undefined);
  if (validationErrors) return validationErrors;
  const trace = withStackTrace && thrown instanceof Error ? thrown.stack : undefined;
  const cause = trace ?? (thrown instanceof Error ? thrown.message : String(thrown));
  return [invalid([], undefined, `The program failed: ${cause}`)];
}

/** Goes by shape, because a program may have its own copy of this package. In an older one, only `faults` exists. */
function validationErrorsIn(thrown: unknown): ValidationError[] | undefined {
  if (!isRecord(thrown) || thrown.name !== "InvalidInputError") return undefined;
  const errors = thrown.errors ?? thrown.faults;
  if (!Array.isArray(errors) || errors.length === 0) return undefined;
  // The constructor accepts both forms.
  return [...new InvalidInputError("The program", errors as ValidationError[]).errors];
}
