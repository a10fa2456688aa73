import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { mayServeNfs } from "../../../reading/storage";

export const storageSecureTransfer: ResourceRule = {
  id: "storage-secure-transfer",
  level: "mandatory",
  severity: "high",
  reason: "Without secure transfer an account accepts plain HTTP. Only an account that serves plain NFS needs it off.",
  fix: "Set enableHttpsTrafficOnly to true.",
  covers: ["Azure.Storage.SecureTransfer", "CKV_AZURE_3"],
  kinds: [Kind.StorageAccount],
  *check(account) {
    const secure = account.props.at("enableHttpsTrafficOnly");
    if (secure.isOff && !mayServeNfs(account)) yield secure.violation("The account accepts plain HTTP.");
  },
};
