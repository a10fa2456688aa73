import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { machineProfile } from "../../../reading/machines";

/** The values that the Microsoft.Compute API disallows for `adminUsername`. */
const RESERVED_USERNAMES = `
  1 123 a actuser adm admin admin1 admin2 administrator aspnet backup console david guest john owner root server sql
  support support_388945a0 sys test test1 test2 test3 user user1 user2 user3 user4 user5`
  .trim()
  .split(/\s+/);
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
