import { findVmSize } from "../../../../components/catalog/vm-sizes";
import {
  maxAllocatableMiB,
  poolMisfits,
  type PoolMisfit,
  type PoolOffer,
  type ServerNeeds,
} from "../../../../components/sizing/database-pools";
import { MIB } from "../../../../components/util/quantities";
import type { Field, Violation } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { Resource } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";
import { maxNodeCount, selectedPool } from "../../../reading/aks";
import { clustersOf, layoutOf, podTemplatesOf } from "../../../reading/clickhouse";
import { storageClassFields } from "../../../reading/databases";
import { attribute, classNamed } from "../../../reading/storage";

interface DatabasePods {
  readonly nodeSelector: Field;
  readonly memoryRequests: Field[];
  /** The groups of pods that anti-affinity puts on separate nodes. */
  readonly antiAffinity: { field: Field; count: number }[];
}

function podsOf(database: Resource): DatabasePods[] {
  const spec = database.props.at("spec");
  if (database.kind === Kind.MariaDb) {
    const replicas = spec.at("replicas");
    const antiAffinity = spec.at("affinity.antiAffinityEnabled").isOn
      ? [{ field: replicas, count: replicas.number(1) }]
      : [];
    return [
      { nodeSelector: spec.at("nodeSelector"), memoryRequests: [spec.at("resources.requests.memory")], antiAffinity },
    ];
  }
  return podTemplatesOf(database).map((template) => {
    const types = template
      .at("podDistribution")
      .items()
      .map((entry) => entry.at("type"));
    const antiAffinity = clustersOf(database).map((cluster) => {
      const { shards, replicas } = layoutOf(cluster);
      const perShard = types.some((type) => type.is("ShardAntiAffinity")) ? replicas : 1;
      const count = types.some((type) => type.is("ClickHouseAntiAffinity")) ? shards * replicas : perShard;
      return { field: cluster.at("layout"), count };
    });
    const containers = template.at("spec.containers").items();
    const memoryRequests = containers.map((container) => container.at("resources.requests.memory"));
    return { nodeSelector: template.at("spec.nodeSelector"), memoryRequests, antiAffinity };
  });
}

function offerOf(pool: Field): PoolOffer {
  const size = findVmSize(pool.at("vmSize").text() ?? "");
  return {
    nodes: maxNodeCount(pool),
    size,
    memoryMiB: size && maxAllocatableMiB(size, pool.at("maxPods").number(250)),
    isZoneless: pool.at("availabilityZones").isEmpty,
  };
}

const MESSAGES: Record<PoolMisfit, string> = {
  tooFewNodes: "Pod anti-affinity requires more nodes than the node pool can have.",
  tooLittleMemory: "The memory request exceeds the allocatable memory of the node pool's VM size.",
  noPremiumStorage: "The node pool's VM size cannot attach premium disks.",
  noZone: "Premium SSD v2 requires a node pool with availability zones.",
};

function violationsAt(field: Field, needs: ServerNeeds, offer: PoolOffer): Violation[] {
  return poolMisfits(needs, offer).map((misfit) => field.violation(MESSAGES[misfit]));
}

export const databaseFitsPool: StackRule = {
  id: "database-fits-pool",
  level: "mandatory",
  severity: "high",
  reason: "A database pod never starts when no node of its node pool has room for it or can attach its disk.",
  fix:
    "Give the node pool a node for each replica, a VM size with enough memory and premium storage support, and " +
    "availabilityZones if the database uses Premium SSD v2.",
  kinds: [Kind.MariaDb, Kind.ClickHouse],
  *checkAmong(database, inventory) {
    for (const { nodeSelector, memoryRequests, antiAffinity } of podsOf(database)) {
      const pool = selectedPool(nodeSelector, inventory);
      if (!pool) continue;
      const offer = offerOf(pool);
      for (const { field, count } of antiAffinity) yield* violationsAt(field, { nodes: count }, offer);
      for (const request of memoryRequests)
        yield* violationsAt(request, { memoryMiB: request.quantity() / MIB }, offer);
      for (const name of storageClassFields(database)) {
        const storageClass = classNamed(name, inventory);
        const sku = storageClass ? attribute(storageClass, "skuName") : name;
        yield* violationsAt(name, { diskSku: sku.text() }, offer);
      }
    }
  },
};
