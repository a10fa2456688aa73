// What a plan asks of the Azure subscription.
import { AKS, withSurge } from "../../components/catalog/aks";
import { labelledSize } from "../../components/catalog/hardware";
import type { VmSize } from "../../components/catalog/vm-sizes";
import { isRecord, own, sortedUnique, sum } from "../../components/util/collections";
import type { RecordedResource } from "../offline/recording";
import { numberAt, textAt, valueAt } from "../offline/values";

export interface Quota {
  /** A family as `az vm list-usage` names it, or one of the two limits on the whole region. */
  family: string;
  /** With every pool at its maximum. */
  vCpus: number;
  /** With every pool in an upgrade too. */
  withSurge: number;
}

const REGIONAL = "Total regional vCPUs";
const SPOT = "Total regional spot vCPUs";

/** By the SDK's module. Those that every subscription has are left out. */
const PROVIDERS: Record<string, string[]> = {
  compute: ["Microsoft.Compute"],
  containerservice: ["Microsoft.ContainerService", "Microsoft.Compute"],
  keyvault: ["Microsoft.KeyVault"],
  managedidentity: ["Microsoft.ManagedIdentity"],
  monitor: ["Microsoft.Insights"],
  netapp: ["Microsoft.NetApp"],
  network: ["Microsoft.Network"],
  operationalinsights: ["Microsoft.OperationalInsights"],
  privatedns: ["Microsoft.Network"],
  storage: ["Microsoft.Storage"],
  storagecache: ["Microsoft.StorageCache"],
};

export function sizeOfPool(pool: unknown): VmSize | undefined {
  const labels = valueAt(pool, "nodeLabels");
  return labelledSize(textAt(pool, "vmSize") ?? "", (label) =>
    isRecord(labels) ? String(own(labels, label)) : undefined,
  );
}

/** A VM needs what a pool of one does, and is upgraded in place. */
export function asPool(machine: unknown): unknown {
  return { vmSize: textAt(machine, "hardwareProfile.vmSize"), count: 1, upgradeSettings: { maxSurge: "0" } };
}

export function quotaOf(pools: readonly unknown[]): Quota[] {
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
  const regular = needs.filter(({ family }) => family !== SPOT);
  return [
    ...sortedUnique(regular.map(({ family }) => family)).flatMap(inFamily),
    ...total(REGIONAL, regular),
    ...inFamily(SPOT),
  ];
}

function needOf(pool: unknown): Quota {
  const { quotaFamily = `The family of ${textAt(pool, "vmSize") ?? "a pool"}`, vCpus = 0 } = sizeOfPool(pool) ?? {};
  const nodes = numberAt(pool, "maxCount") ?? numberAt(pool, "count") ?? 0;
  const isSpot = textAt(pool, "scaleSetPriority") === "Spot";
  const peak = isSpot ? nodes : withSurge(nodes, textAt(pool, "upgradeSettings.maxSurge"));
  return { family: isSpot ? SPOT : quotaFamily, vCpus: nodes * vCpus, withSurge: peak * vCpus };
}

export function registrationsOf(resources: readonly RecordedResource[], pools: readonly unknown[]): string[] {
  const modules = resources.flatMap(({ type }) => /^azure-native:(\w+)/.exec(type)?.[1] ?? []);
  return sortedUnique([
    ...modules.flatMap((module) => own(PROVIDERS, module) ?? []),
    ...(pools.some((pool) => sizeOfPool(pool)?.infinibandLinks) ? [AKS.infinibandFeature] : []),
  ]);
}
