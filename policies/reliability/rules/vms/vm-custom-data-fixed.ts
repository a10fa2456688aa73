import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const vmCustomDataFixed: ResourceRule = {
  id: "vm-custom-data-fixed",
  level: "advisory",
  severity: "medium",
  reason: "Azure cannot update a VM's custom data, so any change to it fails the deployment or replaces the VM.",
  fix: "Add osProfile to the VM's ignoreChanges, and apply later configuration with a run command.",
  kinds: [Kind.VirtualMachine],
  *check({ props, options }) {
    const data = props.at("osProfile.customData");
    const isIgnored = options?.ignoreChanges.some((path) => /^osProfile(\.customData)?$/.test(path)) ?? true;
    if (data.isSet && !isIgnored) yield data.violation("Changes to customData are not ignored.");
  },
};
