// The server's managed identity, with the least privilege that it needs at each scope.
import * as managedidentity from "@pulumi/azure-native/managedidentity";
import * as pulumi from "@pulumi/pulumi";
import { ROLES } from "../../catalog/azure-ids";
import { placeIn } from "../../common/azure-scope";
import type { Options } from "../../common/options";
import { PrincipalType } from "../../common/principals";
import { defineRole, grantRole } from "../../common/roles";
import type { CycleCloudServerArgs } from "./args";
import type { Credentials } from "./credentials";
import type { Locker } from "./locker";

/** Lets CycleCloud read VM sizes, quotas, prices, images and the choices that its forms offer. */
const READER_ACTIONS = [
  ...["Authorization", "Compute", "Network", "Storage"].map((provider) => `${provider}/*/read`),
  "Commerce/RateCard/read",
  "ManagedIdentity/userAssignedIdentities/*/read",
  "MarketplaceOrdering/offertypes/publishers/offers/plans/agreements/read",
  "Resources/deployments/read",
  ...["read", "operationresults/read", "resourceGroups/read", "resourceGroups/resources/read"].map(
    (action) => `Resources/subscriptions/${action}`,
  ),
];

/** Lets CycleCloud manage nodes. Never assigned on the subscription, where it would allow commands on the AKS nodes. */
const OPERATOR_ACTIONS = [
  ...["availabilitySets", "disks", "proximityPlacementGroups", "virtualMachines", "virtualMachineScaleSets"].map(
    (type) => `Compute/${type}/*`,
  ),
  ...["networkInterfaces", "networkSecurityGroups", "publicIPAddresses"].flatMap((type) =>
    ["write", "delete", "join/action"].map((action) => `Network/${type}/${action}`),
  ),
  "Network/virtualNetworks/subnets/join/action",
  "ManagedIdentity/userAssignedIdentities/*/assign/action",
];

interface RoleScopes {
  readonly subscriptionId: pulumi.Output<string>;
  readonly clusterGroupId: pulumi.Input<string>;
  readonly locker: Locker;
  readonly secrets: Credentials["secrets"];
}

export interface ServerIdentity {
  readonly id: pulumi.Output<string>;
  readonly clientId: pulumi.Output<string>;
  readonly grants: pulumi.Resource[];
}

/** User-assigned, so that it has its roles before the VM boots. */
export function createServerIdentity(
  name: string,
  args: CycleCloudServerArgs,
  { subscriptionId, clusterGroupId, locker, secrets }: RoleScopes,
  options: Options,
): ServerIdentity {
  const { id, clientId, principalId } = new managedidentity.UserAssignedIdentity(
    name,
    { ...placeIn(args), resourceName: `id-${args.name}-cyclecloud` },
    options,
  );
  const subscription = pulumi.interpolate`/subscriptions/${subscriptionId}`;
  const define = (role: string, actions: string[]): pulumi.Output<string> => {
    // A role's name must be unique in the tenant, and the locker's name is unique across Azure.
    const roleName = pulumi.interpolate`CycleCloud ${role} for ${locker.accountName}`;
    const definition = { roleName, scope: subscription, actions: actions.map((action) => `Microsoft.${action}`) };
    return defineRole(`${name}-${role}`, definition, options);
  };
  const reader = define("reader", READER_ACTIONS);
  const operator = define("operator", OPERATOR_ACTIONS);
  const assignments: Record<string, [roleId: pulumi.Input<string>, scope: pulumi.Input<string>]> = {
    subscription: [reader, subscription],
    clusters: [operator, clusterGroupId],
    subnet: [operator, args.nodeSubnetId ?? args.subnetId],
    "node-identity": [operator, locker.identityId],
    blobs: [ROLES.storageBlobDataContributor, locker.accountId],
    password: [ROLES.keyVaultSecretsUser, secrets.password.id],
    "public-key": [ROLES.keyVaultSecretsUser, secrets.publicKey.id],
  };
  const principal = { id: principalId, type: PrincipalType.ServicePrincipal };
  const grants = Object.entries(assignments).map(([key, [roleId, scope]]) =>
    grantRole(`${name}-${key}`, principal, { roleId, scope, subscriptionId }, options),
  );
  return { id, clientId, grants };
}
