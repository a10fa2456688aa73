import { stringify } from "yaml";
import { own } from "../../../components/util/collections";
import { guidFrom, textFrom } from "../seeded";
import { textAt, valueAt, type Properties } from "../values";
import type { ResourceRequest, Simulated } from "./types";

const SUBSCRIPTION_ID = guidFrom("subscription");
const TENANT_ID = guidFrom("tenant");

const GROUP = "/subscriptions/{subscriptionId}/resourceGroups/{resourceGroupName}";
const NETWORK = `${GROUP}/providers/Microsoft.Network`;
const VNET = `${NETWORK}/virtualNetworks/{virtualNetworkName}`;
const ENDPOINT = `${NETWORK}/privateEndpoints/{privateEndpointName}`;
const DNS_ZONE = `${NETWORK}/privateDnsZones/{privateZoneName}`;
const VAULT = `${GROUP}/providers/Microsoft.KeyVault/vaults/{vaultName}`;
const ACCOUNT = `${GROUP}/providers/Microsoft.Storage/storageAccounts/{accountName}`;
const IDENTITY = `${GROUP}/providers/Microsoft.ManagedIdentity/userAssignedIdentities/{resourceName}`;
const NETAPP = `${GROUP}/providers/Microsoft.NetApp/netAppAccounts/{accountName}`;
const VM = `${GROUP}/providers/Microsoft.Compute/virtualMachines/{vmName}`;
const INSIGHTS = "providers/Microsoft.Insights";
const CLUSTER = `${GROUP}/providers/Microsoft.ContainerService/managedClusters/{resourceName}`;

/** Each type's id, with its inputs in braces. The last of them is the resource's name. */
const ID_TEMPLATES: Record<string, string> = {
  "resources:ResourceGroup": GROUP,
  "resources:Deployment": `${GROUP}/providers/Microsoft.Resources/deployments/{deploymentName}`,
  "network:VirtualNetwork": VNET,
  "network:Subnet": `${VNET}/subnets/{subnetName}`,
  "network:VirtualNetworkPeering": `${VNET}/virtualNetworkPeerings/{virtualNetworkPeeringName}`,
  "network:NetworkSecurityGroup": `${NETWORK}/networkSecurityGroups/{networkSecurityGroupName}`,
  "network:PublicIPAddress": `${NETWORK}/publicIPAddresses/{publicIpAddressName}`,
  "network:NatGateway": `${NETWORK}/natGateways/{natGatewayName}`,
  "network:PrivateEndpoint": ENDPOINT,
  "network:PrivateDnsZoneGroup": `${ENDPOINT}/privateDnsZoneGroups/{privateDnsZoneGroupName}`,
  "privatedns:PrivateZone": DNS_ZONE,
  "privatedns:VirtualNetworkLink": `${DNS_ZONE}/virtualNetworkLinks/{virtualNetworkLinkName}`,
  "keyvault:Vault": VAULT,
  "keyvault:Secret": `${VAULT}/secrets/{secretName}`,
  "storage:StorageAccount": ACCOUNT,
  "storage:FileServiceProperties": `${ACCOUNT}/fileServices/{fileServicesName}`,
  "storage:FileShare": `${ACCOUNT}/fileServices/default/shares/{shareName}`,
  "storage:BlobServiceProperties": `${ACCOUNT}/blobServices/{blobServicesName}`,
  "storage:BlobContainer": `${ACCOUNT}/blobServices/default/containers/{containerName}`,
  "storage:ManagementPolicy": `${ACCOUNT}/managementPolicies/{managementPolicyName}`,
  "netapp:Account": NETAPP,
  "netapp:SnapshotPolicy": `${NETAPP}/snapshotPolicies/{snapshotPolicyName}`,
  "netapp:CapacityPool": `${NETAPP}/capacityPools/{poolName}`,
  "netapp:CapacityPoolVolume": `${NETAPP}/capacityPools/{poolName}/volumes/{volumeName}`,
  "storagecache:AmlFilesystem": `${GROUP}/providers/Microsoft.StorageCache/amlFilesystems/{amlFilesystemName}`,
  "containerservice:ManagedCluster": CLUSTER,
  "containerservice:AgentPool": `${CLUSTER}/agentPools/{agentPoolName}`,
  "managedidentity:UserAssignedIdentity": IDENTITY,
  "managedidentity:FederatedIdentityCredential": `${IDENTITY}/federatedIdentityCredentials/{federatedIdentityCredentialResourceName}`,
  "network:NetworkInterface": `${NETWORK}/networkInterfaces/{networkInterfaceName}`,
  "network:BastionHost": `${NETWORK}/bastionHosts/{bastionHostName}`,
  "compute:VirtualMachine": VM,
  "compute:VirtualMachineRunCommandByVirtualMachine": `${VM}/runCommands/{runCommandName}`,
  "operationalinsights:Workspace": `${GROUP}/providers/Microsoft.OperationalInsights/workspaces/{workspaceName}`,
  "monitor:DiagnosticSetting": `{resourceUri}/${INSIGHTS}/diagnosticSettings/{name}`,
  "monitor:DataCollectionRule": `${GROUP}/${INSIGHTS}/dataCollectionRules/{dataCollectionRuleName}`,
  "monitor:DataCollectionRuleAssociation": `{resourceUri}/${INSIGHTS}/dataCollectionRuleAssociations/{associationName}`,
  "monitor:MetricAlert": `${GROUP}/${INSIGHTS}/metricAlerts/{ruleName}`,
  "monitor:ScheduledQueryRule": `${GROUP}/${INSIGHTS}/scheduledQueryRules/{ruleName}`,
  "authorization:RoleDefinition": "{scope}/providers/Microsoft.Authorization/roleDefinitions/{roleDefinitionId}",
  "authorization:RoleAssignment": "{scope}/providers/Microsoft.Authorization/roleAssignments/{roleAssignmentName}",
};

