import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { attribute, BLOB_DRIVER, driverOf, FILE_DRIVER } from "../../../reading/storage";

export const volumeHandleFormat: ResourceRule = {
  id: "volume-handle-format",
  level: "mandatory",
  severity: "medium",
  reason:
    "The Azure Blob CSI driver misreads a volumeHandle that contains # or /. The Azure Files CSI driver needs the " +
    "share's name in the volumeHandle or the shareName attribute.",
  fix:
    "Set spec.csi.volumeHandle to <resource group>#<account>#<share> for Azure Files, " +
    "or <account>_<container> for Blob Storage.",
  kinds: [Kind.Volume],
  *check(volume) {
    const handle = volume.props.at("spec.csi.volumeHandle");
    const { driver } = driverOf(volume);
    const isNamedByAttributes = attribute(volume, "shareName").exists;
    if (driver.is(FILE_DRIVER) && !handle.isUnknown && !handle.matches(/#.+#./) && !isNamedByAttributes) {
      yield handle.violation("Neither volumeHandle nor the shareName attribute names the file share.");
    }
    if (driver.is(BLOB_DRIVER) && handle.matches(/[#/]/))
      yield handle.violation("The volumeHandle contains # or /, which the Blob CSI driver reserves.");
  },
};
