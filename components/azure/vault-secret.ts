import * as keyvault from "@pulumi/azure-native/keyvault";
import * as pulumi from "@pulumi/pulumi";
import { secretName } from "../catalog/names";
import { TOKENS } from "../catalog/resource-types";
import type { Options } from "../common/options";
import { oneAtATime } from "../common/ordering";
import { randomSuffix } from "../common/random-suffix";

/**
 * A Key Vault that uses Azure RBAC.
 *
 * @comment input
 */
export interface VaultReference {
  /** The vault's name. */
  vaultName: pulumi.Input<string>;
  /** The name of the vault's resource group. */
  resourceGroupName: pulumi.Input<string>;
}

export type StoreSecret = (name: string, value: pulumi.Input<string>) => keyvault.Secret;

/**
 * Stores secrets one at a time, because a vault rejects concurrent writes.
 *
 * Deleting a secret would have to pass the vault's firewall, so secrets are retained until the vault is deleted. Each
 * name has a random suffix, so that it cannot clash with a retained secret or with another stack's.
 */
export function secretStore({ vaultName, resourceGroupName }: VaultReference, options: Options): StoreSecret {
  const inTurn = oneAtATime(options, TOKENS.VaultSecret);
  return (name, value) =>
    new keyvault.Secret(
      name,
      {
        resourceGroupName,
        vaultName,
        secretName: randomSuffix(name, options).apply((suffix) => secretName(name, suffix)),
        properties: { value: pulumi.secret(value), contentType: "text/plain" },
      },
      // A secret that was created without a suffix keeps the name by which it is read.
      { ...inTurn, retainOnDelete: true, ignoreChanges: ["secretName"] },
    );
}
