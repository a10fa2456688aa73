import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const vmCustomDataFixed: ResourceRule = {
  id: "vm-custom-data-fixed",
  level: "advisory",
  severity: "medium",
  reason: "Azure cannot update a VM's custom data, so any edit fails the deployment or replaces the VM.",
  fix: "List osProfile in ignoreChanges, and bring later settings by a run command.",
  kinds: [Kind.VirtualMachine],
  *check({ props, options }) {
    const data = props.at("osProfile.customData");
    const isIgnored = options?.ignoreChanges.some((path) => /^osProfile(\.customData)?$/.test(path)) ?? true;
    if (data.isSet && !isIgnored) yield data.violation("A change of this would be sent to Azure.");
  },
};
