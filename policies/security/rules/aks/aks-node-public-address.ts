import type { ResourceRule } from "../../../engine/rule";
import { listedPoolsOf, POOL_KINDS } from "../../../reading/aks";

export const aksNodePublicAddress: ResourceRule = {
  id: "aks-node-public-address",
  level: "mandatory",
  severity: "high",
  reason: "A node with a public IP address exposes its host ports and host-network pods to the internet.",
  fix: "Set enableNodePublicIP to false, and use a NAT gateway for outbound traffic.",
  covers: ["CKV_AZURE_143"],
  kinds: POOL_KINDS,
  *check(resource) {
    for (const isPublic of listedPoolsOf(resource).map((pool) => pool.at("enableNodePublicIP"))) {
      if (isPublic.isOn) yield isPublic.violation("Every node of this pool gets a public IP address.");
    }
  },
};
