import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const aksAutomaticDrains: ResourceRule = {
  id: "aks-automatic-drains",
  level: "mandatory",
  severity: "high",
  reason:
    "By default AKS upgrades node images about once a week, and every cluster upgrade channel drains nodes too. " +
    "Draining a node kills the Slurm jobs that run on it.",
  fix:
    "In autoUpgradeProfile, set upgradeChannel to none and nodeOSUpgradeChannel to None, and upgrade manually " +
    "during planned maintenance.",
  kinds: [Kind.ManagedCluster],
  remediable: true,
  *check({ props }) {
    const clusterChannel = props.at("autoUpgradeProfile.upgradeChannel");
    const nodeOsChannel = props.at("autoUpgradeProfile.nodeOSUpgradeChannel");
    if (clusterChannel.isSet && clusterChannel.isNot("none"))
      yield clusterChannel.violation("AKS upgrades Kubernetes automatically, which drains the nodes.", "none");
    if (nodeOsChannel.isNot("None", "Unmanaged"))
      yield nodeOsChannel.violation("AKS upgrades the node OS automatically, which drains the nodes.", "None");
  },
};
