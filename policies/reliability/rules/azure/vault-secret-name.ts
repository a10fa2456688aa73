import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";

export const vaultSecretName: StackRule = {
  id: "vault-secret-name",
  level: "advisory",
  severity: "medium",
  reason:
    "The provider adds no suffix to a secret's name. In a vault that outlives the stack, a second stack or a redeployment then finds the name taken.",
  fix: "Set secretName, with a random suffix or the stack's name. Ignore its changes to keep the name of a secret that exists.",
  kinds: [Kind.VaultSecret],
  *checkAmong(secret, inventory) {
    if (inventory.all(Kind.Vault).some((vault) => inventory.waitsFor(secret, vault))) return;
    const name = secret.props.at("secretName");
    // Under Pulumi the provider has already copied the resource's name into it.
    const isAutoNamed = name.isAbsent || name.text() === secret.name;
    if (isAutoNamed && !secret.options?.ignoreChanges.includes(name.key))
      yield name.violation("The secret has the same name in every stack.");
  },
};
