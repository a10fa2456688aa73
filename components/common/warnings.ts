import * as pulumi from "@pulumi/pulumi";
import { channel } from "node:diagnostics_channel";
import { redactPath, redactText } from "../util/credentials";
import { formatPath } from "../util/paths";
import { printable } from "../util/text";
import type { Warning } from "../validation/warnings";

/** The component whose arguments a warning is about. */
export interface WarningSource {
  /** Its class, such as `SharedStorage`. */
  readonly component: string;
  /** Its name in Pulumi. */
  readonly name: string;
}

export interface ReportedWarning extends Warning {
  /** Absent for a warning about the stack's config. */
  readonly source?: WarningSource;
}

/** Carries each `ReportedWarning` to `azure-slurm plan`, even from another copy of this package. */
export const WARNINGS_CHANNEL = channel("azure-slurm:warning");

let isMuted = false;

/** Publishes the warnings when `plan` is listening, and otherwise writes them to Pulumi's log. */
export function reportWarnings(warnings: readonly Warning[], source?: WarningSource): void {
  if (isMuted) return;
  for (const warning of warnings) {
    const reported: ReportedWarning = { ...warning, source };
    if (WARNINGS_CHANNEL.hasSubscribers) WARNINGS_CHANNEL.publish(reported);
    else void pulumi.log.warn(logLine(reported));
  }
}

/** For a component that has already reported its children's warnings, at the paths of its own arguments. */
export function withoutWarnings<T>(declareChildren: () => T): T {
  const wasMuted = isMuted;
  isMuted = true;
  try {
    return declareChildren();
  } finally {
    isMuted = wasMuted;
  }
}

function logLine({ rule, path, message, source }: ReportedWarning): string {
  const subject = source ? `${source.component} "${source.name}": ` : "";
  return printable(`${subject}${formatPath(redactPath(path))}: ${redactText(message)} [${rule}]`);
}
