import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { mayServeNfs } from "../../../reading/storage";

export const storageSecureTransfer: ResourceRule = {
  id: "storage-secure-transfer",
  level: "mandatory",
  severity: "high",
  reason:
    "Unless secure transfer is required, a storage account accepts unencrypted HTTP. Only an account that serves NFS " +
    "without TLS needs it disabled.",
  fix: "Set enableHttpsTrafficOnly to true.",
  covers: ["Azure.Storage.SecureTransfer", "CKV_AZURE_3"],
  kinds: [Kind.StorageAccount],
  *check(account) {
    const secure = account.props.at("enableHttpsTrafficOnly");
    if (secure.isOff && !mayServeNfs(account)) yield secure.violation("The storage account accepts unencrypted HTTP.");
  },
};
