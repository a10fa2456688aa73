import { posix } from "node:path";
import { counted } from "../../../components/util/prose";
import { isPlan, type GatedChange, type Report, type SuggestedWaiver } from "../report";
import { code, fold, Importance, paragraphs, section, type Block } from "./document";
import { groupsOf } from "./groups";

/** A policy config refuses both values, so nobody can paste a waiver without thinking about it. */
const TO_FILL_IN = { reason: "", expires: "YYYY-MM-DD" };

/** The waivers of the blocked changes, as one policy config. */
export function waiverSection(blocked: readonly GatedChange[], report: Report): Block[] {
  const waivable = blocked.flatMap(({ rule, suggestedWaiver }) =>
    rule && suggestedWaiver ? [{ rule, suggestedWaiver }] : [],
  );
  if (waivable.length === 0) return [];
  const entries = groupsOf(waivable, ({ rule }) => rule).map((group) => [
    `${json(group[0].rule)}: {`,
    ...indented([
      '"enforcementLevel": "mandatory",',
      '"waivers": [',
      ...indented(withCommas(group.map(({ suggestedWaiver }) => waiverLines(suggestedWaiver)))),
      "]",
    ]),
    "}",
  ]);
  const blocks = fold(`${counted(waivable.length, "waiver")} to paste`, [
    ...paragraphs(`${whereToPaste(report)} Fill in each reason and expiry date. A waiver excuses one change.`),
    ...code(Importance.Waiver, "json", ["{", ...indented(withCommas(entries)), "}"]),
  ]);
  return section("Waivers, as a last resort", blocks);
}

function whereToPaste(report: Report): string {
  const { stackFile, policyConfig } = report.source ?? {};
  if (policyConfig) return `Merge this into ${policyConfig}, adding to an entry's waivers if it has that entry.`;
  const stack = isPlan(report) ? report.stack : "";
  return stackFile && posix.parse(stackFile).name === `Pulumi.${stack}`
    ? `Save this as ${posix.join(posix.dirname(stackFile), `policy.${stack}.json`)}.`
    : "Save this in a file, and pass that to --policy-config.";
}

/** One field a line, however large its value. */
function waiverLines(waiver: SuggestedWaiver): string[] {
  const fields = Object.entries({ ...waiver, ...TO_FILL_IN }).filter(([, value]) => value !== undefined);
  return ["{", ...indented(withCommas(fields.map(([key, value]) => [`${json(key)}: ${json(value)}`]))), "}"];
}

/** Pure ASCII, so that a writer has nothing to escape and a copy from a terminal is exact. */
function json(value: unknown): string {
  return JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function withCommas(items: readonly string[][]): string[] {
  return items
    .map((lines) => lines.join("\n"))
    .join(",\n")
    .split("\n");
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}
