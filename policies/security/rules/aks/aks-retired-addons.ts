import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const aksRetiredAddons: ResourceRule = {
  id: "aks-retired-addons",
  level: "mandatory",
  severity: "medium",
  reason:
    "The Kubernetes dashboard and HTTP application routing add-ons are retired, and each adds a way into the cluster.",
  fix: "Set the add-on's enabled to false in addonProfiles.",
  covers: ["Azure.AKS.HttpAppRouting", "CKV_AZURE_8", "CKV_AZURE_246"],
  kinds: [Kind.ManagedCluster],
  *check({ props }) {
    for (const addon of props.at("addonProfiles").members()) {
      const isRetired = /^(kubeDashboard|httpApplicationRouting)$/i.test(addon.key);
      if (isRetired && addon.at("enabled").isOn) yield addon.at("enabled").violation("A retired add-on is enabled.");
    }
  },
};
