import { isAbsolute, relative, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Sarif from "sarif";
import { sortedUnique } from "../../../components/util/collections";
import { printable } from "../../../components/util/text";
import type { Waiver } from "../../../policies/engine/config";
import type { Rule } from "../../../policies/engine/rule";
import { describeId } from "../policy/describe";
import type { Finding, GatedChange, Location, Report, Source } from "../report";
import { introduction } from "../review";
import { Importance } from "../review/document";
import { adviceOn, changeEntry } from "../review/notable-changes";
import { verdict } from "../review/verdict";
import { shortName } from "../review/words";
import type { RenderContext } from "./context";

type Locate = (location: Location) => Sarif.Location;

/** A SARIF 2.1.0 log. What has no file of its own is placed in the stack file, because code scanning needs one. */
export function renderSarif(report: Report, { directory = ".", rules }: RenderContext = {}): string {
  const { findings, waived, changes = [], errors, source } = report;
  const artifactAt = (file: string): Sarif.ArtifactLocation => ({ uri: uriOf(resolve(directory, file)) });
  const locate: Locate = ({ file = source?.stackFile, line = 1 }) =>
    file ? { physicalLocation: { artifactLocation: artifactAt(file), region: { startLine: line } } } : {};
  const results = [
    ...[...findings, ...waived].map((finding) => findingResult(finding, locate)),
    ...changes.filter(({ impact }) => impact !== "safe").map((change) => changeResult(change, locate)),
  ];
  const notifications = errors.map((error): Sarif.Notification => ({
    level: "error",
    message: plainMessage([error.path, error.message].filter(Boolean).join(": ")),
    ...(error.file !== undefined && { locations: [locate(error)] }),
  }));
  const run: Sarif.Run = {
    tool: {
      driver: {
        name: "azure-slurm",
        rules: sortedUnique(results.map(({ ruleId = "" }) => ruleId)).map((id) => describeRule(id, rules)),
      },
    },
    invocations: [{ executionSuccessful: errors.length === 0, toolExecutionNotifications: notifications }],
    artifacts: sortedUnique(filesOf(source).map((file) => resolve(directory, file))).map((file) => ({
      location: artifactAt(file),
    })),
    results,
    properties: { verdict: verdict(report), notes: introduction(report) },
  };
  const log: Sarif.Log = { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
  return `${JSON.stringify(log, null, 2)}\n`;
}

function filesOf(source: Source | undefined): string[] {
  const { stackFile, policyConfig, against, manifests = [], skipped = [] } = source ?? {};
  return [stackFile, policyConfig, against?.savedPlan, ...manifests, ...skipped].filter(
    (file): file is string => typeof file === "string" && file !== "-",
  );
}

function findingResult(finding: Finding, locate: Locate): Sarif.Result {
  const { rule, level, resource, path, message, waiver } = finding;
  return {
    ruleId: rule,
    level: level === "mandatory" ? "error" : "warning",
    message: plainMessage(`${[shortName(resource), path].filter(Boolean).join(", ")}: ${message}`),
    locations: [{ ...locate(finding), logicalLocations: [{ fullyQualifiedName: resource }] }],
    ...suppression(waiver),
  };
}

function changeResult(change: GatedChange, locate: Locate): Sarif.Result {
  const { impact, blocked, urn, waiver, suggestedWaiver } = change;
  return {
    ruleId: `change-${impact}`,
    level: blocked ? "error" : "warning",
    message: plainMessage(
      [`${changeEntry(change, Importance.Blocking).text}.`, change.reason, ...adviceOn(change)].join(" "),
    ),
    locations: [{ ...locate({}), logicalLocations: [{ fullyQualifiedName: urn }] }],
    ...suppression(waiver),
    ...(suggestedWaiver && { properties: { suggestedWaiver } }),
  };
}

function suppression(waiver: Waiver | undefined): Pick<Sarif.Result, "suppressions"> {
  if (!waiver) return {};
  return {
    suppressions: [{ kind: "external", justification: waiver.reason, properties: { expires: waiver.expires } }],
  };
}

function describeRule(id: string, rules: readonly Rule[] | undefined): Sarif.ReportingDescriptor {
  const { reason = id, fix, severity } = describeId(id, rules) ?? {};
  return {
    id,
    shortDescription: plainMessage(reason),
    ...(fix && { help: plainMessage(fix) }),
    ...(severity && { properties: { severity } }),
  };
}

/** In a SARIF message, brackets make a link and braces a placeholder. */
function plainMessage(text: string): { text: string } {
  return {
    text: printable(text)
      .replace(/[\\[\]]/g, "\\$&")
      .replace(/[{}]/g, "$&$&"),
  };
}

/** Code scanning resolves a relative URI from the repository's root, where a workflow runs the command. */
function uriOf(file: string): string {
  const path = relative(".", file);
  const isOutside = path.startsWith(`..${sep}`) || isAbsolute(path);
  return isOutside ? pathToFileURL(file).href : path.split(sep).map(encodeURIComponent).join("/");
}
