// What a plan asks of the Azure subscription.
import { AKS, nodesDuringUpgrade } from "../../components/catalog/aks";
import { resourceProvidersOf } from "../../components/catalog/resource-types";
import { sortedUnique, sum } from "../../components/util/collections";
import type { RecordedResource } from "../offline/recording";
import { type NodePool } from "../offline/node-pools";

export interface Quota {
  /** A family as `az vm list-usage` names it, or one of the two limits on the whole region. */
  family: string;
  /** With every pool at its maximum. */
  vCpus: number;
  /** With every pool in an upgrade too. */
  withSurge: number;
}

/** The titles of the two limits on a whole region. */
export const REGIONAL_QUOTA = "Total regional vCPUs";
export const SPOT_QUOTA = "Total regional spot vCPUs";

export function quotaOf(pools: readonly NodePool[]): Quota[] {
  const needs = pools.map(needOf);
  const total = (family: string, parts: Quota[]): Quota[] =>
    parts.length === 0
      ? []
      : [{ family, vCpus: sum(parts.map((part) => part.vCpus)), withSurge: sum(parts.map((part) => part.withSurge)) }];
  const inFamily = (family: string): Quota[] =>
    total(
      family,
      needs.filter((need) => need.family === family),
    );
  const regular = needs.filter(({ family }) => family !== SPOT_QUOTA);
  return [
    ...sortedUnique(regular.map(({ family }) => family)).flatMap(inFamily),
    ...total(REGIONAL_QUOTA, regular),
    ...inFamily(SPOT_QUOTA),
  ];
}

function needOf({ vmSize, size, spot, maxNodes, maxSurge }: NodePool): Quota {
  const { quotaFamily = `The family of ${vmSize || "a pool"}`, vCpus = 0, quotaVCpus = vCpus } = size ?? {};
  const peak = nodesDuringUpgrade({ nodes: maxNodes, spot, maxSurge });
  return { family: spot ? SPOT_QUOTA : quotaFamily, vCpus: maxNodes * quotaVCpus, withSurge: peak * quotaVCpus };
}

export function registrationsOf(resources: readonly RecordedResource[], pools: readonly NodePool[]): string[] {
  return sortedUnique([
    ...resources.flatMap(({ type }) => resourceProvidersOf(type)),
    ...(pools.some(({ size }) => size?.infinibandLinks) ? [AKS.infinibandFeature] : []),
  ]);
}
