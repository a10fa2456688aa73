import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const storageAccountKeyless: ResourceRule = {
  id: "storage-account-keyless",
  level: "mandatory",
  severity: "high",
  reason:
    "Shared Key authorization and local users bypass Azure RBAC, and an access key grants full access to the storage " +
    "account. NFS needs neither.",
  fix: "Set allowSharedKeyAccess to false, and leave isLocalUserEnabled off.",
  covers: ["Azure.Storage.LocalAuth", "CKV2_AZURE_40", "CKV_AZURE_244"],
  kinds: [Kind.StorageAccount],
  *check({ props }) {
    const sharedKey = props.at("allowSharedKeyAccess");
    const localUsers = props.at("isLocalUserEnabled");
    if (sharedKey.isNotOff) yield sharedKey.violation("Shared Key authorization is enabled.");
    if (localUsers.isOn) yield localUsers.violation("Local users are enabled.");
  },
};
