import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const vaultSecretContentType: ResourceRule = {
  id: "vault-secret-content-type",
  level: "advisory",
  severity: "low",
  reason: "Without a content type, a client has to guess how a Key Vault secret is encoded.",
  fix: "Set properties.contentType, for example to text/plain.",
  covers: ["CKV_AZURE_114"],
  kinds: [Kind.VaultSecret],
  *check({ props }) {
    const type = props.at("properties.contentType");
    if (type.isEmpty) yield type.violation("The secret has no content type.");
  },
};
