import type { Finding, Report, ReportedError } from "../report";
import { fold, Importance, list, paragraphs, section, series, type Block, type Entry } from "./document";
import { groupsOf, type Group } from "./groups";
import { show } from "./values";
import { counted, shortName } from "./words";

export function errorSection(errors: readonly ReportedError[]): Block[] {
  const entries = errors.map(({ path, value, message }): Entry => {
    const text = [path, value === null ? "" : show(value)].filter(Boolean).join(" = ");
    return text ? { text, isHeadline: true, details: paragraphs(message) } : { text: message };
  });
  return section("Errors", list(Importance.Blocking, entries));
}

export function findingSections({ findings, waived, changes }: Report): Block[] {
  const mandatory = findings.filter(({ level }) => level === "mandatory");
  const unchecked = findings.filter((finding) => finding.level !== "mandatory" && finding.unchecked);
  const advisories = findings.filter((finding) => finding.level !== "mandatory" && !finding.unchecked);
  // These are about the whole stack, so they would bury the review of one edit.
  const background = (members: readonly Finding[], noun: string, plural?: string): Block[] => {
    const blocks = grouped(members, Importance.Advisory);
    return changes ? fold(`${counted(members.length, noun, plural)} in the whole stack`, blocks) : blocks;
  };
  return [
    ...section("Mandatory findings", grouped(mandatory, Importance.Blocking)),
    ...section("Not checked", grouped(unchecked, Importance.Edit)),
    ...section("Advisories", background(advisories, "advisory", "advisories")),
    ...section("Waived findings", background(waived, "waived finding")),
  ];
}

function grouped(findings: readonly Finding[], importance: Importance): Block[] {
  const groups = groupsOf(findings, ({ rule, waiver }) => [rule, waiver?.expires, waiver?.reason]);
  return list(
    importance,
    groups.map((group) => ruleEntry(group, importance)),
  );
}

/** Says once what all findings of a rule say, which includes its fix. Each place keeps the rest of its message. */
function ruleEntry(group: Group<Finding>, importance: Importance): Entry {
  const [first] = group;
  const standing = first.waiver && `Waived until ${first.waiver.expires}: ${first.waiver.reason}`;
  if (group.length === 1) {
    const text = [first.rule, placeOf(first)].filter(Boolean).join(": ");
    return { text, isHeadline: true, details: paragraphs(first.message, standing) };
  }
  const common = sentencesOf(first).filter((sentence) => group.every(({ message }) => message.includes(sentence)));
  const restOf = (finding: Finding): string =>
    sentencesOf(finding)
      .filter((sentence) => !common.includes(sentence))
      .join(" ");
  const places = group.map((finding) => [placeOf(finding), restOf(finding)].filter(Boolean).join(": "));
  const needsLines = group.some((finding) => finding.file !== undefined || restOf(finding) !== "");
  const entries = places.map((text) => ({ text }));
  return {
    text: `${first.rule}: ${counted(group.length, "place")}`,
    isHeadline: true,
    details: [
      ...paragraphs(common.join(" "), standing),
      ...(needsLines ? list(importance, entries) : series(importance, places)),
    ],
  };
}

function sentencesOf({ message }: Finding): string[] {
  return message.split(/(?<=\.) (?=[A-Z])/);
}

/** Such as `db.yaml:12 MariaDB/slurm/db (spec.replicas)`. A finding about the stack has only its key. */
function placeOf({ file, line, resource, path }: Finding): string {
  if (resource.includes("::pulumi:pulumi:Stack::")) return path;
  return [file && `${file}:${line ?? 1}`, shortName(resource), path && `(${path})`].filter(Boolean).join(" ");
}
