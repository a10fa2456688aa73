import { LUSTRE } from "../../../../components/catalog/file-systems";
import { own } from "../../../../components/util/collections";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const lustreSize: ResourceRule = {
  id: "lustre-size",
  level: "mandatory",
  severity: "medium",
  reason: "Azure rounds a Lustre file system up to its tier's step, bills that, and then differs from the program.",
  fix: "Give a multiple of the tier's step.",
  kinds: [Kind.Lustre],
  *check({ props }) {
    const step = own(LUSTRE.tiers, props.at("sku.name").text() ?? "")?.stepTiB;
    const size = props.at("storageCapacityTiB");
    if (step && size.number() % step > 0) yield size.violation(`This tier comes in steps of ${step} TiB.`);
  },
};
