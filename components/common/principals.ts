import * as authorization from "@pulumi/azure-native/authorization";
import * as pulumi from "@pulumi/pulumi";
import { isGuid } from "../catalog/azure-ids";
import { repeats } from "../util/collections";
import { countErrors, errorIf, invalid, type ValidationError } from "../validation/errors";
import { replacingFixedFields, type Options } from "./options";
import { allPropagated, PROPAGATION_SECONDS, type Role } from "./propagation";

/** The kinds of Entra object that can hold a role. A managed identity is a `ServicePrincipal`. */
export enum PrincipalType {
  User = "User",
  Group = "Group",
  ServicePrincipal = "ServicePrincipal",
}

/** Someone or something in Entra ID. */
export interface Principal {
  /** The object id; for an application, its service principal's. */
  id: string;
  /** What the id belongs to. */
  type: PrincipalType;
}

const MAX_PRINCIPALS = 100;

export function principalErrors(principals: readonly Principal[]): ValidationError[] {
  const notGuid =
    "This is not an Entra object id. Give the GUID, which `az ad group show` or `az ad user show` prints.";
  const valid = [...principals.entries()].filter(([, { id }]) => isGuid(id));
  return [
    ...countErrors([], principals.length, MAX_PRINCIPALS, "each takes several role assignments, so use a group"),
    ...principals.flatMap(({ id }, index) => errorIf(!isGuid(id), [index, "id"], id, notGuid)),
    ...repeats(valid, ([, { id }]) => id.toLowerCase()).map(([[index, { id }], [first]]) =>
      invalid([index, "id"], id, `Entry ${first} has this id too, and Azure refuses a repeated role. Remove one.`),
    ),
  ];
}

interface RoleGrant {
  readonly roleId: pulumi.Input<string>;
  readonly scope: pulumi.Input<string>;
  readonly subscriptionId: pulumi.Input<string>;
}

export function grantRole(
  name: string,
  principal: { id: pulumi.Input<string>; type: PrincipalType },
  { roleId, scope, subscriptionId }: RoleGrant,
  options: Options,
): Role {
  return new authorization.RoleAssignment(
    name,
    {
      principalId: principal.id,
      principalType: principal.type,
      roleDefinitionId: pulumi.interpolate`/subscriptions/${subscriptionId}/providers/Microsoft.Authorization/roleDefinitions/${roleId}`,
      scope,
    },
    replacingFixedFields(options, "azure-native:authorization:RoleAssignment"),
  );
}

/** Names each assignment after its principal, so that the list can be reordered. */
export function grantRoleToAll(
  name: string,
  principals: readonly Principal[],
  grant: RoleGrant,
  options: Options,
): Role[] {
  return principals.map(({ id, type }) =>
    grantRole(`${name}-${id.toLowerCase()}`, { id: id.toLowerCase(), type }, grant, options),
  );
}

interface CustomRole {
  /** Unique in the tenant. */
  readonly roleName: pulumi.Input<string>;
  /** Where it can be granted. */
  readonly scope: pulumi.Input<string>;
  readonly actions: string[];
  readonly dataActions?: string[];
}

/** Defines a role, and returns its id once `grantRole` can use it. */
export function defineRole(
  name: string,
  { roleName, scope, ...rights }: CustomRole,
  options: Options,
): pulumi.Output<string> {
  const inputs = { roleName, scope, assignableScopes: [scope], permissions: [rights] };
  const definition = new authorization.RoleDefinition(name, inputs, options);
  return allPropagated([definition], PROPAGATION_SECONDS.resourceManager).apply(() => definition.name);
}
