// Chooses the prices for the resources of a plan, and of the plan that it is compared with.
import { nodeSetInTaints } from "../../../components/catalog/node-set-taint";
import { TABLE_CURRENCY, type Market } from "../../../components/catalog/prices";
import { GLOBAL, regionName } from "../../../components/catalog/regions";
import { asList, textsAt } from "../../../components/catalog/resource-types/inputs";
import type { PlatformPricing, ResourceFacts } from "../../../components/common/resource-facts";
import { groupBy, own } from "../../../components/util/collections";
import { isUnreadable } from "../../offline/unknowns";
import { textAt, valueAt, type Properties } from "../../offline/values";
import type { Billed } from "./charge";
import type { Prices } from "./estimate";

/** One side of a comparison. Only a plan that was made in this run has `facts`, and only a saved one has `cost`. */
export interface Side {
  readonly resources: readonly (Billed & { readonly facts?: ResourceFacts })[];
  readonly config?: Properties;
  readonly cost?: unknown;
}

type OwnPrice = Prices["ownPriceOf"];

export function pricingsOf({ resources }: Side): PlatformPricing[] {
  return resources.flatMap(({ facts }) => facts?.pricing ?? []);
}

export function currencyOf(plan: Side): string {
  return pricingsOf(plan)[0]?.market.currency ?? TABLE_CURRENCY;
}

/** The regions that a plan's resources name, the most frequent first. */
export function regionsOf({ resources }: Side): string[] {
  const byRegion = groupBy(
    resources.flatMap((resource) => regionOf(resource) ?? []),
    (region) => region,
  );
  return [...byRegion].sort(([, a], [, b]) => b.length - a.length).map(([region]) => region);
}

/** Both sides get the plan's prices, so that a newer table or prices file does not look like a change. */
export function pricesFor(side: Side, plan: Side): Prices {
  const currency = currencyOf(plan);
  const saved = pricingsOf(plan).flatMap(({ market }) => (market.currency === currency ? (market.saved ?? []) : []));
  const [mainRegion = ""] = regionsOf(side);
  // A child, such as a node pool or a share, names no region, so it takes the region of a dependency.
  const byUrn = new Map(side.resources.map((resource) => [resource.urn, resource]));
  const inherited = ({ dependencies = [] }: Billed): string | undefined =>
    dependencies.map((urn) => regionOf(byUrn.get(urn))).find(Boolean);
  const marketOf = (resource: Billed): Market => {
    const region = regionOf(resource) ?? inherited(resource) ?? mainRegion;
    return { region, currency, saved: saved.find((prices) => regionName(prices.region) === region) };
  };
  return { marketOf, ownPriceOf: side === plan ? declaredPrices(plan, currency) : earlierPrices(side, plan) };
}

function regionOf(resource: Billed | undefined): string | undefined {
  const location = textAt(resource?.inputs, "location") ?? textAt(resource?.providerConfig, "location");
  if (!resource?.type.startsWith("azure-native:") || location === undefined || isUnreadable(location)) return undefined;
  return regionName(location) === GLOBAL ? undefined : regionName(location);
}

function nodeSetOf({ inputs }: Billed): string | undefined {
  return nodeSetInTaints(textsAt(inputs, "nodeTaints"));
}

/** Looks up the `pricePerHour` of a pool's node set, in the facts that the pool's platform has published. */
function declaredPrices({ resources }: Side, currency: string): OwnPrice {
  const byUrn = new Map(resources.map((resource) => [resource.urn, resource]));
  const pricingAt = (urn: string | undefined): PlatformPricing | undefined => {
    const resource = urn === undefined ? undefined : byUrn.get(urn);
    return resource && (resource.facts?.pricing ?? pricingAt(resource.parent));
  };
  return (pool) => {
    const nodeSet = nodeSetOf(pool);
    const pricing = nodeSet === undefined ? undefined : pricingAt(pool.parent);
    return pricing?.market.currency === currency ? own(pricing.pricesPerHour, nodeSet ?? "") : undefined;
  };
}

/** A baseline keeps its own `pricePerHour`, where that can be known and is in today's currency. */
function earlierPrices(baseline: Side, plan: Side): OwnPrice {
  const currency = currencyOf(plan);
  const earlierCurrency = pricingsOf(baseline)[0]?.market.currency ?? textAt(baseline.cost, "currency");
  if (earlierCurrency === undefined && baseline.config?.nodeSets) return configuredPrices(baseline.config);
  if (earlierCurrency !== currency) return todaysPrices(plan);
  return baseline.cost === undefined ? declaredPrices(baseline, currency) : reportedPrices(baseline.cost);
}

function reportedPrices(cost: unknown): OwnPrice {
  const items = asList(valueAt(cost, "items")).filter((item) => textAt(item, "basis") === "pricePerHour");
  return ({ urn }) =>
    asPrice(
      valueAt(
        items.find((item) => textAt(item, "resource") === urn),
        "pricePerHour",
      ),
    );
}

/** Reads `pricePerHour` from a baseline's config, for a plan that was saved by a release without cost estimates. */
function configuredPrices(config: Properties): OwnPrice {
  return (pool) => {
    const nodeSet = nodeSetOf(pool);
    return nodeSet === undefined ? undefined : asPrice(valueAt(config, `nodeSets.${nodeSet}.pricePerHour`));
  };
}

function todaysPrices(plan: Side): OwnPrice {
  const declared = declaredPrices(plan, currencyOf(plan));
  const machineOf = (pool: Billed): string =>
    [nodeSetOf(pool), ...textsAt(pool.inputs, "vmSize", "scaleSetPriority")].join(" ");
  return (pool) => {
    const today = nodeSetOf(pool) && plan.resources.find((each) => machineOf(each) === machineOf(pool));
    return today ? declared(today) : undefined;
  };
}

/** A stack file may have a number in quotes. */
function asPrice(value: unknown): number | undefined {
  const price = typeof value === "string" ? Number.parseFloat(value) : value;
  return typeof price === "number" && Number.isFinite(price) && price >= 0 ? price : undefined;
}
