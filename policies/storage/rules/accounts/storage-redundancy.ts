import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const storageRedundancy: ResourceRule = {
  id: "storage-redundancy",
  level: "advisory",
  severity: "medium",
  reason:
    "Locally redundant storage (LRS) is lost with its datacenter, " +
    "and premium file shares do not support geo-redundancy.",
  fix: "Choose a zone-redundant (ZRS) SKU in sku.name when you create the storage account.",
  covers: ["Azure.Storage.UseReplication", "CKV_AZURE_206"],
  kinds: [Kind.StorageAccount],
  *check({ props }) {
    const sku = props.at("sku.name");
    if (sku.matches(/_LRS$/i))
      yield sku.violation("The storage account keeps all copies of its data in one datacenter.");
  },
};
