import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { machineProfile } from "../../../reading/machines";

const RESERVED_USERNAMES = ["admin", "administrator", "root", "user", "test", "guest", "owner", "backup", "server"];
const MAX_CUSTOM_DATA_BYTES = 65_535;

export const vmSettings: ResourceRule = {
  id: "vm-settings",
  level: "mandatory",
  severity: "medium",
  reason: "Azure rejects a VM with a reserved admin username, or with more than 65,535 bytes of custom data.",
  fix: "Choose another adminUsername. Compress large customData with gzip, or move it to a run command.",
  kinds: [Kind.VirtualMachine, Kind.ScaleSet],
  *check(machine) {
    const profile = machineProfile(machine).at("osProfile");
    const admin = profile.at("adminUsername");
    const data = profile.at("customData");
    if (admin.is(...RESERVED_USERNAMES)) yield admin.violation("Azure reserves this username.");
    if (Buffer.byteLength(data.text() ?? "", "base64") > MAX_CUSTOM_DATA_BYTES)
      yield data.violation("The decoded custom data is larger than 65,535 bytes.");
  },
};
