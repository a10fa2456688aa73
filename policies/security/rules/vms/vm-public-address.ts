import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const vmPublicAddress: ResourceRule = {
  id: "vm-public-address",
  level: "advisory",
  severity: "medium",
  reason:
    "A VM with a public address depends on its security group alone, and one that forwards can carry others past theirs.",
  fix: "Remove the address and use Bastion, and leave IP forwarding off.",
  covers: ["CKV_AZURE_118", "CKV_AZURE_119"],
  kinds: [Kind.NetworkInterface, Kind.ScaleSet],
  *check({ props }) {
    for (const field of props.descendants()) {
      if (/^publicIPAddress(Configuration)?$/.test(field.key) && field.isSet)
        yield field.violation("The VM has a public address.");
      if (field.key === "enableIPForwarding" && field.isOn) yield field.violation("The VM forwards traffic.");
    }
  },
};
