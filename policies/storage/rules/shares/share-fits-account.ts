import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { accountNamed, accountNameOf, isProvisionedV2 } from "../../../reading/storage";

export const shareFitsAccount: StackRule = {
  id: "share-fits-account",
  level: "mandatory",
  severity: "high",
  reason:
    "An NFS file share requires a premium FileStorage account, " +
    "and the provisioned v1 and v2 billing models reject each other's settings.",
  fix:
    "Use a storage account of kind FileStorage with a Premium or PremiumV2 SKU. Set provisionedIops and " +
    "provisionedBandwidthMibps only with PremiumV2, and fileSharePaidBursting only with Premium.",
  kinds: [Kind.FileShare],
  *checkAmong(share, inventory) {
    const account = accountNamed(accountNameOf(share), inventory);
    if (!account?.props.at("sku.name").isSet) return;
    const protocol = share.props.at("enabledProtocols");
    const lacksNfs =
      account.props.at("kind").isNot("FileStorage") || !account.props.at("sku.name").matches(/^Premium(V2)?_[LZ]RS$/i);
    if (protocol.is("NFS") && lacksNfs)
      yield protocol.violation("The storage account's kind or SKU does not support NFS shares.");
    const unsupportedKeys = isProvisionedV2(account)
      ? ["fileSharePaidBursting"]
      : ["provisionedIops", "provisionedBandwidthMibps"];
    for (const field of unsupportedKeys.map((key) => share.props.at(key))) {
      if (field.isSet) yield field.violation("The storage account's billing model does not support this setting.");
    }
  },
};