const COMPUTED: Record<string, (request: ResourceRequest) => Properties> = {
  "network:PublicIPAddress": () => ({ ipAddress: "198.51.100.254" }),
  "network:NetworkInterface": () => ({ ipConfigurations: [{ privateIPAddress: "198.51.100.250" }] }),
  "netapp:CapacityPoolVolume": () => ({ mountTargets: [{ ipAddress: "198.51.100.252" }] }),
  "storagecache:AmlFilesystem": () => ({ clientInfo: { mgsAddress: "198.51.100.251" } }),
  "managedidentity:UserAssignedIdentity": ({ seed }) => ({
    principalId: guidFrom(`${seed}/principal`),
    clientId: guidFrom(`${seed}/client`),
    tenantId: TENANT_ID,
  }),
  "containerservice:ManagedCluster": ({ inputs }) => clusterState(inputs),
};

function clusterState(cluster: Properties): Properties {
  const isPrivate = valueAt(cluster, "apiServerAccessProfile.enablePrivateCluster") === true;
  const host = apiServerHost(cluster);
  return {
    [isPrivate ? "privateFQDN" : "fqdn"]: host,
    oidcIssuerProfile: { enabled: true, issuerURL: `https://oidc.${host}/` },
    securityProfile: { workloadIdentity: { enabled: true } },
    identityProfile: { kubeletidentity: { objectId: guidFrom(`${host}/kubelet`) } },
  };
}

export function simulateAzureResource(request: ResourceRequest): Simulated {
  const { inputs, name, seed, subscriptionId = SUBSCRIPTION_ID } = request;
  const type = request.type.replace("azure-native:", "");
  const template = own(ID_TEMPLATES, type) ?? `${GROUP}/providers/Microsoft.${type.replace(":", "/")}/{name}`;
  // The provider names what the program leaves unnamed, and gives a child resource no suffix.
  const isChild = /Microsoft\.[^{]*\{[^{]*\{/.test(template);
  const autoName = type.startsWith("authorization:Role") ? guidFrom(seed) : name + (isChild ? "" : textFrom(seed, 8));
  const id = template.replace(
    /\{(\w+)\}/g,
    (_, field: string) => textAt({ ...inputs, subscriptionId }, field) ?? autoName,
  );
  return { id, computed: { name: id.slice(id.lastIndexOf("/") + 1), ...own(COMPUTED, type)?.(request) } };
}

/** Answers a provider function; undefined for one that is not simulated. */
export function simulateAzureCall(
  token: string,
  args: Properties,
  subscriptionId = SUBSCRIPTION_ID,
): Properties | undefined {
  switch (token) {
    case "azure-native:authorization:getClientConfig":
      return { subscriptionId, tenantId: TENANT_ID, clientId: guidFrom("client"), objectId: guidFrom("deployer") };
    case "azure-native:containerservice:listManagedClusterUserCredentials":
      return { kubeconfigs: [{ name: "clusterUser", value: Buffer.from(userKubeconfig(args)).toString("base64") }] };
    case "azure-native:containerservice:getManagedCluster":
      return { name: args.resourceName, ...clusterState(args) };
    default:
      return undefined;
  }
}

/** Under a top-level domain that never resolves, so that nothing simulated can be contacted. */
function apiServerHost(cluster: Properties): string {
  return `${textAt(cluster, "resourceName") ?? "aks"}.simulated.invalid`;
}

/** As AKS hands it out: with a login that waits for a browser. */
function userKubeconfig(cluster: Properties): string {
  const name = textAt(cluster, "resourceName");
  const authority = Buffer.from("simulated").toString("base64");
  return stringify({
    clusters: [
      { name, cluster: { server: `https://${apiServerHost(cluster)}:443`, "certificate-authority-data": authority } },
    ],
    users: [{ name, user: { exec: { command: "kubelogin", args: ["get-token", "--login", "devicecode"] } } }],
  });
}
