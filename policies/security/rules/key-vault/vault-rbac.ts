import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const vaultRbac: ResourceRule = {
  id: "vault-rbac",
  level: "mandatory",
  severity: "high",
  reason:
    "By default a vault uses access policies, which any contributor can rewrite, and role assignments on it do nothing.",
  fix: "Set properties.enableRbacAuthorization to true.",
  covers: ["Azure.KeyVault.RBAC", "Azure.KeyVault.AccessPolicy"],
  kinds: [Kind.Vault],
  *check({ props }) {
    const rbac = props.at("properties.enableRbacAuthorization");
    if (rbac.isNotOn) yield rbac.violation("The vault ignores roles.");
  },
};
