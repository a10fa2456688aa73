import Table from "cli-table3";
import { printable } from "../../../components/util/text";
import { isPlan, type Finding, type GatedChange, type PlanReport, type Report } from "../report";
import {
  adviceOn,
  capacityTables,
  checkedLine,
  countsLine,
  OFFLINE_NOTE,
  placeOf,
  remarks,
  shortName,
  valuesOf,
  verdict,
  type TextTable,
} from "./wording";

const BORDERS = ["top", "bottom", "mid"].flatMap((edge) => [edge, `${edge}-mid`]);
const CORNERS = ["top-left", "top-right", "bottom-left", "bottom-right", "left", "left-mid", "right", "right-mid"];
const NO_LINES = { ...Object.fromEntries([...BORDERS, ...CORNERS].map((part) => [part, ""])), middle: "  " };

export function renderText(report: Report): string {
  const { changes, findings, errors } = report;
  const sections = [
    ...(isPlan(report) ? planSections(report) : []),
    changes?.length === 0 ? "No changes." : section("Changes", (changes ?? []).map(changeEntry)),
    section("Findings", findings.map(findingEntry)),
    section(
      "Not checked",
      errors.map(({ path, message }) => entry(path, message)),
    ),
    `${checkedLine(report)} ${verdict(report)}`.trim(),
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

function planSections({ stack, summary }: PlanReport): string[] {
  return [
    `Offline plan of the stack "${printable(stack)}". ${OFFLINE_NOTE}`,
    ...capacityTables(summary).map(table),
    ...remarks(summary),
    countsLine(summary),
  ];
}

function section(title: string, entries: string[]): string {
  return entries.length === 0 ? "" : [`${title}:`, ...entries].join("\n");
}

function entry(heading: string, ...details: string[]): string {
  return [`  ${printable(heading)}`, ...details.filter(Boolean).map((line) => `    ${printable(line)}`)].join("\n");
}

function findingEntry(finding: Finding): string {
  return entry(`${finding.level}  ${placeOf(finding)}  [${finding.rule}]`, finding.message);
}

function changeEntry(change: GatedChange): string {
  const heading = `${change.impact}${change.blocked ? " (blocked)" : ""}  ${change.action} ${shortName(change.urn)}`;
  return entry(heading, valuesOf(change), change.impact === "safe" ? "" : adviceOn(change));
}

function table({ head, wordColumns, rows }: TextTable): string {
  const lines = new Table({
    head,
    chars: NO_LINES,
    colAligns: head.map((_, column) => (column < wordColumns ? "left" : "right")),
    style: { head: [], border: [], "padding-left": 0, "padding-right": 0 },
  });
  lines.push(...rows.map((row) => row.map(printable)));
  return lines.toString();
}
