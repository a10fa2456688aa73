import { AKS } from "../../../../components/catalog/aks";
import { cidr, contains, overlaps, parseCidr } from "../../../../components/util/cidr";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { hasPodRange } from "../../../reading/aks";
import { rangesIn } from "../../../reading/network";

const SDK_DEFAULTS = { podCidr: "10.244.0.0/16", serviceCidr: "10.0.0.0/16" };

export const aksRanges: StackRule = {
  id: "aks-ranges",
  level: "mandatory",
  severity: "high",
  reason:
    "The SDK fills in 10.0.0.0/16 for services, which overlaps the commonest network, and changing a range later replaces the cluster.",
  fix: "Set podCidr, serviceCidr and a dnsServiceIP within it, clear of each other, of your networks and of what AKS reserves.",
  kinds: [Kind.ManagedCluster],
  *checkAmong(cluster, inventory) {
    const profile = cluster.props.at("networkProfile");
    const [pods, services] = (["podCidr", "serviceCidr"] as const).map((key) =>
      parseCidr(profile.at(key).text(SDK_DEFAULTS[key]) ?? ""),
    );
    const networks = inventory.all(Kind.VirtualNetwork).filter((network) => inventory.waitsFor(cluster, network));
    const taken = [
      ...AKS.reservedRanges.map((range) => cidr(range)),
      ...networks.flatMap(({ props }) => rangesIn(props.at("addressSpace.addressPrefixes").items())),
    ];
    if (pods && hasPodRange(cluster) && [...taken, services].some((other) => other && overlaps(pods, other))) {
      yield profile.at("podCidr").violation("The pod range overlaps another.");
    }
    if (!services) return;
    if (taken.some((other) => overlaps(services, other)))
      yield profile.at("serviceCidr").violation("The service range overlaps another.");
    if (services.prefixLength < AKS.servicePrefix.min)
      yield profile.at("serviceCidr").violation("The service range must be smaller than a /12.");
    const dns = parseCidr(profile.at("dnsServiceIP").text("10.0.0.10") ?? "");
    if (dns && (!contains(services, dns) || dns.first <= services.first + 1)) {
      yield profile.at("dnsServiceIP").violation("The DNS address is outside the service range, or its first.");
    }
  },
};
