import { counted } from "../../../components/util/prose";
import { ExitStatus, exitStatusOf, isPlan, type GatedChange, type Report } from "../report";
import { costHeadline } from "./cost";

const HEADLINES = { [ExitStatus.Fine]: "Passed", [ExitStatus.Blocked]: "Blocked", [ExitStatus.BadInput]: "Bad input" };

/** The result in one line, which counts everything that qualifies it. */
export function verdict(report: Report): string {
  const status = exitStatusOf(report);
  if (status === ExitStatus.InternalError) {
    return "Internal error: the check did not finish. This is a defect of azure-slurm, not of your files.";
  }
  const counts = countsOf(report).join(", ") || "no findings";
  if (isPlan(report) && report.demo) return `Demo: ${counts} in the packaged sample. No stack of yours was checked.`;
  return `${HEADLINES[status]}: ${counts}. ${isPlan(report) ? costHeadline(report) : ""}`.trimEnd();
}

function countsOf({ errors, findings, waived, changes = [], checked }: Report): string[] {
  const losesData = ({ impact }: GatedChange): boolean => impact === "loses-data";
  const blocked = changes.filter((change) => change.blocked);
  const excused = changes.filter(({ waiver }) => waiver);
  const allowed = changes.filter((change) => !change.blocked && !change.waiver && change.impact !== "safe");
  const blockedLosses = count(blocked.filter(losesData), "loses data", "lose data");
  return [
    ...count(errors, "error"),
    ...count(blocked, "blocked change").map((text) => [text, ...blockedLosses.map((loss) => `(${loss})`)].join(" ")),
    ...count(
      findings.filter(({ level }) => level === "mandatory"),
      "mandatory finding",
    ),
    ...count(excused.filter(losesData), "waived change that loses data", "waived changes that lose data"),
    ...count(
      excused.filter((change) => !losesData(change)),
      excused.some(losesData) ? "other waived change" : "waived change",
    ),
    ...count(
      allowed.filter(({ drained }) => !drained),
      "change that interrupts",
      "changes that interrupt",
    ),
    ...count(
      allowed.filter(({ drained }) => drained),
      "change to drained nodes",
      "changes to drained nodes",
    ),
    ...count(
      [...findings, ...waived].filter(({ unchecked }) => unchecked),
      "part not checked",
      "parts not checked",
    ),
    ...count({ length: checked?.skipped ?? 0 }, "skipped file"),
    ...count(
      findings.filter(({ level, unchecked }) => level === "advisory" && !unchecked),
      "advisory",
      "advisories",
    ),
    ...count(waived, "waived finding"),
  ];
}

function count({ length }: { length: number }, noun: string, plural?: string): string[] {
  return length === 0 ? [] : [counted(length, noun, plural)];
}

/** From `lint`, how much was checked. */
export function checkedLine({ checked }: Report): string {
  if (!checked) return "";
  return `Checked ${counted(checked.objects, "object")} in ${counted(checked.files - (checked.skipped ?? 0), "file")}.`;
}
