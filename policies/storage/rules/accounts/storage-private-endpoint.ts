import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const storagePrivateEndpoint: ResourceRule = {
  id: "storage-private-endpoint",
  level: "advisory",
  severity: "medium",
  reason:
    "An account with a public address depends on its firewall alone, and a service endpoint's address can change under a mount.",
  fix: "Set publicNetworkAccess to Disabled, and add a private endpoint.",
  covers: ["CKV_AZURE_59", "CKV2_AZURE_33"],
  kinds: [Kind.StorageAccount],
  *check({ props }) {
    const access = props.at("publicNetworkAccess");
    if (access.isNot("Disabled")) yield access.violation("The account has a public address.");
  },
};
