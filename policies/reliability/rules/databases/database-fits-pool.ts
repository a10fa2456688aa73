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

interface Servers {
  readonly nodeSelector: Field;
  readonly memory: Field[];
  /** Each count of servers that may not share a node. */
  readonly apart: { field: Field; count: number }[];
}

function serversOf(database: Resource): Servers[] {
  const spec = database.props.at("spec");
  if (database.kind === Kind.MariaDb) {
    const replicas = spec.at("replicas");
    const apart = spec.at("affinity.antiAffinityEnabled").isOn ? [{ field: replicas, count: replicas.number(1) }] : [];
    return [{ nodeSelector: spec.at("nodeSelector"), memory: [spec.at("resources.requests.memory")], apart }];
  }
  return podTemplatesOf(database).map((template) => {
    const types = template
      .at("podDistribution")
      .items()
      .map((entry) => entry.at("type"));
    const apart = clustersOf(database).map((cluster) => {
      const { shards, replicas } = layoutOf(cluster);
      const perShard = types.some((type) => type.is("ShardAntiAffinity")) ? replicas : 1;
      const count = types.some((type) => type.is("ClickHouseAntiAffinity")) ? shards * replicas : perShard;
      return { field: cluster.at("layout"), count };
    });
    const containers = template.at("spec.containers").items();
    const memory = containers.map((container) => container.at("resources.requests.memory"));
    return { nodeSelector: template.at("spec.nodeSelector"), memory, apart };
  });
}

export const databaseFitsPool: StackRule = {
  id: "database-fits-pool",
  level: "mandatory",
  severity: "high",
  reason: "A server that finds no node, or whose disk its node cannot attach, is a pod that waits for ever.",
  fix: "Give the pool a node for each replica, a VM size with premium storage, and zones for a Premium SSD v2.",
  kinds: [Kind.MariaDb, Kind.ClickHouse],
  *checkAmong(database, inventory) {
    for (const { nodeSelector, memory, apart } of serversOf(database)) {
      const pool = selectedPool(nodeSelector, inventory);
      if (!pool) continue;
      for (const { field, count } of apart)
        if (count > mostNodes(pool)) yield field.violation("These servers keep apart, and the pool has fewer nodes.");
      const size = findVmSize(pool.at("vmSize").text() ?? "");
      if (!size) continue;
      const offer = size.memoryGiB * GIB - reserved(size, pool.at("maxPods").number(250)).memoryMiB * MIB;
      for (const request of memory)
        if (request.quantity() > offer) yield request.violation(`This is more than a ${size.name} has for pods.`);
      for (const name of storageClassFields(database)) {
        const storageClass = classNamed(name, inventory);
        const sku = storageClass ? attribute(storageClass, "skuName") : name;
        if (sku.matches(/premium/i) && !size.premiumDisks)
          yield name.violation(`A ${size.name} cannot attach a premium disk.`);
        if (sku.is("PremiumV2_LRS") && pool.at("availabilityZones").isEmpty)
          yield name.violation("A Premium SSD v2 attaches only in a zone, and the pool is in none.");
      }
    }
  },
};
