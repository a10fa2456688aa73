import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const storageAnonymousAccess: ResourceRule = {
  id: "storage-anonymous-access",
  level: "mandatory",
  severity: "critical",
  reason: "With anonymous access, anyone who knows a blob's URL can read it.",
  fix: "Set allowBlobPublicAccess to false on the storage account, and publicAccess to None on each container.",
  covers: [
    "Azure.Storage.BlobPublicAccess",
    "Azure.Storage.BlobAccessType",
    "CKV_AZURE_34",
    "CKV_AZURE_190",
    "CKV2_AZURE_47",
  ],
  kinds: [Kind.StorageAccount, Kind.BlobContainer],
  *check({ props }) {
    const allowed = props.at("allowBlobPublicAccess");
    const access = props.at("publicAccess");
    if (allowed.isOn) yield allowed.violation("The storage account lets its containers allow anonymous access.");
    if (access.is("Blob", "Container")) yield access.violation("The container allows anonymous read access.");
  },
};
