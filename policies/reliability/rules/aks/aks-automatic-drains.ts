import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const aksAutomaticDrains: ResourceRule = {
  id: "aks-automatic-drains",
  level: "mandatory",
  severity: "high",
  reason:
    "By default AKS reimages every node about weekly, and every upgrade channel drains nodes too. A drain ends running jobs.",
  fix: "Set autoUpgradeProfile.upgradeChannel to none and nodeOSUpgradeChannel to None, and upgrade on purpose.",
  kinds: [Kind.ManagedCluster],
  remediable: true,
  *check({ props }) {
    const [cluster, nodeImage] = [
      props.at("autoUpgradeProfile.upgradeChannel"),
      props.at("autoUpgradeProfile.nodeOSUpgradeChannel"),
    ];
    if (cluster.isSet && cluster.isNot("none")) yield cluster.violation("AKS upgrades the cluster by itself.", "none");
    if (nodeImage.isNot("None", "Unmanaged")) yield nodeImage.violation("AKS reimages the nodes by itself.", "None");
  },
};
