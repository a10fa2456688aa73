import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const storageMinimumTls: ResourceRule = {
  id: "storage-minimum-tls",
  level: "mandatory",
  severity: "medium",
  reason:
    "A storage account that is created through the API accepts TLS 1.0 by default, " +
    "and Azure rejects TLS1_3 as the minimum version.",
  fix: "Set minimumTlsVersion to TLS1_2.",
  covers: ["Azure.Storage.MinTLS", "CKV_AZURE_44"],
  kinds: [Kind.StorageAccount],
  remediable: true,
  *check({ props }) {
    const version = props.at("minimumTlsVersion");
    if (version.isNot("TLS1_2")) yield version.violation("The minimum TLS version is not 1.2.", "TLS1_2");
  },
};
