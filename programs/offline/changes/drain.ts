// A change that only ends jobs is harmless on node sets that were drained beforehand, in an update of its own.
import { AKS } from "../../../components/catalog/aks";
import { isOfType, TOKENS } from "../../../components/catalog/resource-types";
import { isRecord, own, sortedUnique } from "../../../components/util/collections";
import { listed } from "../../../components/util/prose";
import { packageOf } from "../provider-config";
import { textAt } from "../values";
import type { Change, Comparable } from "./change";
import { drainedNodeSets, hasGpus, shareNamespace } from "./node-sets";
import type { Matching } from "./pairs";
import { listAt, ofType, physicalName, textsAt, type Plans, type Resources } from "./resources";

/** The pods of these end by themselves or run on every node, so a pool that goes interrupts nothing of theirs. */
const PASSING_WORKLOADS = [TOKENS.Job, TOKENS.CronJob, TOKENS.DaemonSet, TOKENS.NodeConfigurator];

const WARN_LOGGED_IN = "Every node set is drained, so no new job starts. Warn the users who are logged in.";

/** Marks the changes whose node sets are all drained, and names the sets that the others still wait for. */
export function allowForDrain(changes: Change[], { before, after }: Plans, matching: Matching): Change[] {
  const successors = new Map(matching.kept.map(({ old, next }) => [old, next]));
  const oldByUrn = new Map([
    ...matching.deleted.map((old) => [old.urn, old] as const),
    ...matching.kept.map(({ old, next }) => [next.urn, old] as const),
  ]);
  const wasDrained = new Set(drainedNodeSets(before));
  const staysDrained = new Set(drainedNodeSets(after));
  // Lifting the drain in the same update would let waiting jobs start just before their workers stop.
  const isLifted = (set: Comparable): boolean => successors.has(set) && !staysDrained.has(successors.get(set) ?? set);

  return changes.map(({ drain, ...change }) => {
    if (drain === undefined || change.impact !== "interrupts") return change;
    const old = oldByUrn.get(change.urn);
    const sets = affectedSets(drain, old, old && successors.get(old), before);
    if (!sets) return { ...change, fix: "No drain covers this. Warn the users, then waive this change." };

    const undrained = sets.filter((set) => !wasDrained.has(set));
    // A drain is more than a restart of the login nodes needs, so it is only the second choice there.
    const orDrain = `${change.fix} Or deploy drain: true on ${listed(namesOf(undrained))} first, without this change.`;
    if (undrained.length > 0) return { ...change, fix: drain === "login" ? orDrain : drainFirst(namesOf(undrained)) };
    const lifted = sets.filter(isLifted);
    if (lifted.length > 0) return { ...change, fix: keepDrained(namesOf(lifted)) };
    return { ...change, drained: namesOf(sets), fix: drain === "login" ? WARN_LOGGED_IN : checkJobs(namesOf(sets)) };
  });
}

/** Undefined if the change also stops what is no job, or if no node set is known to be all that it affects. */
function affectedSets(
  scope: NonNullable<Change["drain"]>,
  old: Comparable | undefined,
  next: Comparable | undefined,
  before: Resources,
): Comparable[] | undefined {
  const all = ofType(before, TOKENS.NodeSet);
  const select = (): Comparable[] => {
    if (scope === "gpu-node-sets") return all.filter(hasGpus);
    if (scope === "all-node-sets" || scope === "login" || !old) return all;
    if (isOfType(old, TOKENS.NodeSet)) return [old];
    if (isOfType(old, TOKENS.AgentPool)) return setsThatNeedPool(physicalName(old), before);
    if (!isOfType(old, TOKENS.SlurmCluster) || !next) return all;
    const leaving = setsLeavingPartitions(old, next);
    return all.filter((set) => shareNamespace(set, old) && leaving.includes(physicalName(set)));
  };
  const sets = select();
  return sets.length > 0 ? sets : undefined;
}

/** None if anything but workers and dataset caches runs in the pool, as the login nodes do in the service pool. */
function setsThatNeedPool(pool: string, resources: Resources): Comparable[] {
  const all = ofType(resources, TOKENS.NodeSet);
  const tenants = resources.filter(
    (resource) =>
      packageOf(resource.type) === "kubernetes" &&
      !PASSING_WORKLOADS.some((token) => isOfType(resource, token)) &&
      selectedPools(resource.inputs).includes(pool),
  );
  const workers = ofType(tenants, TOKENS.NodeSet);
  const caches = ofType(tenants, TOKENS.AlluxioRuntime, TOKENS.Dataset, TOKENS.DataLoad);
  if (workers.length === 0 || workers.length + caches.length < tenants.length) return [];
  // Every job may read through a cache, and a set that selects no pool may have workers in any.
  return caches.length > 0 ? all : all.filter((set) => workers.includes(set) || selectedPools(set.inputs).length === 0);
}

/** The pools that any node selector or node affinity within a value names. */
function selectedPools(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(selectedPools);
  if (!isRecord(value)) return [];
  if (value.key === AKS.poolLabel) return value.operator === "In" ? textsAt(value, "values") : [];
  const pool = own(value, AKS.poolLabel);
  return typeof pool === "string" ? [pool] : Object.values(value).flatMap(selectedPools);
}

function setsLeavingPartitions(old: Comparable, next: Comparable): string[] {
  const partitionsOf = ({ inputs }: Comparable): unknown[] => listAt(inputs, "spec.partitionConfiguration.partitions");
  return partitionsOf(old).flatMap((partition) => {
    const successor = partitionsOf(next).find((other) => textAt(other, "name") === textAt(partition, "name"));
    const staying = textsAt(successor, "nodeSetRefs");
    return textsAt(partition, "nodeSetRefs").filter((name) => !staying.includes(name));
  });
}

function namesOf(sets: readonly Comparable[]): string[] {
  return sortedUnique(sets.map(physicalName));
}

function drainFirst(names: string[]): string {
  return `First deploy drain: true on ${listed(names)} without this change, and wait for the jobs there to finish.`;
}

function keepDrained(names: string[]): string {
  return `Keep drain: true on ${listed(names)} until this change is deployed, or waiting jobs may start just before it.`;
}

function checkJobs(names: string[]): string {
  const subject = `${listed(names)} ${names.length === 1 ? "is" : "are"} drained`;
  return `${subject}, so no new job starts there. Before you deploy, check with squeue that the jobs have ended.`;
}
