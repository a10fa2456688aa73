import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { concurrentWith, earlierSiblings } from "../../../reading/writers";

export const vaultSecretOrder: StackRule = {
  id: "vault-secret-order",
  level: "advisory",
  severity: "medium",
  reason: "A vault refuses concurrent writes with ConflictError, which the provider does not retry.",
  fix: "Chain a vault's secrets with dependsOn.",
  kinds: [Kind.VaultSecret],
  *checkAmong(secret, inventory) {
    const rival = concurrentWith(secret, earlierSiblings(secret, "vaultName", inventory), inventory);
    if (rival) yield secret.props.at("vaultName").violation(`This is written at the same time as ${rival.name}.`);
  },
};
