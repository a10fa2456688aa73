import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const vmManagedDisks: ResourceRule = {
  id: "vm-managed-disks",
  level: "mandatory",
  severity: "medium",
  reason: "An unmanaged disk is a page blob, which anyone with the storage account's key can read.",
  fix: "Replace the disk's vhd with managedDisk.",
  covers: ["Azure.VM.UseManagedDisks", "CKV_AZURE_92"],
  kinds: [Kind.VirtualMachine],
  *check({ props }) {
    for (const disk of [props.at("storageProfile.osDisk"), ...props.at("storageProfile.dataDisks").items()]) {
      if (disk.at("vhd").isSet) yield disk.at("vhd").violation("The disk is unmanaged.");
    }
  },
};
