import * as authorization from "@pulumi/azure-native/authorization";
import * as keyvault from "@pulumi/azure-native/keyvault";
import * as pulumi from "@pulumi/pulumi";
import { resourceId, ROLES } from "../catalog/azure-ids";
import { NAME_LIMITS, vaultName } from "../catalog/names";
import { placeIn, scopeErrors, type AzureScope } from "../common/azure-scope";
import { checkArgs } from "../common/check-args";
import { childOptions, dependingOn, protecting, type Options, type ProtectionArgs } from "../common/options";
import { principalErrors, resolvePrincipals, type Principal } from "../common/principals";
import { createPrivateEndpoint, type PrivateEndpointArgs } from "../common/private-endpoint";
import { randomSuffix } from "../common/random-suffix";
import { grantRoleToAll } from "../common/roles";
import { mapValues } from "../util/collections";
import { prefixPaths } from "../util/paths";
import { idErrors } from "../validation/azure-ids";
import { errorIf } from "../validation/errors";
import { nameErrors } from "../validation/names";
import { combine, validation, type Validation } from "../validation/validation";
import { secretStore } from "./vault-secret";

/** The arguments of `CredentialVault`. */
export interface CredentialVaultArgs extends AzureScope, ProtectionArgs {
  /** The private endpoint of a new vault, which is the only way to read its secrets. Set this or `existingVaultId`. */
  endpoint?: PrivateEndpointArgs;
  /**
   * The resource id of an existing Key Vault in the provider's subscription. The secrets are stored in it, and nothing
   * else in it is changed. Set this or `endpoint`.
   */
  existingVaultId?: pulumi.Input<string>;
  /** The Entra principals that may read the secrets of a new vault. Default: none. */
  readers?: Principal[];
  /**
   * The values of the secrets to store, by name. Each is stored exactly as given. Default: none.
   *
   * @writeOnly
   */
  secrets?: Record<string, pulumi.Input<string>>;
  /**
   * Prevent the vault and its secrets from being purged for 90 days after deletion. Once on, it cannot be turned off.
   * Default: true.
   */
  purgeProtection?: boolean;
}

/** A Key Vault that uses Azure RBAC and is reachable only through a private endpoint. */
export class CredentialVault extends pulumi.ComponentResource {
  /** The vault's name. */
  readonly vaultName: pulumi.Output<string>;
  /** The vault's resource id. */
  readonly vaultId: pulumi.Output<string>;
  /** The name of the vault's resource group. */
  readonly resourceGroupName: pulumi.Output<string>;
  /** The name that each of `secrets` has in the vault. */
  readonly secretNames: Record<string, pulumi.Output<string>>;

  constructor(name: string, args: CredentialVaultArgs, opts?: pulumi.ComponentResourceOptions) {
    args = checkArgs("CredentialVault", name, args, validateCredentialVaultArgs);
    super("azure-slurm:index:CredentialVault", name, {}, opts);
    const options = childOptions(this, opts);

    const { endpoint, existingVaultId = "" } = args;
    const vault = endpoint ? createPrivateVault(name, { ...args, endpoint }, options) : existingVault(existingVaultId);
    const store = secretStore(vault, dependingOn(options, ...vault.writers));

    this.vaultName = vault.vaultName;
    this.vaultId = vault.id;
    this.resourceGroupName = vault.resourceGroupName;
    this.secretNames = mapValues(args.secrets, (value, key) => store(`${name}-${key}`, value).name);
    this.registerOutputs();
  }
}

interface Vault extends Record<"id" | "vaultName" | "resourceGroupName", pulumi.Output<string>> {
  /** Other resources that write to the vault, which must finish before a secret is stored. */
  readonly writers: pulumi.Resource[];
}

export function validateCredentialVault(
  args: Pick<CredentialVaultArgs, "name" | "existingVaultId" | "readers" | "secrets">,
): Validation {
  const { existingVaultId, readers, secrets = {} } = args;
  const notManaged = "Access to an existing vault is managed by its owners. Remove this.";
  return validation([
    ...scopeErrors(args),
    ...idErrors(["existingVaultId"], existingVaultId, "a vault"),
    ...errorIf(existingVaultId !== undefined && readers !== undefined, ["readers"], undefined, notManaged),
    ...prefixPaths(["readers"], principalErrors(readers ?? [])),
    ...Object.keys(secrets).flatMap((key) => nameErrors(["secrets", key], key, NAME_LIMITS.secret)),
  ]);
}

/** Also checks the argument that a platform takes from its network. */
function validateCredentialVaultArgs(args: CredentialVaultArgs): Validation {
  const hasBothOrNeither = (args.endpoint === undefined) === (args.existingVaultId === undefined);
  const message = "Set exactly one of endpoint, for a new vault, and existingVaultId.";
  return combine([
    validateCredentialVault(args),
    validation(errorIf(hasBothOrNeither, ["endpoint"], undefined, message)),
  ]);
}

function existingVault(id: pulumi.Input<string>): Vault {
  const { name, resourceGroupName } = pulumi.output(id).apply((text) => resourceId(text, "a vault"));
  return { id: pulumi.output(id), vaultName: name, resourceGroupName, writers: [] };
}

function createPrivateVault(
  name: string,
  args: CredentialVaultArgs & { endpoint: PrivateEndpointArgs },
  options: Options,
): Vault {
  const { tenantId, subscriptionId } = authorization.getClientConfigOutput({ parent: options.parent });
  const vault = createVault(name, args, tenantId, protecting(options, args));
  const endpoint = createPrivateEndpoint(name, args, { id: vault.id, name: vault.name, groupId: "vault" }, options);
  const secretsUser = { roleId: ROLES.keyVaultSecretsUser, scope: vault.id, subscriptionId };
  const readers = resolvePrincipals(`CredentialVault "${name}"`, ["readers"], args.readers ?? []);
  grantRoleToAll(`${name}-reader`, readers, secretsUser, options);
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
        // Azure rejects `false`.
        enablePurgeProtection: args.purgeProtection === false ? undefined : true,
      },
    },
    options,
  );
}
