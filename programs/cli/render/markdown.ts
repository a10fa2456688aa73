import { abridge, printable } from "../../../components/util/text";
import { isPlan, type Finding, type GatedChange, type PlanReport, type Report } from "../report";
import { mermaidDiagram } from "./mermaid";
import {
  adviceOn,
  capacityTables,
  checkedLine,
  counted,
  countsLine,
  OFFLINE_NOTE,
  placeOf,
  remarks,
  shortName,
  valuesOf,
  verdict,
  type TextTable,
} from "./wording";

/** Keeps a report within what GitHub shows. The worst rows come first, and the JSON has them all. */
const MAX_ROWS = 50;
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

export function renderMarkdown(report: Report): string {
  const { errors, changes, findings, waived } = report;
  const sections = [
    `## ${verdict(report)}`,
    isPlan(report) ? `Offline plan of the stack "${escape(report.stack)}". ${OFFLINE_NOTE}` : checkedLine(report),
    section(
      "Errors",
      ["Where", "Received", "What to do"],
      errors.map(({ path, value, message }) => [path, value === null ? "" : abridge(JSON.stringify(value)), message]),
    ),
    changes?.length === 0
      ? "### Changes\n\nNone."
      : section("Changes", ["Impact", "Resource", "Change", "Why, and what to do"], (changes ?? []).map(changeRow)),
    section(
      "Findings",
      ["Level", "Rule", "Where", "What to do"],
      findings.map((finding) => [finding.level, finding.rule, placeOf(finding), finding.message]),
    ),
    section("Waived", ["Until", "Rule", "Where", "Why"], waived.map(waivedRow)),
    ...(isPlan(report) ? planSections(report) : []),
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

function planSections({ summary }: PlanReport): string[] {
  return [
    "### Capacity",
    ...capacityTables(summary).map(table),
    ...remarks(summary),
    countsLine(summary),
    "### Layout",
    `\`\`\`mermaid\n${mermaidDiagram(summary)}\n\`\`\``,
  ];
}

function changeRow(change: GatedChange): string[] {
  return [
    change.blocked ? `${change.impact} (blocked)` : change.impact,
    `${change.action} ${shortName(change.urn)}`,
    valuesOf(change),
    adviceOn(change),
  ];
}

function waivedRow(finding: Finding): string[] {
  return [finding.waiver?.expires ?? "", finding.rule, placeOf(finding), finding.waiver?.reason ?? ""];
}

function section(title: string, head: string[], rows: string[][]): string {
  if (rows.length === 0) return "";
  const rest =
    rows.length > MAX_ROWS ? [`And ${counted(rows.length - MAX_ROWS, "more row")}; use --format json for all.`] : [];
  return [`### ${title}`, table({ head, wordColumns: head.length, rows: rows.slice(0, MAX_ROWS) }), ...rest].join(
    "\n\n",
  );
}

function table({ head, wordColumns, rows }: TextTable): string {
  const rule = head.map((_, column) => (column < wordColumns ? "---" : "--:"));
  return [head, rule, ...rows.map((row) => row.map(escape))].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** Users' text stays text: no markup, no HTML, no link, and no mention that notifies somebody. */
function escape(text: string): string {
  return printable(text)
    .replace(/[\\`*_~[\]|$!#]/g, "\\$&")
    .replace(/[&<>]/g, (character) => ENTITIES[character] ?? "")
    .replace(/@|:(?=\/\/)|www(?=\.)/gi, "$&&#8203;");
}
