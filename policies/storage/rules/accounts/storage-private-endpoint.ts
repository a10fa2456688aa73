import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const storagePrivateEndpoint: ResourceRule = {
  id: "storage-private-endpoint",
  level: "advisory",
  severity: "medium",
  reason:
    "Only its firewall protects a storage account with public network access, and the IP address behind a service " +
    "endpoint can change while a share is mounted.",
  fix: "Set publicNetworkAccess to Disabled, and add a private endpoint.",
  covers: ["CKV_AZURE_59", "CKV2_AZURE_33"],
  kinds: [Kind.StorageAccount],
  *check({ props }) {
    const access = props.at("publicNetworkAccess");
    if (access.isNot("Disabled")) yield access.violation("Public network access is not disabled.");
  },
};
