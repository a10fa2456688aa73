import { isOutput } from "../common/check-args";
import { schemaOf } from "../validation/args-schema";
import { isRecord } from "../util/collections";
import { read, type Reading } from "../validation/read";
import { resolve, type Schema } from "../validation/schema";
import { validation, type Validation } from "../validation/validation";
import { mountErrors, type Mount } from "./mount";

/** Other keys are ignored, because TypeScript accepts any wider object as a `Mount`. */
const MOUNT_SCHEMA: Schema = {
  ...resolve({ $ref: "#/definitions/Mount" }, schemaOf("MountVolumes")),
  additionalProperties: true,
  definitions: schemaOf("MountVolumes").definitions,
};

/** Parses and validates a mount that no constructor has checked: a function's argument, or an Output's value. */
export function readMount(input: unknown): Reading<Mount> {
  const validate = (mount: Mount): Validation => validation(mountErrors(untrimmed(mount, input)));
  const { value, errors, warnings } = read(input, MOUNT_SCHEMA, validate, { isOutput, fromProgram: true });
  return {
    value: untrimmed(value, input),
    // An object, such as an Output or a resource, cannot be shown as JSON.
    errors: errors.map((error) => (isRecord(error.value) ? { ...error, value: undefined } : error)),
    warnings,
  };
}

/** The parser trims strings, but a directory's name may end in a space. */
function untrimmed(mount: Mount, input: unknown): Mount {
  const given = (key: "exportPath" | "mountPath"): string =>
    isRecord(input) && typeof input[key] === "string" ? input[key] : mount[key];
  return { ...mount, exportPath: given("exportPath"), mountPath: given("mountPath") };
}
