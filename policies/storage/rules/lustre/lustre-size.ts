import { LUSTRE } from "../../../../components/catalog/file-systems";
import { own } from "../../../../components/util/collections";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const lustreSize: ResourceRule = {
  id: "lustre-size",
  level: "mandatory",
  severity: "medium",
  reason:
    "Azure rounds a Managed Lustre file system up to its SKU's size increment and bills for that size, which then " +
    "differs from the one in the program.",
  fix: "Set storageCapacityTiB to a multiple of the SKU's increment.",
  kinds: [Kind.Lustre],
  *check({ props }) {
    const step = own(LUSTRE.tiers, props.at("sku.name").text() ?? "")?.stepTiB;
    const size = props.at("storageCapacityTiB");
    if (step && size.number() % step > 0)
      yield size.violation(`The size is not a multiple of this SKU's increment of ${step} TiB.`);
  },
};
