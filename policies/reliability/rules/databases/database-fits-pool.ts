import { reserved } from "../../../../components/catalog/aks";
import { findVmSize } from "../../../../components/catalog/vm-sizes";
import { GIB, MIB } from "../../../../components/util/quantities";
import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { Resource } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";
import { mostNodes, selectedPool } from "../../../reading/aks";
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
      for (const { field, count } of antiAffinity)
        if (count > mostNodes(pool))
          yield field.violation("Pod anti-affinity requires more nodes than the node pool can have.");
      const size = findVmSize(pool.at("vmSize").text() ?? "");
      if (!size) continue;
      const allocatable = size.memoryGiB * GIB - reserved(size, pool.at("maxPods").number(250)).memoryMiB * MIB;
      for (const request of memoryRequests)
        if (request.quantity() > allocatable)
          yield request.violation(`The memory request exceeds the allocatable memory of a ${size.name} node.`);
      for (const name of storageClassFields(database)) {
        const storageClass = classNamed(name, inventory);
        const sku = storageClass ? attribute(storageClass, "skuName") : name;
        if (sku.matches(/premium/i) && !size.premiumDisks)
          yield name.violation(`A ${size.name} node cannot attach premium disks.`);
        if (sku.is("PremiumV2_LRS") && pool.at("availabilityZones").isEmpty)
          yield name.violation("Premium SSD v2 requires a node pool with availability zones.");
      }
    }
  },
};
