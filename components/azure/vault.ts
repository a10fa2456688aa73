import * as authorization from "@pulumi/azure-native/authorization";
import * as keyvault from "@pulumi/azure-native/keyvault";
import * as pulumi from "@pulumi/pulumi";
import { resourceId, ROLES } from "../catalog/azure-ids";
import { NAME_LIMITS, vaultName } from "../catalog/names";
import { placeIn, scopeErrors, type AzureScope } from "../common/azure-scope";
import { childOptions, dependingOn, protecting, type Options, type ProtectionArgs } from "../common/options";
import { grantRoleToAll, principalErrors, type Principal } from "../common/principals";
import { createPrivateEndpoint, type PrivateEndpointArgs } from "../common/private-endpoint";
import { randomSuffix } from "../common/random-suffix";
import { mapValues } from "../util/collections";
import { prefixPaths } from "../util/paths";
import { idErrors } from "../validation/azure-ids";
import { errorIf, throwIfInvalid, type ValidationError } from "../validation/errors";
import { nameErrors } from "../validation/names";
import { secretStore } from "./vault-secret";

/** The arguments of `CredentialVault`. */
export interface CredentialVaultArgs extends AzureScope, ProtectionArgs {
  /** The private endpoint of a new vault, which is the only way to read a secret. Give this or `existingVaultId`. */
  endpoint?: PrivateEndpointArgs;
  /** A vault of yours, in the provider's subscription. It gets the secrets, and is not changed otherwise. */
  existingVaultId?: pulumi.Input<string>;
  /** Who may read the secrets of a new vault. Default: nobody. */
  readers?: Principal[];
  /** The secrets to store, by name. Default: none. */
  secrets?: Record<string, pulumi.Input<string>>;
  /** Forbid purging the vault or a secret for 90 days after deletion. It cannot be turned off again. Default: true. */
  purgeProtection?: boolean;
}

/** A Key Vault with role-based access, reached only through a private endpoint. */
export class CredentialVault extends pulumi.ComponentResource {
  /** The vault's name. */
  readonly vaultName: pulumi.Output<string>;
  /** The vault's id. */
  readonly vaultId: pulumi.Output<string>;
  /** Its resource group. */
  readonly resourceGroupName: pulumi.Output<string>;
  /** What each of `secrets` is called in the vault. */
  readonly secretNames: Record<string, pulumi.Output<string>>;

  constructor(name: string, args: CredentialVaultArgs, opts?: pulumi.ComponentResourceOptions) {
    throwIfInvalid(`CredentialVault "${name}"`, vaultErrors(args));
    super("azure-slurm:index:CredentialVault", name, {}, opts);
    const options = childOptions(this, opts);

    const { endpoint, existingVaultId = "" } = args;
    const vault = endpoint ? createClosedVault(name, { ...args, endpoint }, options) : existingVault(existingVaultId);
    const store = secretStore(vault, dependingOn(options, ...vault.writers));

    this.vaultName = vault.vaultName;
    this.vaultId = vault.id;
    this.resourceGroupName = vault.resourceGroupName;
    this.secretNames = mapValues(args.secrets, (value, key) => store(`${name}-${key}`, value).name);
    this.registerOutputs();
  }
}

interface Vault extends Record<"id" | "vaultName" | "resourceGroupName", pulumi.Output<string>> {
  /** What else writes to the vault, and so must have finished before a secret does. */
  readonly writers: pulumi.Resource[];
}

function vaultErrors(args: CredentialVaultArgs): ValidationError[] {
  const exists = args.existingVaultId !== undefined;
  return [
    ...scopeErrors(args),
    ...idErrors(["existingVaultId"], args.existingVaultId, "a vault"),
    ...errorIf(
      exists === (args.endpoint !== undefined),
      ["endpoint"],
      undefined,
      "Give either this or existingVaultId.",
    ),
    ...errorIf(exists && args.readers !== undefined, ["readers"], undefined, "An existing vault's owners decide this."),
    ...prefixPaths(["readers"], principalErrors(args.readers ?? [])),
    ...Object.keys(args.secrets ?? {}).flatMap((key) => nameErrors(["secrets", key], key, NAME_LIMITS.secret)),
  ];
}

function existingVault(id: pulumi.Input<string>): Vault {
  const { name, resourceGroupName } = pulumi.output(id).apply((text) => resourceId(text, "a vault"));
  return { id: pulumi.output(id), vaultName: name, resourceGroupName, writers: [] };
}

function createClosedVault(
  name: string,
  args: CredentialVaultArgs & { endpoint: PrivateEndpointArgs },
  options: Options,
): Vault {
  const { tenantId, subscriptionId } = authorization.getClientConfigOutput({ parent: options.parent });
  const vault = createVault(name, args, tenantId, protecting(options, args));
  const endpoint = createPrivateEndpoint(name, args, { id: vault.id, name: vault.name, groupId: "vault" }, options);
  const reading = { roleId: ROLES.keyVaultSecretsUser, scope: vault.id, subscriptionId };
  grantRoleToAll(`${name}-reader`, args.readers ?? [], reading, options);
  return {
    id: vault.id,
    vaultName: vault.name,
    resourceGroupName: pulumi.output(args.resourceGroupName),
    writers: [endpoint],
  };
}

function createVault(
  name: string,
  args: CredentialVaultArgs,
  tenantId: pulumi.Input<string>,
  options: Options,
): keyvault.Vault {
  // A deleted vault keeps its name for 90 days, so each new one needs a fresh name.
  const suffix = randomSuffix(name, options);
  return new keyvault.Vault(
    name,
    {
      ...placeIn(args),
      vaultName: suffix.apply((result) => vaultName(args.name, result)),
      properties: {
        tenantId,
        sku: { family: "A", name: keyvault.SkuName.Standard },
        enableRbacAuthorization: true,
        publicNetworkAccess: "disabled",
        networkAcls: { defaultAction: "Deny", bypass: "None" },
        enableSoftDelete: true,
        softDeleteRetentionInDays: 90,
        // Azure refuses `false`.
        enablePurgeProtection: args.purgeProtection === false ? undefined : true,
      },
    },
    options,
  );
}
