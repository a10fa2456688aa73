import { LUSTRE } from "../../../../components/catalog/file-systems";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { seesWholeCluster } from "../../../reading/operators";
import { attribute, driverOf } from "../../../reading/storage";

export const lustreVolume: StackRule = {
  id: "lustre-volume",
  level: "mandatory",
  severity: "high",
  reason:
    "AKS has no Lustre driver of its own, and a pod waits for ever for a volume without one, or without its server.",
  fix: "Install Azure's Lustre CSI driver, and give the volume mgs-ip-address.",
  kinds: [Kind.Volume],
  *checkAmong(volume, inventory) {
    const [{ driver }, server] = [driverOf(volume), attribute(volume, "mgs-ip-address")];
    if (!driver.is(LUSTRE.driver)) return;
    if (server.isEmpty) yield server.violation("The volume names no server.");
    const isMissing = inventory
      .all(Kind.CsiDriver)
      .every(({ props }) => props.at("metadata.name").isNot(LUSTRE.driver));
    if (isMissing && seesWholeCluster(inventory)) yield driver.violation("Nothing installs this driver.");
  },
};
