import { isRdmaSize } from "../../../../components/catalog/vm-sizes";
import type { ResourceRule } from "../../../engine/rule";
import { POOL_KINDS, poolsOf } from "../../../reading/aks";

export const infinibandOneZone: ResourceRule = {
  id: "infiniband-one-zone",
  level: "advisory",
  severity: "medium",
  reason: "An InfiniBand fabric does not span availability zones, so jobs across zones silently fall back to Ethernet.",
  fix: "List at most one zone in the node pool's availabilityZones.",
  kinds: POOL_KINDS,
  *check(resource) {
    for (const pool of poolsOf(resource)) {
      const zones = pool.at("availabilityZones");
      if (isRdmaSize(pool.at("vmSize").text() ?? "") && zones.items().length > 1)
        yield zones.violation("This InfiniBand node pool spans availability zones.");
    }
  },
};
