import type { ResourceRule } from "../../../engine/rule";
import { listedPoolsOf, POOL_KINDS } from "../../../reading/aks";

export const aksNodePublicAddress: ResourceRule = {
  id: "aks-node-public-address",
  level: "mandatory",
  severity: "high",
  reason: "A node with a public address exposes its privileged pods and host ports to the internet.",
  fix: "Set enableNodePublicIP to false, and go out through a NAT gateway.",
  covers: ["CKV_AZURE_143"],
  kinds: POOL_KINDS,
  *check(resource) {
    for (const isPublic of listedPoolsOf(resource).map((pool) => pool.at("enableNodePublicIP"))) {
      if (isPublic.isOn) yield isPublic.violation("Each node gets a public address.");
    }
  },
};
