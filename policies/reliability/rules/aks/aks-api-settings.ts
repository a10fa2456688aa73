import { AKS } from "../../../../components/catalog/aks";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const aksApiSettings: ResourceRule = {
  id: "aks-api-settings",
  level: "mandatory",
  severity: "high",
  reason:
    "AKS rejects a private cluster that has authorized IP ranges or no FQDN, a custom private DNS zone with a " +
    `system-assigned identity, and more than ${AKS.maxAuthorizedRanges} authorized IP ranges.`,
  fix:
    "In apiServerAccessProfile, set either enablePrivateCluster with a privateDNSZone, or up to " +
    `${AKS.maxAuthorizedRanges} authorizedIPRanges. Use a user-assigned identity with a custom zone.`,
  kinds: [Kind.ManagedCluster],
  *check({ props }) {
    const access = props.at("apiServerAccessProfile");
    const isPrivate = access.at("enablePrivateCluster").isOn;
    const ranges = access.at("authorizedIPRanges");
    const zone = access.at("privateDNSZone");
    if (isPrivate && ranges.isSet && !ranges.isEmpty)
      yield ranges.violation("A private cluster does not support authorized IP ranges.");
    if (ranges.items().length > AKS.maxAuthorizedRanges)
      yield ranges.violation(`There are more than ${AKS.maxAuthorizedRanges} authorized IP ranges.`);
    if (zone.is("none") && access.at("enablePrivateClusterPublicFQDN").isOff)
      yield zone.violation("With no private DNS zone and no public FQDN, the API server has no DNS name.");
    if (zone.matches(/^\//) && props.at("identity.type").is("SystemAssigned"))
      yield zone.violation("A custom private DNS zone requires a user-assigned identity.");
  },
};
