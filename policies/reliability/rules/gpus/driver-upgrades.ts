import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { HELM_KINDS, isReleaseOf, OPERATORS } from "../../../reading/operators";

export const driverUpgrades: StackRule = {
  id: "driver-upgrades",
  level: "advisory",
  severity: "high",
  reason: "NVIDIA's operators roll a new driver out by evicting the workers, which ends their jobs.",
  fix: "Set upgradePolicy.autoUpgrade to false, and change a driver by draining and replacing its nodes. All GPU nodes must have the same GPU driver.",
  kinds: [...HELM_KINDS, Kind.NicPolicy],
  *checkAmong(resource, inventory) {
    if (inventory.all(Kind.NodeSet).length === 0) return;
    const isPolicy = resource.kind === Kind.NicPolicy;
    const driver = resource.props.at(isPolicy ? "spec.ofedDriver" : "values.driver");
    const automatic = driver.at("upgradePolicy.autoUpgrade");
    // The two operators have opposite defaults.
    const isOn = isPolicy
      ? automatic.isOn
      : isReleaseOf(resource, OPERATORS.gpu) && driver.at("enabled").isNotOff && automatic.isNotOff;
    if (isOn) yield automatic.violation("A new driver restarts running workers.");
  },
};
