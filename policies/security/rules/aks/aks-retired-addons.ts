import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const aksRetiredAddons: ResourceRule = {
  id: "aks-retired-addons",
  level: "mandatory",
  severity: "medium",
  reason: "The dashboard and HTTP application routing add-ons are retired, and open the cluster up.",
  fix: "Disable the add-on.",
  covers: ["Azure.AKS.HttpAppRouting", "CKV_AZURE_8", "CKV_AZURE_246"],
  kinds: [Kind.ManagedCluster],
  *check({ props }) {
    for (const addon of props.at("addonProfiles").members()) {
      const isRetired = /^(kubeDashboard|httpApplicationRouting)$/i.test(addon.key);
      if (isRetired && addon.at("enabled").isOn) yield addon.at("enabled").violation("This add-on is retired.");
    }
  },
};
