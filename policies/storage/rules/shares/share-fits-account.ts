import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { accountNamed, accountNameOf, isProvisionedV2 } from "../../../reading/storage";

export const shareFitsAccount: StackRule = {
  id: "share-fits-account",
  level: "mandatory",
  severity: "high",
  reason: "NFS needs a premium FileStorage account, and each billing model refuses the other's fields.",
  fix: "Use kind FileStorage with a Premium SKU. Provision IOPS and bandwidth only on v2, and pay for bursting only on v1.",
  kinds: [Kind.FileShare],
  *checkAmong(share, inventory) {
    const account = accountNamed(accountNameOf(share), inventory);
    if (!account?.props.at("sku.name").isSet) return;
    const protocol = share.props.at("enabledProtocols");
    const isUnfit =
      account.props.at("kind").isNot("FileStorage") || !account.props.at("sku.name").matches(/^Premium(V2)?_[LZ]RS$/i);
    if (protocol.is("NFS") && isUnfit) yield protocol.violation("The account cannot serve NFS.");
    const foreign = isProvisionedV2(account)
      ? ["fileSharePaidBursting"]
      : ["provisionedIops", "provisionedBandwidthMibps"];
    for (const field of foreign.map((key) => share.props.at(key))) {
      if (field.isSet) yield field.violation("The account's billing model has no such setting.");
    }
  },
};
