import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const publicAddressSku: ResourceRule = {
  id: "public-address-sku",
  level: "mandatory",
  severity: "medium",
  reason: "Basic public addresses are retired, and NAT gateways and Bastion take only static Standard ones.",
  fix: "Set sku.name to Standard and publicIPAllocationMethod to Static.",
  covers: ["Azure.PublicIP.StandardSKU"],
  kinds: [Kind.PublicAddress],
  *check({ props }) {
    const [sku, allocation] = [props.at("sku.name"), props.at("publicIPAllocationMethod")];
    if (sku.is("Basic")) yield sku.violation("This SKU is retired.");
    else if (allocation.is("Dynamic")) yield allocation.violation("A Standard address cannot be dynamic.");
  },
};
