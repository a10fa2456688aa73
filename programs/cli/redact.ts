import { redact, redactPath, redactText } from "../../components/util/credentials";
import type { Report } from "./report";

/**
 * The last step before a report is printed or written. Plans and errors are redacted where they are made, which is
 * where the most is known about them. This catches what was added since, such as a message from a team's own rule.
 */
export function redactReport<T extends Report>(report: T): T {
  return redact({
    ...report,
    errors: report.errors.map((error) => ({ ...withSafePath(error), value: redactAt(error.path, error.value) })),
    findings: report.findings.map(withSafePath),
    waived: report.waived.map(withSafePath),
    ...(report.edits && { edits: report.edits.map(redactDifference) }),
    ...(report.changes && {
      changes: report.changes.map(({ suggestedWaiver, ...change }) => ({
        ...redactDifference(change),
        ...(suggestedWaiver && { suggestedWaiver: redactDifference(suggestedWaiver) }),
      })),
    }),
  });
}

function redactDifference<T extends { path: string; old?: unknown; new?: unknown }>(difference: T): T {
  const { path, old, new: next } = difference;
  return { ...withSafePath(difference), old: redactAt(path, old), new: redactAt(path, next) };
}

function redactAt(dottedPath: string, value: unknown): unknown {
  return redact(value, dottedPath.split("."));
}

function withSafePath<T extends { path: string }>(item: T): T {
  return { ...item, path: redactText(redactPath(item.path.split(".")).join(".")) };
}
