import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const vaultRbac: ResourceRule = {
  id: "vault-rbac",
  level: "mandatory",
  severity: "high",
  reason:
    "By default, a key vault uses access policies, which any Contributor can rewrite, and ignores the role " +
    "assignments for its secrets.",
  fix: "Set properties.enableRbacAuthorization to true.",
  covers: ["Azure.KeyVault.RBAC", "Azure.KeyVault.AccessPolicy"],
  kinds: [Kind.Vault],
  *check({ props }) {
    const rbac = props.at("properties.enableRbacAuthorization");
    if (rbac.isNotOn) yield rbac.violation("The key vault uses access policies instead of Azure RBAC.");
  },
};
