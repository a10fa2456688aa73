import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { machineProfile } from "../../../reading/machines";

export const vmBootDiagnostics: ResourceRule = {
  id: "vm-boot-diagnostics",
  level: "advisory",
  severity: "low",
  reason: "Without boot diagnostics, a VM that fails to boot leaves no serial log or screenshot to show why.",
  fix: "Set diagnosticsProfile.bootDiagnostics.enabled to true.",
  kinds: [Kind.VirtualMachine, Kind.ScaleSet],
  *check(machine) {
    const enabled = machineProfile(machine).at("diagnosticsProfile.bootDiagnostics.enabled");
    if (enabled.isNotOn) yield enabled.violation("Boot diagnostics are disabled.");
  },
};
