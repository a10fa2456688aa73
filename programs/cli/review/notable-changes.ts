// The changes that a reviewer must read. None of them is ever folded.
import { counted, listed } from "../../../components/util/prose";
import { idOf } from "../../offline/changes/change";
import type { GatedChange, Report } from "../report";
import type { Attribution } from "./attribution";
import { Importance, list, paragraphs, section, type Block, type Entry } from "./document";
import { fieldEntry } from "./fields";
import { groupsOf, type Group } from "./groups";
import { waiverSection } from "./waivers";
import { shortName, standingOf, waivedUntil } from "./words";

/** With more changes of one kind, as when a class of students leaves, the lines that each removes are not listed. */
const MAX_REMOVALS_IN_FULL = 8;

/** A safe change that comes with advice asks something of whoever deploys it. */
export function isNotable({ impact, fix }: GatedChange): boolean {
  return impact !== "safe" || Boolean(fix);
}

export function notableChangeSections(report: Report, attribution: Attribution): Block[] {
  const notable = (report.changes ?? []).filter(isNotable);
  const blocked = notable.filter((change) => change.blocked);
  const waived = notable.filter(({ waiver }) => waiver);
  const allowed = notable.filter((change) => !change.blocked && !change.waiver);
  const hasSeveralCauses = groupsOf([...attribution.values()], (cause) => cause).length > 1;
  const causeOf = (change: GatedChange): string => {
    const cause = attribution.get(idOf(change));
    return hasSeveralCauses && cause && !cause.orProgram ? `, from ${listed(cause.keys) || "the program"}` : "";
  };
  const grouped = (changes: readonly GatedChange[], importance: Importance): Block[] => {
    const groups = groupsOf(changes, (change) => [change.impact, causeOf(change), adviceOn(change)]);
    const entries = groups.map((group) => groupEntry(group, causeOf(group[0]), importance));
    return list(importance, entries);
  };
  return [
    ...section("Blocked changes", grouped(blocked, Importance.Blocking)),
    ...waiverSection(blocked, report),
    ...section("Waived changes", grouped(waived, Importance.Blocking)),
    ...section("Before you deploy", grouped(allowed, Importance.Edit)),
  ];
}

/** Such as `replace AgentPool platform-aks-cpu, vmSize: a -> b`. */
export function changeEntry(change: GatedChange, importance: Importance): Entry {
  const subject = `${change.action} ${shortName(change.urn)}`;
  return change.path === "" ? { text: subject } : fieldEntry(`${subject}, ${change.path}`, change, importance);
}

/** What to do about a change, and the waiver that excuses it. */
export function adviceOn({ fix, waiver }: GatedChange): string[] {
  return [fix, waivedUntil(waiver)].filter((text) => text !== undefined);
}

/** Changes with the same advice, which is given once, below them. */
function groupEntry(group: Group<GatedChange>, cause: string, importance: Importance): Entry {
  const [first] = group;
  const label = `${first.impact}${standingOf(first)}${cause}`;
  const advice = adviceOn(first);
  if (group.length === 1) {
    const { text, details = [] } = changeEntry(first, importance);
    return {
      text: `${label}: ${text}`,
      isHeadline: true,
      details: [...details, ...paragraphs(first.reason, ...advice)],
    };
  }
  const reasons = groupsOf(group, ({ reason }) => reason).map((changes) => ({
    text: changes[0].reason,
    details: list(
      importance,
      changes.map((change) => {
        const entry = changeEntry(change, importance);
        return change.new === null && changes.length > MAX_REMOVALS_IN_FULL ? { text: entry.text } : entry;
      }),
    ),
  }));
  const [only, another] = reasons;
  const body = only && !another ? [...only.details, ...paragraphs(only.text)] : list(importance, reasons);
  const text = `${label}: ${counted(group.length, "change")}`;
  return { text, isHeadline: true, details: [...body, ...paragraphs(...advice)] };
}
