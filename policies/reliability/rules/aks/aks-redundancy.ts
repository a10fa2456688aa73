import { hasZones, regionName } from "../../../../components/catalog/regions";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { poolsOf } from "../../../reading/aks";

export const aksRedundancy: ResourceRule = {
  id: "aks-redundancy",
  level: "advisory",
  severity: "medium",
  reason: "The free tier has no uptime agreement, and a system pool in one zone fails with that zone.",
  fix: "Set sku.tier to Standard, and spread the system pool over zones when the cluster is created.",
  covers: ["Azure.AKS.UptimeSLA", "Azure.AKS.AvailabilityZone", "CKV_AZURE_170"],
  kinds: [Kind.ManagedCluster],
  *check(cluster) {
    const tier = cluster.props.at("sku.tier");
    if (tier.isNot("Standard", "Premium")) yield tier.violation("The cluster is on the free tier.");
    if (!hasZones(regionName(cluster.props.at("location").text() ?? ""))) return;
    for (const zones of poolsOf(cluster)
      .slice(0, 1)
      .map((pool) => pool.at("availabilityZones"))) {
      if (!zones.isUnknown && zones.items().length < 2)
        yield zones.violation("The system pool is not spread over zones.");
    }
  },
};
