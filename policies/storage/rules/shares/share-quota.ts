import { AZURE_FILES } from "../../../../components/catalog/azure-files";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { accountNamed, accountNameOf } from "../../../reading/storage";

export const shareQuota: StackRule = {
  id: "share-quota",
  level: "mandatory",
  severity: "high",
  reason: "Azure refuses a premium share outside its billing model's sizes.",
  fix: "Give 100 to 102,400 GiB on a provisioned v1 account, or 32 to 262,144 on v2.",
  kinds: [Kind.FileShare],
  *checkAmong(share, inventory) {
    const account = accountNamed(accountNameOf(share), inventory);
    const isPremium = share.props.at("enabledProtocols").is("NFS") || account?.props.at("kind").is("FileStorage");
    // Without the account, only what neither model takes is known to be wrong.
    const isV1 = account?.props.at("sku.name").matches(/^Premium_/i);
    const { min, max } = isV1 ? AZURE_FILES.shareGiB : AZURE_FILES.v2.shareGiB;
    const quota = share.props.at("shareQuota");
    if (isPremium && (quota.number() < min || quota.number() > max))
      yield quota.violation(`This is not from ${min} to ${max} GiB.`);
  },
};
