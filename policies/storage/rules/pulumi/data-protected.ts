import { KINDS_NEEDING_PROTECTION } from "../../../../components/catalog/resource-types";
import type { ResourceRule } from "../../../engine/rule";

export const dataProtected: ResourceRule = {
  id: "data-protected",
  level: "advisory",
  severity: "high",
  reason: "Renaming a resource or changing one of its fields can make Pulumi delete it, along with its data.",
  fix: "Set the resource option protect: true. In a stack file, set protectData: true.",
  kinds: KINDS_NEEDING_PROTECTION,
  *check({ props, options }) {
    if (options?.protect === false) yield props.violation("This resource holds data and is not protected.");
  },
};
