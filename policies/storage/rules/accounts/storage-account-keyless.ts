import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const storageAccountKeyless: ResourceRule = {
  id: "storage-account-keyless",
  level: "mandatory",
  severity: "high",
  reason: "A shared key or a local user opens the whole account to whoever has it, past every role. NFS needs neither.",
  fix: "Set allowSharedKeyAccess to false, and leave local users off.",
  covers: ["Azure.Storage.LocalAuth", "CKV2_AZURE_40", "CKV_AZURE_244"],
  kinds: [Kind.StorageAccount],
  *check({ props }) {
    const [sharedKey, localUsers] = [props.at("allowSharedKeyAccess"), props.at("isLocalUserEnabled")];
    if (sharedKey.isNotOff) yield sharedKey.violation("The account's keys work.");
    if (localUsers.isOn) yield localUsers.violation("The account has local users.");
  },
};
