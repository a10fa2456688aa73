import type { ManagedCluster } from "@pulumi/azure-native/containerservice";
import * as managedidentity from "@pulumi/azure-native/managedidentity";
import * as pulumi from "@pulumi/pulumi";
import { POWERFUL_ROLES, ROLES, vnetOf } from "../../catalog/azure-ids";
import { placeIn } from "../../common/azure-scope";
import type { Options } from "../../common/options";
import { PrincipalType, type ResolvedPrincipal } from "../../common/principals";
import type { Role } from "../../common/propagation";
import { grantRole, grantRoleToAll } from "../../common/roles";
import { checksum } from "../../util/checksum";
import { sortedUnique } from "../../util/collections";
import type { AksClusterArgs } from "./args";

/** The managed identity of the cluster's control plane. */
export interface ClusterIdentity {
  readonly id: pulumi.Output<string>;
  /** The role assignments that must exist before the cluster is created. */
  readonly grants: Role[];
  /** The role assignments that must exist before a pool uses a capacity reservation. */
  readonly reservationGrants: Role[];
}

export function createClusterIdentity(
  name: string,
  args: AksClusterArgs,
  subscriptionId: pulumi.Input<string>,
  options: Options,
): ClusterIdentity {
  const identity = new managedidentity.UserAssignedIdentity(
    name,
    { ...placeIn(args), resourceName: `id-aks-${args.name}` },
    options,
  );
  const principal = { id: identity.principalId, type: PrincipalType.ServicePrincipal };
  const grant = (role: string, roleId: string, scope: pulumi.Input<string>): Role =>
    grantRole(`${name}-${role}`, principal, { roleId, scope, subscriptionId }, options);
  const groups = Object.values(args.workerPools ?? {}).flatMap((pool) => pool.capacityReservationGroupId ?? []);
  // No narrower built-in role may deploy into a reservation.
  const reservationGrants = sortedUnique(groups.map((id) => id.toLowerCase())).map((id) =>
    grant(`reservation-${checksum(id)}`, POWERFUL_ROLES.Contributor, id),
  );

  if (args.privateDnsZoneId === undefined) {
    return { id: identity.id, grants: [grant("network", ROLES.networkContributor, args.subnetId)], reservationGrants };
  }
  // With a custom private DNS zone, AKS also checks the zone's link, which needs a role on the whole virtual network.
  const vnetId = pulumi.output(args.subnetId).apply(vnetOf);
  const grants = [
    grant("network", ROLES.networkContributor, vnetId),
    grant("dns", ROLES.privateDnsZoneContributor, args.privateDnsZoneId),
  ];
  return { id: identity.id, grants, reservationGrants };
}

export function grantAdmins(
  name: string,
  admins: readonly ResolvedPrincipal[],
  { scope, subscriptionId }: Record<"scope" | "subscriptionId", pulumi.Input<string>>,
  options: Options,
): Role[] {
  return [
    ...grantRoleToAll(`${name}-admin`, admins, { roleId: ROLES.aksRbacClusterAdmin, scope, subscriptionId }, options),
    ...grantRoleToAll(`${name}-user`, admins, { roleId: ROLES.aksClusterUser, scope, subscriptionId }, options),
  ];
}

export function grantAcrPull(
  name: string,
  { registryId }: AksClusterArgs,
  { cluster, subscriptionId }: { cluster: ManagedCluster; subscriptionId: pulumi.Input<string> },
  options: Options,
): Role[] {
  if (registryId === undefined) return [];
  const id = cluster.identityProfile.apply((identities) => identities?.kubeletidentity?.objectId ?? "");
  const acrPull = { roleId: ROLES.acrPull, scope: registryId, subscriptionId };
  return [grantRole(`${name}-registry`, { id, type: PrincipalType.ServicePrincipal }, acrPull, options)];
}
