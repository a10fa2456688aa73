import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const jailOverwrite: ResourceRule = {
  id: "jail-overwrite",
  level: "mandatory",
  severity: "critical",
  reason: "Repopulating the jail erases every file that is not in the image: users, homes and installed software.",
  fix: "Keep populateJail.overwrite false, and leave this maintenance mode. To refresh the jail on purpose, waive this rule.",
  kinds: [Kind.SlurmCluster],
  remediable: true,
  *check({ props }) {
    const [overwrite, maintenance] = [props.at("spec.populateJail.overwrite"), props.at("spec.maintenance")];
    if (overwrite.isOn) yield overwrite.violation("The jail is wiped when its Job next runs.", false);
    if (maintenance.is("downscaleAndOverwritePopulateJail")) yield maintenance.violation("This wipes the jail.");
  },
};
