import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const storageAnonymousAccess: ResourceRule = {
  id: "storage-anonymous-access",
  level: "mandatory",
  severity: "critical",
  reason: "Anonymous access lets anyone who knows a blob's address read it.",
  fix: "Set allowBlobPublicAccess to false, and a container's publicAccess to None.",
  covers: [
    "Azure.Storage.BlobPublicAccess",
    "Azure.Storage.BlobAccessType",
    "CKV_AZURE_34",
    "CKV_AZURE_190",
    "CKV2_AZURE_47",
  ],
  kinds: [Kind.StorageAccount, Kind.BlobContainer],
  *check({ props }) {
    const [allowed, access] = [props.at("allowBlobPublicAccess"), props.at("publicAccess")];
    if (allowed.isOn) yield allowed.violation("Containers of this account may be public.");
    if (access.is("Blob", "Container")) yield access.violation("This container is public.");
  },
};
