import { hasZones, regionName } from "../../../../components/catalog/regions";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { poolsOf } from "../../../reading/aks";

export const aksRedundancy: ResourceRule = {
  id: "aks-redundancy",
  level: "advisory",
  severity: "medium",
  reason:
    "The AKS Free tier has no uptime SLA, and a system node pool in one availability zone goes down with that zone.",
  fix:
    "Set sku.tier to Standard, and give the system node pool two or more availabilityZones when the cluster is " +
    "created.",
  covers: ["Azure.AKS.UptimeSLA", "Azure.AKS.AvailabilityZone", "CKV_AZURE_170"],
  kinds: [Kind.ManagedCluster],
  *check(cluster) {
    const tier = cluster.props.at("sku.tier");
    if (tier.isNot("Standard", "Premium")) yield tier.violation("The cluster uses the Free tier.");
    if (!hasZones(regionName(cluster.props.at("location").text() ?? ""))) return;
    const zones = poolsOf(cluster)[0]?.at("availabilityZones");
    if (zones && !zones.isUnknown && zones.items().length < 2)
      yield zones.violation("The system node pool does not span availability zones.");
  },
};
