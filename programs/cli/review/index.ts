import { isPlan, type Callout, type PlanReport, type Report } from "../report";
import type { Attribution } from "./attribution";
import { capacityBlocks } from "./capacity";
import { code, fold, Importance, list, paragraphs, section, type Block, type Entry } from "./document";
import { editSection } from "./edits";
import { errorSection, findingSections } from "./findings";
import { mermaidDiagram } from "./mermaid";
import { notableChangeSections } from "./notable-changes";
import { describeSource } from "./source";

const OFFLINE_NOTE = "Nothing was contacted; ids and generated names are simulated.";
const DEMO_NOTE =
  "This is a demo of the sample that comes with azure-slurm. To check your own stack, run plan in your Pulumi " +
  "project, or pass --config-file.";
/** Longer values are easier to compare one above the other. */
const LONGEST_CALLOUT = 60;

/** All that follows the verdict in a report for people, in the order in which a reviewer needs it. */
export function review(report: Report, attribution: Attribution = new Map()): Block[] {
  const plan = isPlan(report) ? report : undefined;
  return [
    ...paragraphs(...introduction(report)),
    ...errorSection(report.errors),
    ...(plan ? editSection(plan, attribution) : []),
    ...section("Access, protection and capacity", list(Importance.Edit, (report.callouts ?? []).map(calloutEntry))),
    ...notableChangeSections(report, attribution),
    ...findingSections(report),
    ...(plan ? capacitySection(plan) : []),
  ];
}

/** What was checked, and what was not. */
export function introduction(report: Report): string[] {
  const files = describeSource(report.source).join(" ");
  if (!isPlan(report)) return [files].filter(Boolean);
  const { demo, stack, leftOutByProfile: leftOut = [] } = report;
  return [
    demo ? DEMO_NOTE : "",
    `Offline plan of the stack "${stack}". ${OFFLINE_NOTE}`,
    files,
    leftOut.length > 0
      ? `Not applied in the development profile: ${leftOut.join(", ")}. Name a rule in the policy config to apply it.`
      : "",
  ].filter(Boolean);
}

function calloutEntry({ subject, before, after, note }: Callout): Entry {
  return before.length + after.length > LONGEST_CALLOUT
    ? { text: subject, isHeadline: true, details: paragraphs(`Before: ${before}`, `After: ${after}`, note) }
    : { text: `${subject}: ${before} -> ${after}`, isHeadline: true, details: paragraphs(note) };
}

function capacitySection({ summary, changes, source }: PlanReport): Block[] {
  const blocks = [
    ...capacityBlocks(summary),
    ...code(Importance.Capacity, "mermaid", mermaidDiagram(summary).split("\n")),
  ];
  const isBackground = changes !== undefined && !source?.against?.isNewStack;
  return section("Capacity", isBackground ? fold("The whole stack after this change", blocks) : blocks);
}
