import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { attribute, BLOB_DRIVER, driverOf, FILE_DRIVER } from "../../../reading/storage";

export const volumeHandleFormat: ResourceRule = {
  id: "volume-handle-format",
  level: "mandatory",
  severity: "medium",
  reason:
    "The Blob driver misreads a handle with # or /, and the Azure Files driver needs the share's name from the handle or an attribute.",
  fix: "Use <resource group>#<account>#<share> for Azure Files, and <account>_<container> for Blob.",
  kinds: [Kind.Volume],
  *check(volume) {
    const handle = volume.props.at("spec.csi.volumeHandle");
    const { driver } = driverOf(volume);
    const isNamedByAttributes = attribute(volume, "shareName").exists;
    if (driver.is(FILE_DRIVER) && !handle.isUnknown && !handle.matches(/#.+#./) && !isNamedByAttributes) {
      yield handle.violation("Neither the handle nor an attribute names the share.");
    }
    if (driver.is(BLOB_DRIVER) && handle.matches(/[#/]/))
      yield handle.violation("The handle holds a reserved character.");
  },
};
