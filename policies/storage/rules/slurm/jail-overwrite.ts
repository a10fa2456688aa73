import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const jailOverwrite: ResourceRule = {
  id: "jail-overwrite",
  level: "mandatory",
  severity: "critical",
  reason:
    "Repopulating Soperator's jail (the shared root file system) erases every file that is not in its image, " +
    "including user accounts, home directories and installed software.",
  fix:
    "Set spec.populateJail.overwrite to false, and do not set spec.maintenance to downscaleAndOverwritePopulateJail. " +
    "To repopulate the jail on purpose, waive this rule.",
  kinds: [Kind.SlurmCluster],
  remediable: true,
  *check({ props }) {
    const overwrite = props.at("spec.populateJail.overwrite");
    const maintenance = props.at("spec.maintenance");
    if (overwrite.isOn)
      yield overwrite.violation("The jail is erased the next time that the populate-jail Job runs.", false);
    if (maintenance.is("downscaleAndOverwritePopulateJail"))
      yield maintenance.violation("This maintenance mode erases the jail.");
  },
};
