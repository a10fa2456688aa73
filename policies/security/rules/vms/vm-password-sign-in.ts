import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { machineProfile } from "../../../reading/machines";

export const vmPasswordSignIn: ResourceRule = {
  id: "vm-password-sign-in",
  level: "mandatory",
  severity: "high",
  reason: "A Linux VM accepts passwords over SSH unless it is told not to.",
  fix: "Set linuxConfiguration.disablePasswordAuthentication to true, and give a public key.",
  covers: ["Azure.VM.PublicKey", "CKV_AZURE_1", "CKV_AZURE_149", "CKV_AZURE_178"],
  kinds: [Kind.VirtualMachine, Kind.ScaleSet],
  *check(machine) {
    const profile = machineProfile(machine).at("osProfile");
    const disabled = profile.at("linuxConfiguration.disablePasswordAuthentication");
    if (profile.isSet && profile.at("windowsConfiguration").isAbsent && disabled.isNotOn)
      yield disabled.violation("Passwords are accepted.");
  },
};
