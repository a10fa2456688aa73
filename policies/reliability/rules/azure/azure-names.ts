import { AZURE_NAMES } from "../../../../components/catalog/names";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { POOL_KINDS, poolNameField, poolsOf } from "../../../reading/aks";

/** The input that holds each kind's name, and the naming rule that applies to it. Node pools are read separately. */
const NAME_FIELDS = new Map<string, [key: string, format: keyof typeof AZURE_NAMES]>([
  [Kind.StorageAccount, ["accountName", "storageAccount"]],
  [Kind.FileShare, ["shareName", "share"]],
  [Kind.Vault, ["vaultName", "vault"]],
  [Kind.VaultSecret, ["secretName", "vaultSecret"]],
]);

export const azureNames: ResourceRule = {
  id: "azure-names",
  level: "mandatory",
  severity: "medium",
  reason:
    "Azure rejects a name that breaks the naming rules of its resource type, but a preview does not, so the " +
    "deployment fails partway through.",
  fix: "Choose a name that follows these rules.",
  covers: ["Azure.Storage.Name", "CKV_AZURE_43"],
  kinds: [...NAME_FIELDS.keys(), ...POOL_KINDS],
  *check(resource) {
    const [key, format = "pool"] = NAME_FIELDS.get(resource.kind) ?? [];
    const { pattern, rule } = AZURE_NAMES[format];
    for (const name of key ? [resource.props.at(key)] : poolsOf(resource).map(poolNameField)) {
      if (name.isSet && !name.matches(pattern)) yield name.violation(`This name must be ${rule}.`);
    }
  },
};
