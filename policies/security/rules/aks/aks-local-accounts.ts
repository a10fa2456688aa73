import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const aksLocalAccounts: ResourceRule = {
  id: "aks-local-accounts",
  level: "mandatory",
  severity: "high",
  reason: "The cluster's local admin certificate bypasses Microsoft Entra ID, and its use cannot be traced to a user.",
  fix: "Set disableLocalAccounts to true.",
  covers: ["Azure.AKS.LocalAccounts", "CKV_AZURE_141"],
  kinds: [Kind.ManagedCluster],
  *check({ props }) {
    const disabled = props.at("disableLocalAccounts");
    if (disabled.isNotOn) yield disabled.violation("Local accounts are enabled.");
  },
};
