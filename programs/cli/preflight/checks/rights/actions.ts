// The actions that deploying a plan takes, as Azure's role definitions name them.
import { splitId } from "../../../../../components/catalog/azure-ids";
import { isOfType, TOKENS } from "../../../../../components/catalog/resource-types";
import { textAt, valueAt } from "../../../../offline/values";
import { nameOf, parentOf } from "../../ids";
import { isKnown, type AzureResource, type Needs } from "../../needs";

export interface Action {
  readonly action: string;
  /** The id of what it is done to. */
  readonly target: string;
  /** What a condition can ask about the request, by the name that it has there. Only what is known. */
  readonly attributes?: Readonly<Record<string, string | undefined>>;
}

export const ASSIGN_ROLES = "Microsoft.Authorization/roleAssignments/write";
export const DEFINE_ROLES = "Microsoft.Authorization/roleDefinitions/write";
const CREATE_GROUPS = "Microsoft.Resources/subscriptions/resourceGroups/write";

/** Where a resource refers to another, Azure also asks for an action on that one. `*` is each item of a list. */
const LINKS: readonly [token: string, input: string, verb: string][] = [
  [TOKENS.ManagedCluster, "agentPoolProfiles.*.vnetSubnetID", "join/action"],
  [TOKENS.ManagedCluster, "identity.userAssignedIdentities.*", "assign/action"],
  [TOKENS.ManagedCluster, "addonProfiles.omsagent.config.logAnalyticsWorkspaceResourceID", "sharedKeys/read"],
  [TOKENS.AgentPool, "vnetSubnetID", "join/action"],
  // AKS does not accept `deploy/action`, which is enough for a VM.
  [TOKENS.AgentPool, "capacityReservationGroupID", "write"],
  [TOKENS.VirtualMachine, "identity.userAssignedIdentities.*", "assign/action"],
  [TOKENS.VirtualMachine, "networkProfile.networkInterfaces.*.id", "join/action"],
  [TOKENS.Subnet, "networkSecurityGroup.id", "join/action"],
  [TOKENS.Subnet, "natGateway.id", "join/action"],
  [TOKENS.Subnet, "routeTable.id", "join/action"],
  [TOKENS.NatGateway, "publicIpAddresses.*.id", "join/action"],
  [TOKENS.PrivateEndpoint, "subnet.id", "join/action"],
  [
    TOKENS.PrivateEndpoint,
    "privateLinkServiceConnections.*.privateLinkServiceId",
    "privateEndpointConnectionsApproval/action",
  ],
  [TOKENS.DnsZoneGroup, "privateDnsZoneConfigs.*.privateDnsZoneId", "join/action"],
  [TOKENS.DnsZoneLink, "virtualNetwork.id", "join/action"],
  [TOKENS.Peering, "remoteVirtualNetwork.id", "peer/action"],
  [TOKENS.NetworkInterface, "ipConfigurations.*.subnet.id", "join/action"],
  [TOKENS.BastionHost, "ipConfigurations.*.subnet.id", "join/action"],
  [TOKENS.Lustre, "filesystemSubnet", "join/action"],
  [TOKENS.DiagnosticSetting, "workspaceId", "sharedKeys/action"],
  [TOKENS.CollectionAssociation, "dataCollectionRuleId", "read"],
  [TOKENS.MetricAlert, "actions.*.actionGroupId", "read"],
  [TOKENS.LogAlert, "actions.actionGroups.*", "read"],
];

export function actionsOf(needs: Needs): Action[] {
  return needs.resources.flatMap((resource) => [
    writing(resource, needs),
    ...linking(resource),
    ...signingIn(resource),
  ]);
}

function writing(resource: AzureResource, needs: Needs): Action {
  const { id: target, azureType, inputs } = resource;
  if (isOfType(resource, TOKENS.ResourceGroup)) return { action: CREATE_GROUPS, target };
  if (!isOfType(resource, TOKENS.RoleAssignment)) return { action: `${azureType}/write`, target };
  const known = (key: string): string | undefined => [textAt(inputs, key)].find((text) => text && isKnown(needs, text));
  const role = known("roleDefinitionId");
  // The id of an identity that the stack creates is not known yet.
  const isGenerated = (resource.inputDependencies?.principalId ?? []).length > 0;
  const attributes = {
    "Microsoft.Authorization/roleAssignments:RoleDefinitionId": role && nameOf(role),
    "Microsoft.Authorization/roleAssignments:PrincipalType": known("principalType"),
    "Microsoft.Authorization/roleAssignments:PrincipalId": isGenerated ? undefined : known("principalId"),
  };
  return { action: ASSIGN_ROLES, target, attributes };
}

function linking(resource: AzureResource): Action[] {
  return LINKS.filter(([token]) => isOfType(resource, token)).flatMap(([, input, verb]) =>
    valuesAt(resource.inputs, input.split("."))
      .filter((target) => typeof target === "string")
      .map((target) => ({ action: `${splitId(target)?.type ?? ""}/${verb}`, target })),
  );
}

/** Pulumi asks for a kubeconfig, of an existing cluster too. */
function signingIn(resource: AzureResource): Action[] {
  const action = "Microsoft.ContainerService/managedClusters/listClusterUserCredential/action";
  return isOfType(resource, TOKENS.AgentPool) ? [{ action, target: parentOf(resource.id) }] : [];
}

function valuesAt(value: unknown, [step, ...rest]: readonly string[]): unknown[] {
  if (step === undefined) return [value];
  const inner: unknown[] = step === "*" && Array.isArray(value) ? value : [valueAt(value, step)];
  return inner.flatMap((each) => valuesAt(each, rest));
}
