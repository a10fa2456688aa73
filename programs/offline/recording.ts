import { type ReportedWarning } from "../../components/common/warnings";
import type { Properties } from "./values";

/** A resource as a program declared it. Its secrets are marked where they stand. */
export interface RecordedResource {
  urn: string;
  type: string;
  name: string;
  /** False for a component. */
  custom: boolean;
  parent?: string;
  /** The URN of its provider, unless that is a default one. */
  provider?: string;
  /** The URNs that it had before. */
  aliases: string[];
  inputs: Properties;
  protect: boolean;
  retainOnDelete: boolean;
  /** The id of what it takes over, in place of being created. */
  importId?: string;
  ignoreChanges: string[];
  replaceOnChanges: string[];
  /** What must exist first, its provider included. */
  dependencies: string[];
  /** Those that each input comes from. Only the rules read this, so a report leaves it out. */
  inputDependencies?: Record<string, string[]>;
}

export interface Recording {
  stackUrn: string;
  /** In the order of their URNs. */
  resources: RecordedResource[];
  outputs: Properties;
  /** What the components reported, and what the program logged as a warning. */
  warnings: ReportedWarning[];
  /** The messages that the program logged as errors. */
  errors: string[];
}

/** What a program runs as. */
export interface StackContext {
  project: string;
  stack: string;
  /** As the Pulumi CLI passes it: full keys, and every value as text. */
  config: Record<string, string>;
  secretKeys: string[];
}
