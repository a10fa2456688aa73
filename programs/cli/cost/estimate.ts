// Puts prices on the charges of a plan's resources, and adds them up.
import {
  HOURS_PER_MONTH,
  meterPrice,
  vmPrice,
  whyTableDoesNotApply,
  type Market,
  type Price,
  type PriceBasis,
} from "../../../components/catalog/prices";
import { compareText, sortedUnique, sum } from "../../../components/util/collections";
import { billingOf } from "./billing";
import {
  UnpricedError,
  type Billed,
  type Billing,
  type Category,
  type Charge,
  type Part,
  type Quantity,
} from "./charge";

/** The monthly cost with every node pool at its minimum (idle), and with every node pool at its maximum (full). */
export interface Monthly {
  idleMonthly: number;
  fullMonthly: number;
}

export interface CostItem extends Monthly {
  category: Category;
  name: string;
  /** The URN of the billed resource. */
  resource: string;
  description: string;
  quantity: Quantity;
  /** The hourly price of one instance, such as a node with its OS disk. */
  pricePerHour: number;
  basis: PriceBasis;
}

/** An item that costs money but has no known price, and so is in neither total. */
export interface UnpricedItem {
  category: Category;
  name: string;
  resource: string;
  reason: string;
  /** `description` and `quantity` are absent if they are unknown too. */
  description?: string;
  quantity?: Quantity;
}

export interface Estimate extends Monthly {
  items: CostItem[];
  unpriced: UnpricedItem[];
  /** What is billed by use or lies outside the plan, and so is in no total. */
  leftOut: string[];
}

export interface Prices {
  marketOf(resource: Billed): Market;
  /** The `pricePerHour` of a node pool. */
  ownPriceOf(resource: Billed): number | undefined;
}

const CATEGORIES: readonly Category[] = ["pool", "share", "database", "service"];

export function estimate(resources: readonly Billed[], prices: Prices): Estimate {
  const charges = resources.flatMap((resource) =>
    chargesOf(resource, resources).map((charge) => ({ resource, charge })),
  );
  const items: CostItem[] = [];
  const unpriced: UnpricedItem[] = [];
  const leftOut: string[] = [];
  const shared = new Set<string>();
  for (const { resource, charge } of charges) {
    if ("usage" in charge) leftOut.push(charge.usage);
    else if ("reason" in charge) unpriced.push({ ...charge, resource: resource.urn });
    else if (!charge.isShared || !shared.has(charge.description)) {
      if (charge.isShared) shared.add(charge.description);
      const item = priced(charge, resource, prices);
      if ("reason" in item) unpriced.push(item);
      else items.push(item);
    }
  }
  return { ...totalOf(items), items: inOrder(items), unpriced: inOrder(unpriced), leftOut: sortedUnique(leftOut) };
}

export function totalOf(amounts: readonly Monthly[]): Monthly {
  return {
    idleMonthly: toCents(sum(amounts.map(({ idleMonthly }) => idleMonthly))),
    fullMonthly: toCents(sum(amounts.map(({ fullMonthly }) => fullMonthly))),
  };
}

function chargesOf(resource: Billed, plan: readonly Billed[]): ReturnType<Billing> {
  try {
    return billingOf(resource)(resource, plan);
  } catch (error) {
    if (!(error instanceof UnpricedError)) throw error;
    return [{ category: categoryOf(resource.type), name: resource.name, reason: error.message }];
  }
}

function categoryOf(type: string): Category {
  if (type.endsWith(":FileShare")) return "share";
  return /mariadb|clickhouse|:(dbfor\w+|sql)[:/]/.test(type) ? "database" : "service";
}

function priced(charge: Charge, resource: Billed, prices: Prices): CostItem | UnpricedItem {
  const { category, name, description, quantity, parts } = charge;
  const market = prices.marketOf(resource);
  const ownPrice = prices.ownPriceOf(resource);
  const missing = parts.find((part) => !priceOf(part, market));
  if (ownPrice === undefined && missing)
    return { category, name, resource: resource.urn, description, quantity, reason: whyUnpriced(missing, market) };

  const found: Price[] =
    ownPrice === undefined
      ? parts.flatMap((part) => priceOf(part, market) ?? [])
      : [{ perHour: ownPrice, basis: "pricePerHour" }];
  const perHour = sum(found.map((price) => price.perHour));
  return {
    category,
    name,
    resource: resource.urn,
    description,
    quantity,
    pricePerHour: ownPrice ?? Number(perHour.toFixed(6)),
    basis: found[0]?.basis ?? "list",
    idleMonthly: toCents(perHour * HOURS_PER_MONTH * quantity.idle),
    fullMonthly: toCents(perHour * HOURS_PER_MONTH * quantity.full),
  };
}

function priceOf(part: Part, market: Market): Price | undefined {
  if ("vmSize" in part) return vmPrice(part, market);
  const price = meterPrice(part.meter, market);
  return price && { ...price, perHour: price.perHour * part.units };
}

function whyUnpriced(part: Part, market: Market): string {
  const what = "vmSize" in part ? part.vmSize : `"${part.meter}"`;
  return [`No price is known for ${what}.`, whyTableDoesNotApply(market)].filter(Boolean).join(" ");
}

function inOrder<T extends Pick<CostItem, "category" | "name">>(items: readonly T[]): T[] {
  return items.toSorted(
    (a, b) => CATEGORIES.indexOf(a.category) - CATEGORIES.indexOf(b.category) || compareText(a.name, b.name),
  );
}

function toCents(amount: number): number {
  return Math.round(amount * 100) / 100;
}
