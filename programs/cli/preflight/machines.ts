import { SERVICE_POOL, SYSTEM_POOL } from "../../../components/catalog/aks";
import { nodeSetInTaints } from "../../../components/catalog/node-set-taint";
import { TOKENS } from "../../../components/catalog/resource-types";
import type { Path } from "../../../components/util/paths";
import { UNKNOWN } from "../../../components/util/text";
import { arrayAt, textAt, valueAt } from "../../offline/values";
import { asPool, nodePoolsOf, type NodePool } from "../../offline/node-pools";
import { stringsAt } from "./azure/replies";
import { isAtOrUnder, nameOf } from "./ids";
import { isPlatform, ofType, type AzureResource, type Needs } from "./needs";

/** A node pool, or a VM as a pool of one. */
export interface Machines extends NodePool {
  readonly kind: "pool" | "VM";
  readonly id: string;
  readonly subscriptionId: string;
  readonly location: string;
  readonly zones: readonly string[];
  readonly reservationGroupId?: string;
  /** Where its `vmSize` and `zones` are in the stack file, if that is known. */
  readonly settings?: Path;
}

export function machinesOf(needs: Needs): Machines[] {
  const clusters = ofType(needs, TOKENS.ManagedCluster);
  // An existing cluster is not in the plan. It must lie in the region of the stack's other resources.
  const locationOf = ({ id, location }: AzureResource): string =>
    location ??
    clusters.find((cluster) => isAtOrUnder(id, cluster.id))?.location ??
    needs.resources.find((other) => other.location)?.location ??
    UNKNOWN;
  const describe = (resource: AzureResource, pool: NodePool, profile: unknown, id: string): Machines => ({
    ...pool,
    kind: "pool",
    id,
    subscriptionId: resource.subscriptionId,
    location: locationOf(resource),
    zones: stringsAt(profile, "availabilityZones"),
    reservationGroupId: textAt(profile, "capacityReservationGroupID"),
    settings: isPlatform(needs) ? settingsOf(pool, profile) : undefined,
  });
  const inline = clusters.flatMap((cluster) =>
    nodePoolsOf([{ ...cluster, type: TOKENS.ManagedCluster }]).map((pool, index) =>
      describe(
        cluster,
        pool,
        arrayAt(cluster.inputs, "agentPoolProfiles")[index],
        `${cluster.id}/agentPools/${pool.name}`,
      ),
    ),
  );
  const separate = ofType(needs, TOKENS.AgentPool).flatMap((resource) =>
    nodePoolsOf([{ ...resource, type: TOKENS.AgentPool }]).map((pool) =>
      describe(resource, { ...pool, name: nameOf(resource.id) }, resource.inputs, resource.id),
    ),
  );
  const vms = ofType(needs, TOKENS.VirtualMachine).map((vm): Machines => ({
    ...describe(vm, asPool(vm.inputs), undefined, vm.id),
    kind: "VM",
    name: nameOf(vm.id),
    spot: valueAt(vm.inputs, "priority") === "Spot",
    zones: stringsAt(vm.inputs, "zones"),
    settings: isPlatform(needs) && "cycleCloud" in needs.config ? ["cycleCloud"] : undefined,
  }));
  return [...inline, ...separate, ...vms];
}

function settingsOf({ name, runsJobs }: NodePool, profile: unknown): Path | undefined {
  if (!runsJobs && name === SYSTEM_POOL) return ["kubernetes", "systemPool"];
  if (!runsJobs) return name.endsWith(SERVICE_POOL) ? ["kubernetes", "servicePool"] : undefined;
  const nodeSet = nodeSetInTaints(stringsAt(profile, "nodeTaints"));
  return nodeSet === undefined ? undefined : ["nodeSets", nodeSet];
}
