import { readArgs } from "../common/check-args";
import { schemaOf } from "../validation/args-schema";
import type { Schema } from "../validation/schema";
import { type Validation } from "../validation/validation";
import type { SlurmPlatformArgs } from "./args";
import { validateSlurmPlatform } from "./checks";
import { completeSettings, type PlatformSettings } from "./settings";

export const PLATFORM_SCHEMA: Schema = schemaOf("SlurmPlatform");

export interface PlatformReading extends Validation {
  /** Valid only if there are no errors. */
  readonly args: SlurmPlatformArgs;
  readonly settings: PlatformSettings;
}

/** Reads the platform's arguments, however they were typed, and finds every error in them. */
export function readSettings(input: unknown): PlatformReading {
  const { value: args, errors, warnings } = readArgs("SlurmPlatform", input, validateSlurmPlatform);
  return { args, settings: completeSettings(args), errors, warnings };
}
