import { nodesDuringUpgrade } from "../../../../components/catalog/aks";
import { findVmSize } from "../../../../components/catalog/vm-sizes";
import { groupBy, sum } from "../../../../components/util/collections";
import { figure } from "../../../../components/util/prose";
import { textAt } from "../../../offline/values";
import { REGIONAL_QUOTA, SPOT_QUOTA } from "../../subscription";
import { API } from "../azure/api-versions";
import type { Reader } from "../azure/reader";
import { requiredNumber } from "../azure/replies";
import { capabilityOf, findSku, type Region } from "../azure/skus";
import { sh } from "../commands";
import { isSame } from "../ids";
import { machinesOf, type Machines } from "../machines";
import { attempt, failed, forEach, passed, Unanswered, warning, type Result } from "../results";
import type { Context } from "./check";
import { heldBy, type Held } from "./held";

/** Azure's names for the two limits on a whole region. */
const REGIONAL = "cores";
const SPOT = "lowPriorityCores";
const TITLES = new Map([
  [REGIONAL, REGIONAL_QUOTA],
  [SPOT, SPOT_QUOTA],
]);

/** What one VM counts for, and against which limits. */
interface Weight {
  readonly vCpus: number;
  readonly limits: readonly string[];
}

/** The vCPUs that the stack needs of one limit. */
interface Need {
  /** With each pool at its minimum, and room for a node of any one pool whose minimum is 0. */
  readonly least: number;
  readonly full: number;
  readonly withSurge: number;
}

export function checkQuota({ needs, azure }: Context): Promise<Result[]> {
  const byRegion = groupBy(machinesOf(needs), ({ subscriptionId, location }) => `${subscriptionId}/${location}`);
  return forEach(byRegion.values(), async (machines) => {
    const [region] = machines;
    return region ? attempt(`vCPUs in ${region.location}`, () => checkRegion(azure, region, machines)) : [];
  });
}

async function checkRegion(azure: Reader, region: Region, machines: readonly Machines[]): Promise<Result[]> {
  const weigh = <T extends Pick<Held, "vmSize" | "spot">>(items: readonly T[]): Promise<(T & Weight)[]> =>
    Promise.all(items.map(async (item) => ({ ...item, ...(await weightOf(azure, region, item)) })));
  const [usages, wanted, held] = await Promise.all([
    usagesOf(azure, region),
    weigh(machines),
    heldBy(azure, machines).then(weigh),
  ]);
  const limits = [...new Set(wanted.flatMap((each) => each.limits))];
  return forEach(
    limits.sort((a, b) => Number(TITLES.has(a)) - Number(TITLES.has(b))),
    (name) => {
      const subject = TITLES.get(name) ?? name;
      const counts = (each: Weight): boolean => each.limits.some((other) => isSame(other, name));
      return attempt(subject, () => {
        const usage = usages.find((each) => isSame(textAt(each, "name.value"), name));
        if (!usage) throw new Unanswered(`Azure lists no such quota in ${region.location}.`);
        const own = sum(held.filter(counts).map(({ nodes, vCpus }) => nodes * vCpus));
        const others = Math.max(0, requiredNumber(usage, "currentValue") - own);
        const quota = { ...region, name, limit: requiredNumber(usage, "limit"), others };
        return judge(subject, needOf(wanted.filter(counts)), quota);
      });
    },
  );
}

function scopeOf({ subscriptionId, location }: Region): string {
  return `/subscriptions/${subscriptionId}/providers/Microsoft.Compute/locations/${location}`;
}

async function usagesOf(azure: Reader, region: Region): Promise<unknown[]> {
  const usages = await azure.list(`${scopeOf(region)}/usages`, API.compute);
  if (usages.length > 0) return usages;
  throw new Unanswered("Azure lists no quota. Microsoft.Compute may not be registered yet.", [
    sh`az provider register --subscription ${region.subscriptionId} --namespace Microsoft.Compute --wait`,
  ]);
}

/** Azure is asked only about a size that the catalog lacks, so that the quota does not wait for the slow list of sizes. */
async function weightOf(
  azure: Reader,
  region: Region,
  { vmSize, spot }: Pick<Held, "vmSize" | "spot">,
): Promise<Weight> {
  const known = findVmSize(vmSize);
  const sku = known?.quotaFamily ? undefined : await findSku(azure, region, vmSize);
  const family = known?.quotaFamily ?? textAt(sku, "family");
  const vCpus = known?.quotaVCpus ?? known?.vCpus ?? Number(capabilityOf(sku, "vCPUs"));
  if (!family || !(vCpus > 0)) throw new Unanswered(`Azure does not say which quota ${vmSize} counts against.`);
  return { vCpus, limits: spot ? [SPOT] : [family, REGIONAL] };
}

function needOf(pools: readonly (Machines & Weight)[]): Need {
  const total = (nodesOf: (pool: Machines) => number): number => sum(pools.map((pool) => nodesOf(pool) * pool.vCpus));
  const empty = pools.filter(({ minNodes, maxNodes }) => minNodes === 0 && maxNodes > 0);
  return {
    least: total(({ minNodes }) => minNodes) + Math.max(0, ...empty.map(({ vCpus }) => vCpus)),
    full: total(({ maxNodes }) => maxNodes),
    withSurge: total(({ maxNodes, spot, maxSurge }) => nodesDuringUpgrade({ nodes: maxNodes, spot, maxSurge })),
  };
}

function judge(subject: string, need: Need, quota: Region & { name: string; limit: number; others: number }): Result {
  const { name, limit, others } = quota;
  const room = limit - others;
  const has = `The limit is ${figure(limit)}${others > 0 ? `, of which others use ${figure(others)}` : ""}.`;
  if (need.withSurge <= room) return passed(subject, `The stack needs up to ${figure(need.withSurge)} vCPUs. ${has}`);

  const type = name === SPOT ? "lowPriority" : "dedicated";
  const fix = [
    sh`az provider register --subscription ${quota.subscriptionId} --namespace Microsoft.Quota --wait`,
    sh`az quota update --scope ${scopeOf(quota)} --resource-name ${name} --resource-type ${type} --limit-object value=${others + need.withSurge}`,
  ];
  if (need.least > room) {
    const atFullScale = need.full > need.least ? `, and ${figure(need.full)} at full scale` : "";
    return failed(subject, `The stack needs at least ${figure(need.least)} vCPUs${atFullScale}. ${has}`, fix);
  }
  const shortfall =
    need.full > room
      ? `The stack can start, but needs ${figure(need.full)} vCPUs at full scale.`
      : `The stack fits, but an upgrade at full scale needs ${figure(need.withSurge)} vCPUs.`;
  return warning(subject, `${shortfall} ${has}`, fix);
}
