import { counted } from "../../../components/util/prose";
import { isStackUrn, nameInUrn } from "../../offline/values";
import type { Finding, Report, ReportedError } from "../report";
import { fold, Importance, list, paragraphs, section, series, type Block, type Entry } from "./document";
import { groupsOf, type Group } from "./groups";
import { show } from "./values";
import { shortName, shortType, waivedUntil } from "./words";

export function errorSection(errors: readonly ReportedError[]): Block[] {
  const entries = errors.map(({ path, value, message }): Entry => {
    const text = [path, value === null ? "" : show(value)].filter(Boolean).join(" = ");
    return text ? { text, isHeadline: true, details: paragraphs(message) } : { text: message };
  });
  return section("Errors", list(Importance.Blocking, entries));
}

export function findingSections(report: Report): Block[] {
  const { findings, waived } = report;
  const mandatory = findings.filter(({ level }) => level === "mandatory");
  const unchecked = findings.filter((finding) => finding.level !== "mandatory" && finding.unchecked);
  const advisories = findings.filter((finding) => finding.level !== "mandatory" && !finding.unchecked);
  const isAtIssue = issueOf(report);
  // What was so before would bury the review of one edit.
  const withRestFolded = (members: readonly Finding[], noun: string, plural?: string): Block[] => {
    const rest = members.filter((finding) => !isAtIssue(finding));
    return [
      ...grouped(members.filter(isAtIssue), Importance.Advisory),
      ...fold(`${counted(rest.length, noun, plural)} about the rest of the stack`, grouped(rest, Importance.Advisory)),
    ];
  };
  return [
    ...section("Mandatory findings", grouped(mandatory, Importance.Blocking)),
    ...section("Not checked", grouped(unchecked, Importance.Edit)),
    ...section("Advisories", withRestFolded(advisories, "advisory", "advisories")),
    ...section("Waived findings", withRestFolded(waived, "waived finding")),
  ];
}

/** With `--against`, whether a finding is about an edited key, a changed field, a new resource or the policy config. */
function issueOf({ changes, edits = [] }: Report): (finding: Finding) => boolean {
  if (!changes) return () => true;
  const byUrn = new Map(groupsOf(changes, ({ urn }) => urn).map((group) => [group[0].urn, overlapsAny(group)]));
  // A warning about a user is at `users`, whichever file they are in.
  const isEdited = overlapsAny(edits.map(({ path }) => ({ path: path.replace(/^usersFile\./, "users.") })));
  return ({ file, resource, path }) => {
    const isTouched = isStackUrn(resource) ? isEdited : byUrn.get(resource);
    return file !== undefined || (isTouched?.(path) ?? false);
  };
}

/** Whether a dotted path is at, under or above one of these. Its time does not depend on their number. */
function overlapsAny(touched: readonly { path: string }[]): (path: string) => boolean {
  const startsOf = (path: string): string[] =>
    path.split(".").map((_, last, steps) => steps.slice(0, last + 1).join("."));
  const paths = new Set(touched.map(({ path }) => path));
  const above = new Set([...paths].flatMap(startsOf));
  return (path) => paths.has("") || above.has(path) || startsOf(path).some((start) => paths.has(start));
}

function grouped(findings: readonly Finding[], importance: Importance): Block[] {
  const groups = groupsOf(findings, ({ rule, waiver }) => [rule, waivedUntil(waiver)]);
  return list(
    importance,
    groups.map((group) => ruleEntry(group, importance)),
  );
}

/** Says once what all findings of a rule say, which includes its fix. Each place keeps the rest of its message. */
function ruleEntry(group: Group<Finding>, importance: Importance): Entry {
  const [first] = group;
  const standing = waivedUntil(first.waiver);
  if (group.length === 1) {
    const text = [first.rule, placeOf(first)].filter(Boolean).join(": ");
    return { text, isHeadline: true, details: paragraphs(first.message, standing) };
  }
  const common = sentencesOf(first).filter((sentence) => group.every((one) => sentencesOf(one).includes(sentence)));
  const restOf = (finding: Finding): string =>
    sentencesOf(finding)
      .filter((sentence) => !common.includes(sentence))
      .join(" ");
  const alike = groupsOf(group, (finding) =>
    finding.file === undefined ? [shortType(finding.resource), finding.path, restOf(finding)] : finding,
  );
  const places = alike.map((members) => placesEntry(members, restOf(members[0]), importance));
  return {
    text: `${first.rule}: ${counted(group.length, "place")}`,
    isHeadline: true,
    details: [...paragraphs(common.join(" "), standing), ...list(importance, places)],
  };
}

/** Resources of one type with the same fault in the same field. */
function placesEntry(members: Group<Finding>, message: string, importance: Importance): Entry {
  const [first] = members;
  const withMessage = (place: string): string => [place, message].filter(Boolean).join(": ");
  if (members.every(({ resource }) => resource === first.resource)) return { text: withMessage(placeOf(first)) };
  const names = members.map(({ resource }) => nameInUrn(resource) || resource);
  const resource = counted(members.length, `${shortType(first.resource)} resource`);
  return { text: withMessage(placeOf({ ...first, resource })), details: series(importance, names) };
}

function sentencesOf({ message }: Finding): string[] {
  return message.split(/(?<=\.) (?=[A-Z])/);
}

/** Such as `db.yaml:12 MariaDB/slurm/db (spec.replicas)`. A finding about the stack names only its key. */
function placeOf(finding: Finding): string {
  const { file, line, resource, path } = finding;
  const within = isStackUrn(finding.resource) ? [path] : [shortName(resource), path && `(${path})`];
  return [[file, line].filter(Boolean).join(":"), ...within].filter(Boolean).join(" ");
}
