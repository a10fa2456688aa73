import { AZURE_NAMES } from "../../../../components/catalog/names";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { POOL_KINDS, poolNameField, poolsOf } from "../../../reading/aks";

const NAME_FIELDS = new Map<string, [key: string, form: keyof typeof AZURE_NAMES]>([
  [Kind.StorageAccount, ["accountName", "storageAccount"]],
  [Kind.FileShare, ["shareName", "share"]],
  [Kind.Vault, ["vaultName", "vault"]],
  [Kind.VaultSecret, ["secretName", "vaultSecret"]],
]);

export const azureNames: ResourceRule = {
  id: "azure-names",
  level: "mandatory",
  severity: "medium",
  reason: "Azure refuses a name that breaks its rules, but only when the deployment gets there.",
  fix: "Rename it.",
  covers: ["Azure.Storage.Name", "CKV_AZURE_43"],
  kinds: [Kind.StorageAccount, Kind.FileShare, Kind.Vault, Kind.VaultSecret, ...POOL_KINDS],
  *check(resource) {
    const [key, form = "pool"] = NAME_FIELDS.get(resource.kind) ?? [];
    const { pattern, rule } = AZURE_NAMES[form];
    for (const name of key ? [resource.props.at(key)] : poolsOf(resource).map(poolNameField)) {
      if (name.isSet && !name.matches(pattern)) yield name.violation(`This name must be ${rule}.`);
    }
  },
};
