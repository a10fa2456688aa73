import { AKS } from "../../../../components/catalog/aks";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const aksApiSettings: ResourceRule = {
  id: "aks-api-settings",
  level: "mandatory",
  severity: "high",
  reason:
    "AKS refuses a private cluster with a list of addresses or without any name to reach it by, and more than 200 ranges.",
  fix: "Choose either a private cluster with a DNS zone, or up to 200 authorized ranges.",
  kinds: [Kind.ManagedCluster],
  *check({ props }) {
    const access = props.at("apiServerAccessProfile");
    const [isPrivate, ranges, zone] = [
      access.at("enablePrivateCluster").isOn,
      access.at("authorizedIPRanges"),
      access.at("privateDNSZone"),
    ];
    if (isPrivate && ranges.isSet && !ranges.isEmpty) yield ranges.violation("A private cluster takes no ranges.");
    if (ranges.items().length > AKS.maxAuthorizedRanges) yield ranges.violation("These are too many.");
    if (zone.is("none") && access.at("enablePrivateClusterPublicFQDN").isOff)
      yield zone.violation("The API server would have no name.");
    if (zone.matches(/^\//) && props.at("identity.type").is("SystemAssigned"))
      yield zone.violation("Your own zone needs a user-assigned identity.");
  },
};
