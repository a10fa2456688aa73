// What the stack costs for a month, and how a change moves that.
import type { PriceBasis } from "../../../components/catalog/prices";
import { groupBy, sortedUnique, sum } from "../../../components/util/collections";
import { counted, figure, listed } from "../../../components/util/prose";
import type { Cost } from "../cost";
import type { Category } from "../cost/charge";
import { totalOf, type CostItem, type Estimate, type Monthly, type UnpricedItem } from "../cost/estimate";
import type { PlanReport } from "../report";
import { fold, Importance, list, paragraphs, section, type Block, type Entry } from "./document";

const KINDS: Record<Category, string> = { pool: "Pool", share: "Share", database: "Database", service: "Service" };
const MARKS: Partial<Record<PriceBasis, string>> = { approximate: "~", "spot-ceiling": "<=" };
const LEGEND: Partial<Record<PriceBasis, string>> = {
  approximate: "~ marks a price that was derived from another region's.",
  "spot-ceiling": "<= marks spot VMs at the most that they can cost.",
};
const NEVER_INCLUDED = ["existing resources", "discounts", "taxes"];
/** A change of either total by this fraction is named beside the verdict. */
const NOTABLE_FRACTION = 0.1;

/** The changed inputs that no price depends on. */
const TAGS = /^tags(\.|$)/;

type CostReport = Pick<PlanReport, "cost" | "changes">;

/** What a change does to the cost. */
interface Change {
  readonly currency: string;
  readonly isNewStack: boolean;
  /** The totals, without what is in `unknown`, which would count as zero on the side that has no price for it. */
  readonly before: Monthly;
  readonly after: Monthly;
  readonly rows: readonly string[][];
  /** The labels of what has changed, and is unpriced on either side. */
  readonly unknown: readonly string[];
}

/** The items of one name, such as all private endpoints. */
interface Line extends Monthly {
  readonly label: string;
  readonly items: readonly CostItem[];
}

export function money(amount: number): string {
  // A small amount must not read as free.
  return amount > 0 && amount < 0.5 ? amount.toFixed(2) : figure(Math.round(amount));
}

/** The section that leads a review, if the change moves the cost. */
export function costChangeSection(report: CostReport): Block[] {
  const change = changeOf(report);
  if (!change) return [];
  const { before, after, currency, rows, unknown } = change;
  const headline = (label: string, key: keyof Monthly): Entry => ({
    text: `${label}: ${money(before[key])} -> ${money(after[key])} ${currency} a month (${difference(before[key], after[key])})`,
    isHeadline: true,
  });
  const incomplete = `Changed without a known price, so the difference is incomplete: ${listed(unknown)}.`;
  return section("Estimated cost of this change", [
    ...list(Importance.Blocking, [
      ...(unknown.length > 0 ? [{ text: incomplete, isHeadline: true }] : []),
      ...(rows.length > 0 ? [headline("Idle", "idleMonthly"), headline("At full scale", "fullMonthly")] : []),
    ]),
    ...table(Importance.Edit, ["What changes", "Count", "Idle", "At full scale"], rows),
  ]);
}

