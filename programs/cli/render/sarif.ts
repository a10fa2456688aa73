import { isAbsolute, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Sarif from "sarif";
import { sortedUnique } from "../../../components/util/collections";
import { printable } from "../../../components/util/text";
import type { Waiver } from "../../../policies/engine/config";
import { allRules } from "../../../policies/packs";
import type { Finding, GatedChange, Location, Report } from "../report";
import { adviceOn, shortName, valuesOf } from "./wording";

/** A SARIF 2.1.0 log. What has no file of its own is placed in the stack file, because code scanning needs one. */
export function renderSarif({ findings, waived, changes = [], errors }: Report, stackFile?: string): string {
  const results = [
    ...[...findings, ...waived].map((finding) => findingResult(finding, stackFile)),
    ...changes.filter(({ impact }) => impact !== "safe").map((change) => changeResult(change, stackFile)),
  ];
  const notifications = errors.map((error): Sarif.Notification => ({
    level: "error",
    message: plainMessage([error.path, error.message].filter(Boolean).join(": ")),
    ...(error.file !== undefined && { locations: [locate(error)] }),
  }));
  const log: Sarif.Log = {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: {
          driver: {
            name: "azure-slurm",
            rules: sortedUnique(results.map(({ ruleId = "" }) => ruleId)).map(describeRule),
          },
        },
        invocations: [{ executionSuccessful: errors.length === 0, toolExecutionNotifications: notifications }],
        results,
      },
    ],
  };
  return `${JSON.stringify(log, null, 2)}\n`;
}

function findingResult(finding: Finding, stackFile: string | undefined): Sarif.Result {
  const { rule, level, resource, path, message, waiver, file = stackFile, line } = finding;
  return {
    ruleId: rule,
    level: level === "mandatory" ? "error" : "warning",
    message: plainMessage(`${[shortName(resource), path].filter(Boolean).join(", ")}: ${message}`),
    locations: [{ ...locate({ file, line }), logicalLocations: [{ fullyQualifiedName: resource }] }],
    ...suppression(waiver),
  };
}

function changeResult(change: GatedChange, file: string | undefined): Sarif.Result {
  return {
    ruleId: `change-${change.impact}`,
    level: change.blocked ? "error" : "warning",
    message: plainMessage(
      `${[`${change.action} ${shortName(change.urn)}`, valuesOf(change)].filter(Boolean).join(", ")}. ${adviceOn(change)}`,
    ),
    locations: [{ ...locate({ file }), logicalLocations: [{ fullyQualifiedName: change.urn }] }],
    ...suppression(change.waiver),
  };
}

function suppression(waiver: Waiver | undefined): Pick<Sarif.Result, "suppressions"> {
  return waiver ? { suppressions: [{ kind: "external", justification: waiver.reason }] } : {};
}

function describeRule(id: string): Sarif.ReportingDescriptor {
  const rule = allRules.find((candidate) => candidate.id === id);
  return rule
    ? {
        id,
        shortDescription: plainMessage(rule.reason),
        help: plainMessage(rule.fix),
        properties: { severity: rule.severity },
      }
    : { id };
}

/** In a SARIF message, brackets make a link and braces a placeholder. */
function plainMessage(text: string): { text: string } {
  return {
    text: printable(text)
      .replace(/[\\[\]]/g, "\\$&")
      .replace(/[{}]/g, "$&$&"),
  };
}

function locate({ file, line = 1 }: Location): Sarif.Location {
  if (file === undefined) return {};
  const path = relative(".", file);
  const isOutside = path.startsWith(`..${sep}`) || isAbsolute(path);
  const uri = isOutside ? pathToFileURL(file).href : path.split(sep).map(encodeURIComponent).join("/");
  return { physicalLocation: { artifactLocation: { uri }, region: { startLine: line } } };
}
