import { groupBy } from "../../../components/util/collections";
import { counted, figure } from "../../../components/util/prose";
import { printable } from "../../../components/util/text";
import { table } from "../render/text";
import { capitalized } from "../review/words";
import type { Check, Finding, Health, StatusReport } from "./report";
import type { Hours, Usage } from "./usage";
import { inUtc } from "./words";

const MARKS: Record<Health, string> = { ok: "ok", problem: "PROBLEM", unknown: "UNKNOWN" };
/** What keeps the report on one screen. Each check's first problem is shown even so. */
const MAX_PROBLEMS = 4;
const MAX_TEXT = 240;

export function renderStatus(report: StatusReport): string {
  const { cluster, source, checks, usage } = report;
  const heading = [
    `Namespace ${cluster.namespace}${source.stackFile === null ? "" : `, as ${source.stackFile} describes it`}`,
    `Context ${cluster.context}, server ${cluster.server}`,
  ];
  const body = usage
    ? [usageLines(usage)]
    : [checks.map(checkLine), problemLines(checks), unknownLines(checks), [verdict(report)]];
  const paragraphs = [heading, ...body].filter(({ length }) => length > 0);
  return `${paragraphs.map((lines) => lines.map(printable).join("\n")).join("\n\n")}\n`;
}

function titleOf({ id }: Check): string {
  return capitalized(id.replace("-", " "));
}

function checkLine(check: Check): string {
  return `${MARKS[check.health].padEnd(9)}${titleOf(check).padEnd(12)}${shortened(check.summary)}`;
}

/** The middle is left out, because a list of nodes comes first and their reason last. */
function shortened(text: string): string {
  return text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT / 2)} ... ${text.slice(-MAX_TEXT / 2)}` : text;
}

function findingLines(message: string, { cause, lastError, nextStep }: Finding): string[] {
  // Part of a command would do something else than the whole.
  const step = nextStep.length > 2 * MAX_TEXT ? "The command is long, and --format json has it." : nextStep;
  return [
    `- ${shortened(message)}`,
    `    Cause: ${shortened(cause)}`,
    ...(lastError === undefined ? [] : [`    Log:   ${shortened(lastError)}`]),
    `    Next:  ${step}`,
  ];
}

function problemLines(checks: readonly Check[]): string[] {
  const lists = checks.map(({ findings }) => findings.filter(({ health }) => health === "problem"));
  const firsts = lists.flatMap((list) => list.slice(0, 1));
  const others = lists.flatMap((list) => list.slice(1));
  const hidden = new Set(others.slice(Math.max(0, MAX_PROBLEMS - firsts.length)));
  const lines = lists.flat().flatMap((finding) => (hidden.has(finding) ? [] : findingLines(finding.message, finding)));
  return hidden.size > 0 ? [...lines, `- And ${figure(hidden.size)} more, which --format json lists.`] : lines;
}

/** One refusal hides many things, and is told once. */
function unknownLines(checks: readonly Check[]): string[] {
  const unknown = checks.flatMap((check) =>
    check.findings.filter(({ health }) => health === "unknown").map((finding) => ({ id: check.id, finding })),
  );
  return [...groupBy(unknown, ({ finding }) => finding.cause).values()].flatMap((group) =>
    group.slice(0, 1).flatMap(({ finding }) => {
      const ids = [...new Set(group.map(({ id }) => id))].join(", ");
      return findingLines(group.length > 1 ? `Could not be read: ${ids}.` : finding.message, finding);
    }),
  );
}

function verdict({ health, checks }: StatusReport): string {
  if (health === "ok") return "Healthy.";
  const problems = checks.flatMap(({ findings }) => findings).filter((finding) => finding.health === "problem").length;
  const isIncomplete = checks.some(({ findings }) => findings.some((finding) => finding.health === "unknown"));
  if (health === "unknown") return "Not known to be healthy: not everything could be read.";
  return `Not healthy: ${counted(problems, "problem")}${isIncomplete ? ", and not everything could be read" : ""}.`;
}

function usageLines({ since, until, accounts, total, purgedBefore }: Usage): string[] {
  const hours = (value: number): string =>
    value.toLocaleString("en-US", { minimumFractionDigits: 1, maximumFractionDigits: 1 });
  const row = (name: string, { jobs, gpuHours, cpuHours }: Hours): string[] => [
    name,
    figure(jobs),
    hours(gpuHours),
    hours(cpuHours),
  ];
  const rows = [...accounts.map((each) => row(each.account, each)), row("Total", total)];
  return [
    `Allocated from ${inUtc(since)} until ${inUtc(until)}:`,
    ...table({ head: ["Account", "Jobs", "GPU hours", "CPU hours"], wordColumns: 1, rows }).split("\n"),
    ...(purgedBefore === undefined
      ? []
      : [`Jobs from before ${inUtc(purgedBefore)} may have been purged, and are then missing.`]),
  ];
}
