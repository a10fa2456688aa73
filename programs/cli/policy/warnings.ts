import type { ReportedWarning, WarningSource } from "../../../components/common/warnings";
import { formatPath } from "../../../components/util/paths";
import type { Recording } from "../../offline/recording";
import type { Finding } from "../report";

/** Reports a warning as an advisory about its component, or else about the stack. */
export function warningAsFinding({ rule, path, message, source }: ReportedWarning, recording: Recording): Finding {
  const finding: Finding = { rule, level: "advisory", resource: recording.stackUrn, path: formatPath(path), message };
  // The platform's arguments are the stack's config, so its paths need no component to make sense.
  if (!source || source.component === "SlurmPlatform") return finding;
  const urn = urnOf(source, recording);
  if (urn !== undefined) return { ...finding, resource: urn };
  return { ...finding, message: `${source.component} "${source.name}": ${message}` };
}

/** Undefined when components under different parents have the same type and name. */
function urnOf({ component, name }: WarningSource, { resources }: Recording): string | undefined {
  const type = `azure-slurm:index:${component}`;
  const [match, another] = resources.filter((resource) => resource.type === type && resource.name === name);
  return another ? undefined : match?.urn;
}
