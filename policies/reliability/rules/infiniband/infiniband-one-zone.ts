import { isRdmaSize } from "../../../../components/catalog/hardware";
import type { ResourceRule } from "../../../engine/rule";
import { POOL_KINDS, poolsOf } from "../../../reading/aks";

export const infinibandOneZone: ResourceRule = {
  id: "infiniband-one-zone",
  level: "advisory",
  severity: "medium",
  reason:
    "An InfiniBand fabric does not reach across zones, so jobs between them fall back to Ethernet without notice.",
  fix: "Give the pool one zone at most.",
  kinds: POOL_KINDS,
  *check(resource) {
    for (const pool of poolsOf(resource)) {
      const zones = pool.at("availabilityZones");
      if (isRdmaSize(pool.at("vmSize").text() ?? "") && zones.items().length > 1)
        yield zones.violation("The pool spans zones.");
    }
  },
};
