import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { machineProfile } from "../../../reading/machines";

const RESERVED_NAMES = ["admin", "administrator", "root", "user", "test", "guest", "owner", "backup", "server"];
const MAX_CUSTOM_DATA_BYTES = 65_535;

export const vmSettings: ResourceRule = {
  id: "vm-settings",
  level: "mandatory",
  severity: "medium",
  reason: "Azure refuses reserved admin names, and custom data above 65,535 bytes.",
  fix: "Choose another name, and gzip the custom data or move it to a run command.",
  kinds: [Kind.VirtualMachine, Kind.ScaleSet],
  *check(machine) {
    const profile = machineProfile(machine).at("osProfile");
    const [admin, data] = [profile.at("adminUsername"), profile.at("customData")];
    if (admin.is(...RESERVED_NAMES)) yield admin.violation("This name is reserved.");
    if (Buffer.byteLength(data.text() ?? "", "base64") > MAX_CUSTOM_DATA_BYTES)
      yield data.violation("This is too large.");
  },
};
