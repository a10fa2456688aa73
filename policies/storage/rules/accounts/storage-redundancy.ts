import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const storageRedundancy: ResourceRule = {
  id: "storage-redundancy",
  level: "advisory",
  severity: "medium",
  reason: "A locally redundant account is lost with its data centre, and premium shares have no geo-redundancy.",
  fix: "Choose a ZRS SKU when the account is created.",
  covers: ["Azure.Storage.UseReplication", "CKV_AZURE_206"],
  kinds: [Kind.StorageAccount],
  *check({ props }) {
    const sku = props.at("sku.name");
    if (sku.matches(/_LRS$/i)) yield sku.violation("All copies lie in one data centre.");
  },
};
