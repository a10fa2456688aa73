import { groupBy } from "../../../components/util/collections";
import { counted, listed } from "../../../components/util/prose";
import { printable } from "../../../components/util/text";
import type { CheckResult, PreflightReport } from "./report";
import type { Status } from "./results";

/** The worst comes last, because the end is what a terminal shows. */
const HEADINGS: [Status, string][] = [
  ["warning", "Warnings"],
  ["not-checked", "Not checked"],
  ["failed", "Failed"],
];

export function renderText(report: PreflightReport): string {
  const withStatus = (status: Status): CheckResult[] => report.checks.filter((each) => each.status === status);
  const sections = [
    [describeAccount(report)],
    section("Passed", [...groupBy(withStatus("passed"), ({ check }) => check).values()].flatMap(passedLines)),
    ...HEADINGS.map(([status, heading]) => section(heading, problemLines(withStatus(status)))),
    [verdictOf(report, (status) => withStatus(status).length)],
  ];
  const texts = sections.filter(({ length }) => length > 0).map((lines) => lines.map(printable).join("\n"));
  return `${texts.join("\n\n")}\n`;
}

function describeAccount({ stack, source, account }: PreflightReport): string {
  const what = source.stackFile ?? `The stack "${stack}"`;
  if (!account) return `${what}, without a sign-in to Azure.`;
  return `${what}, in the subscription ${account.subscriptionId}, as ${account.name ?? account.objectId}.`;
}

function section(heading: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [`${heading}:`, ...lines];
}

/** Only a quota's figures are worth reading when it has passed. */
function passedLines(results: readonly CheckResult[]): string[] {
  const check = results[0]?.check ?? "";
  if (check === "quota" || results.length === 1) return results.map((each) => entry([each]));
  return [`- ${check}: ${listed([...new Set(results.map(({ subject }) => subject))])}`];
}

/** One cause, such as a refusal, often stops a check for every subject. It is then told once. */
function problemLines(results: readonly CheckResult[]): string[] {
  const groups = groupBy(results, ({ check, message, fix }) => JSON.stringify([check, message, fix]));
  return [...groups.values()].flatMap((same) => [entry(same), ...(same[0]?.fix ?? []).map((line) => `    ${line}`)]);
}

function entry(same: readonly CheckResult[]): string {
  const { check = "", message = "" } = same[0] ?? {};
  return `- ${check}, ${listed(same.map(({ subject }) => subject))}: ${message}`;
}

function verdictOf({ verdict }: PreflightReport, count: (status: Status) => number): string {
  const opening = { ready: "Ready to deploy", incomplete: "Not known to be ready", "not-ready": "Not ready" }[verdict];
  const counts = [
    count("failed") > 0 && `${count("failed")} failed`,
    count("not-checked") > 0 && `${count("not-checked")} not checked`,
    count("warning") > 0 && counted(count("warning"), "warning"),
    `${count("passed")} passed`,
  ];
  return `${opening}: ${counts.filter(Boolean).join(", ")}.`;
}
