import { AZURE_FILES } from "../../../../components/catalog/azure-files";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { accountNamed, accountNameOf } from "../../../reading/storage";

export const shareQuota: StackRule = {
  id: "share-quota",
  level: "mandatory",
  severity: "high",
  reason: "Azure rejects a premium file share whose size is outside the range of its storage account's billing model.",
  fix:
    "Set shareQuota to between 100 and 102,400 GiB on a provisioned v1 account, " +
    "or between 32 and 262,144 GiB on provisioned v2.",
  kinds: [Kind.FileShare],
  *checkAmong(share, inventory) {
    const account = accountNamed(accountNameOf(share), inventory);
    const isPremium = share.props.at("enabledProtocols").is("NFS") || account?.props.at("kind").is("FileStorage");
    // When the account is not in the stack, the wider range of provisioned v2 applies.
    const isV1 = account?.props.at("sku.name").matches(/^Premium_/i);
    const { min, max } = isV1 ? AZURE_FILES.shareGiB : AZURE_FILES.v2.shareGiB;
    const quota = share.props.at("shareQuota");
    if (isPremium && (quota.number() < min || quota.number() > max))
      yield quota.violation(`The share's size is not between ${min} and ${max} GiB.`);
  },
};
