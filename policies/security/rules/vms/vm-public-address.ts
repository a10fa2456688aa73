import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const vmPublicAddress: ResourceRule = {
  id: "vm-public-address",
  level: "advisory",
  severity: "medium",
  reason:
    "Only its network security group protects a VM with a public IP address. A VM with IP forwarding can route other " +
    "hosts' traffic around their security rules.",
  fix: "Remove the public IP address and connect through Azure Bastion, and leave enableIPForwarding off.",
  covers: ["CKV_AZURE_118", "CKV_AZURE_119"],
  kinds: [Kind.NetworkInterface, Kind.ScaleSet],
  *check({ props }) {
    for (const field of props.descendants()) {
      if (/^publicIPAddress(Configuration)?$/.test(field.key) && field.isSet)
        yield field.violation("The network interface has a public IP address.");
      if (field.key === "enableIPForwarding" && field.isOn)
        yield field.violation("IP forwarding is enabled on the network interface.");
    }
  },
};