/** For the verdict's line, which is all that some readers see. */
export function costHeadline(report: CostReport): string {
  const change = changeOf(report);
  if (!change || change.isNewStack) return "";
  const { before, after, currency, unknown } = change;
  const by = (key: keyof Monthly): number => after[key] - before[key];
  const isNotable = (key: keyof Monthly): boolean =>
    by(key) !== 0 && Math.abs(by(key)) >= before[key] * NOTABLE_FRACTION;
  const sentences = [
    (isNotable("idleMonthly") || isNotable("fullMonthly")) &&
      `Monthly cost: ${signed(by("idleMonthly"))} ${currency} idle, ${signed(by("fullMonthly"))} at full scale.`,
    unknown.length > 0 && `The change in cost is not known for ${counted(unknown.length, "item")}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

export function costSection(report: CostReport, isBackground: boolean): Block[] {
  const { cost } = report;
  if (cost.items.length + cost.unpriced.length === 0) return [];
  const { items, unpriced, currency, pricesFrom, leftOut } = cost;
  const head = ["Cost", "", "Count", "Idle", "At full scale"];
  const rows = linesOf(items).map(rowOf);
  const legend = sortedUnique(items.flatMap(({ basis }) => LEGEND[basis] ?? []));
  const details = [...table(Importance.Capacity, head, rows), ...paragraphs(legend.join(" "))];
  return section("Estimated cost", [
    ...paragraphs(totalsSentence(cost, changeOf(report))),
    ...(isBackground ? fold("Each part of the cost", details) : details),
    ...list(Importance.Advisory, unpricedEntries(unpriced)),
    ...paragraphs(
      `This is an estimate in ${currency}, for 730 hours. Prices: ${pricesFrom}. ` +
        `It leaves out ${listed([...leftOut, ...NEVER_INCLUDED], Infinity)}.`,
    ),
  ]);
}

function totalsSentence(cost: Cost, change: Change | undefined): string {
  const { items, unpriced, currency, idleMonthly, fullMonthly, before } = cost;
  if (items.length === 0) return "Nothing in this stack has a known price.";
  const totals = `${money(idleMonthly)} ${currency} a month idle, and ${money(fullMonthly)} at full scale`;
  const sentence =
    unpriced.length === 0 ? `${totals}.` : `At least ${totals}, without ${counted(unpriced.length, "unpriced item")}.`;
  return before && !change ? `${sentence} This change does not move the estimate.` : sentence;
}

function unpricedEntries(unpriced: readonly UnpricedItem[]): Entry[] {
  return [...groupBy(unpriced, ({ reason }) => reason)].map(([reason, group]) => ({
    text: `Not priced: ${listed(sortedUnique(group.map(labelOf)))}. ${reason}`,
  }));
}

function labelOf({ category, name }: Pick<CostItem, "category" | "name">): string {
  return category === "service" ? name : `${KINDS[category]} ${name}`;
}

function linesOf(items: readonly CostItem[]): Line[] {
  return [...groupBy(items, labelOf)].map(([label, group]) => ({ label, items: group, ...totalOf(group) }));
}

function rowOf(line: Line): string[] {
  const { label, items, idleMonthly, fullMonthly } = line;
  const mark = items.map(({ basis }) => MARKS[basis]).find(Boolean) ?? "";
  const amounts = [idleMonthly, fullMonthly].map((amount) => (amount === 0 ? "" : mark) + money(amount));
  return [label, descriptionOf(line), countOf(line), ...amounts];
}

function descriptionOf({ items }: Line): string {
  return listed([...new Set(items.map(({ description }) => description))].filter(Boolean));
}

/** Such as `3`, or `0 to 8`. */
function countOf(line: Line | undefined): string {
  const idle = sum(line?.items.map(({ quantity }) => quantity.idle) ?? []);
  const full = sum(line?.items.map(({ quantity }) => quantity.full) ?? []);
  return idle === full ? figure(idle) : `${figure(idle)} to ${figure(full)}`;
}

function table(importance: Importance, head: readonly string[], rows: readonly string[][]): Block[] {
  return rows.length === 0 ? [] : [{ kind: "table", importance, head, wordColumns: 2, rows }];
}

/** Undefined without `--against`, or if nothing that costs money changes. */
function changeOf({ cost, changes = [] }: CostReport): Change | undefined {
  if (!cost.before) return undefined;
  const { before, currency } = cost;
  const changedUrns = new Set(changes.filter(({ path }) => !TAGS.test(path)).map(({ urn }) => urn));
  const unknown = changedUnpriced(before.unpriced, cost.unpriced, changedUrns);
  const comparable = ({ items }: Estimate): Line[] => linesOf(items).filter(({ label }) => !unknown.includes(label));
  const old = comparable(before);
  const next = comparable(cost);
  const rows = changedRows(old, next);
  if (rows.length + unknown.length === 0) return undefined;
  const isNewStack = before.items.length + before.unpriced.length === 0;
  return { currency, isNewStack, before: totalOf(old), after: totalOf(next), rows, unknown };
}

/** The largest difference first. */
function changedRows(old: readonly Line[], next: readonly Line[]): string[][] {
  return [...groupBy([...old, ...next], ({ label }) => label)]
    .map(([label, lines]) => {
      const from = lines.find((line) => old.includes(line));
      const to = lines.find((line) => line !== from);
      const by = (key: keyof Monthly): number => (to?.[key] ?? 0) - (from?.[key] ?? 0);
      const counts = [...new Set([countOf(from), countOf(to)])].join(" -> ");
      return { label, counts, idle: by("idleMonthly"), full: by("fullMonthly") };
    })
    .filter(({ idle, full }) => idle !== 0 || full !== 0)
    .sort((a, b) => Math.abs(b.idle) + Math.abs(b.full) - Math.abs(a.idle) - Math.abs(a.full))
    .map(({ label, counts, idle, full }) => [label, counts, signed(idle), signed(full)]);
}

/** An item may not say how large it is, so a change to its resource counts too. */
function changedUnpriced(
  old: readonly UnpricedItem[],
  next: readonly UnpricedItem[],
  changedUrns: ReadonlySet<string>,
): string[] {
  const summaries = (items: readonly UnpricedItem[], label: string): string =>
    JSON.stringify(items.filter((item) => labelOf(item) === label).map((item) => ({ ...item, resource: undefined })));
  const hasChanged = (item: UnpricedItem): boolean =>
    changedUrns.has(item.resource) || summaries(old, labelOf(item)) !== summaries(next, labelOf(item));
  return sortedUnique([...old, ...next].filter(hasChanged).map(labelOf));
}

function signed(amount: number): string {
  return amount === 0 ? "+0" : `${amount > 0 ? "+" : "-"}${money(Math.abs(amount))}`;
}

/** Such as `+1,200, +15%`, or `+90,000, 31 times as much`. */
function difference(old: number, next: number): string {
  if (next === old) return "no change";
  if (old === 0) return signed(next);
  const ratio = next / old;
  const percent = Math.round((ratio - 1) * 100);
  if (percent === 0) return signed(next - old);
  const relative = ratio >= 2 ? `${figure(Number(ratio.toFixed(1)))} times as much` : `${signed(percent)}%`;
  return `${signed(next - old)}, ${relative}`;
}
