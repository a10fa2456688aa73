// The changes that a reviewer must read. None of them is ever folded.
import type { GatedChange, Report } from "../report";
import { Importance, list, paragraphs, section, type Block, type Entry } from "./document";
import { fieldEntry } from "./fields";
import { groupsOf, type Group } from "./groups";
import { waiverBlocks } from "./waivers";
import { counted, shortName, standingOf, waivedUntil } from "./words";

/** A safe change that comes with advice asks something of whoever deploys it. */
export function isNotable({ impact, fix }: GatedChange): boolean {
  return impact !== "safe" || Boolean(fix);
}

export function notableChangeSections(report: Report): Block[] {
  const notable = (report.changes ?? []).filter(isNotable);
  const blocked = notable.filter((change) => change.blocked);
  const waived = notable.filter(({ waiver }) => waiver);
  const allowed = notable.filter((change) => !change.blocked && !change.waiver);
  return [
    ...section("Blocked changes", [...grouped(blocked, Importance.Blocking), ...waiverBlocks(blocked, report)]),
    ...section("Waived changes", grouped(waived, Importance.Blocking)),
    ...section("Before you deploy", grouped(allowed, Importance.Edit)),
  ];
}

/** Such as `replace AgentPool platform-aks-cpu, vmSize: a -> b`. */
export function changeEntry(change: GatedChange, importance: Importance): Entry {
  const subject = `${change.action} ${shortName(change.urn)}`;
  return change.path === "" ? { text: subject } : fieldEntry(`${subject}, ${change.path}`, change, importance);
}

/** Why a change has its impact, what to do about it, and the waiver that excuses it. */
export function adviceOn({ reason, fix, waiver }: GatedChange): string[] {
  return [reason, fix, waivedUntil(waiver)].filter((text) => text !== undefined);
}

function grouped(changes: readonly GatedChange[], importance: Importance): Block[] {
  const groups = groupsOf(changes, (change) => [change.impact, adviceOn(change)]);
  return list(
    importance,
    groups.map((group) => groupEntry(group, importance)),
  );
}

function groupEntry(group: Group<GatedChange>, importance: Importance): Entry {
  const [first] = group;
  const advice = paragraphs(...adviceOn(first));
  if (group.length === 1) {
    const { text, details = [] } = changeEntry(first, importance);
    return { text: `${standingOf(first)}: ${text}`, isHeadline: true, details: [...details, ...advice] };
  }
  const entries = group.map((change) => changeEntry(change, importance));
  const text = `${standingOf(first)}: ${counted(group.length, "change")}`;
  return { text, isHeadline: true, details: [...list(importance, entries), ...advice] };
}
