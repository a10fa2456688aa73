import { isOfType, TOKENS } from "../../components/catalog/resource-types";
import { findVmSize, type VmSize } from "../../components/catalog/vm-sizes";
import type { ResourceFacts } from "../../components/common/resource-facts";
import type { RecordedResource } from "./recording";
import { arrayAt, numberAt, textAt } from "./values";

type Declared = Pick<RecordedResource, "type" | "name" | "inputs" | "facts">;

/** An AKS node pool, as a plan declares it. */
export interface NodePool {
  readonly name: string;
  readonly vmSize: string;
  /** Absent for a VM size that neither the catalog nor the pool's component describes. */
  readonly size?: VmSize;
  readonly spot: boolean;
  readonly runsJobs: boolean;
  readonly minNodes: number;
  readonly maxNodes: number;
  readonly maxSurge?: string;
}

/** The pools that a cluster declares inline, followed by those that are resources of their own. */
export function nodePoolsOf(resources: readonly Declared[]): NodePool[] {
  const ofType = (token: string): Declared[] => resources.filter((resource) => isOfType(resource, token));
  const inline = ofType(TOKENS.ManagedCluster).flatMap(({ inputs }) => arrayAt(inputs, "agentPoolProfiles"));
  return [
    ...inline.map((profile) => readPool(profile)),
    ...ofType(TOKENS.AgentPool).map(({ name, inputs, facts }) => readPool({ name, ...inputs }, facts?.pool)),
  ];
}

/** A VM needs the same quota as a pool of one node that is upgraded in place. */
export function asPool(machine: unknown): NodePool {
  return readPool({ vmSize: textAt(machine, "hardwareProfile.vmSize"), count: 1, upgradeSettings: { maxSurge: "0" } });
}

/** Our components say what their pools are for. In any other program, every user pool counts as running jobs. */
function readPool(profile: unknown, facts?: ResourceFacts["pool"]): NodePool {
  const vmSize = textAt(profile, "vmSize") ?? "";
  const count = numberAt(profile, "count") ?? 0;
  return {
    name: textAt(profile, "agentPoolName") ?? textAt(profile, "name") ?? "",
    vmSize,
    size: facts?.size ?? findVmSize(vmSize),
    spot: textAt(profile, "scaleSetPriority") === "Spot",
    runsJobs: facts?.runsJobs ?? textAt(profile, "mode") !== "System",
    minNodes: numberAt(profile, "minCount") ?? count,
    maxNodes: numberAt(profile, "maxCount") ?? count,
    maxSurge: textAt(profile, "upgradeSettings.maxSurge"),
  };
}
