// How each type of resource is billed. The compiler requires an entry for every row of `RESOURCE_TYPES`.
import { kindOfType, TOKENS, type RESOURCE_TYPES } from "../../../components/catalog/resource-types";
import { typeChainInUrn } from "../../offline/values";
import { byUsage, FREE, NO_PRICE, service, UnpricedError, type Billed, type Billing } from "./charge";
import { billClaim, billDisk, billInstallation, billMariaDb, billPods, billStatefulSet } from "./disks";
import { wordAt } from "./inputs";
import { billCluster, billMachine, billPool } from "./machines";
import { billAddress, billBastion, billService, TRAFFIC, withTraffic } from "./network";
import { billFileShare, billLustre, billNetAppPool, SNAPSHOTS } from "./shares";

type TypeName = keyof typeof RESOURCE_TYPES;

/** Types of these packages are free unless `BILLING` lists them. */
const FREE_PACKAGES = ["kubernetes", "pulumi", "random", "tls"];

function each<Name extends TypeName>(billing: Billing, ...names: Name[]): Record<Name, Billing> {
  return Object.fromEntries(names.map((name) => [name, billing])) as Record<Name, Billing>;
}

/**
 * Bills a type that can create anything, such as a Helm release, unless one of this package's components declared it.
 * What those create is free, or is counted elsewhere.
 */
function unlessOurs(billing: Billing): Billing {
  return (resource, plan) =>
    typeChainInUrn(resource.urn).includes("azure-slurm:index:") ? [] : billing(resource, plan);
}

const billLogin = billService("spec.slurmNodes.login.sshdServiceType", "spec.slurmNodes.login.sshdServiceAnnotations");

/** An instance of the size X1 is billed as two units, and X2 as four. */
const billGrafana: Billing = ({ inputs }) => {
  const meter = `Grafana: ${wordAt(inputs, "sku.name", "Standard")} Node`;
  const units = wordAt(inputs, "sku.size", "X1") === "X2" ? 4 : 2;
  return [{ ...service("Managed Grafana", meter), parts: [{ meter, units }] }, { usage: "Grafana's active users" }];
};

const BILLING: Record<TypeName, Billing> = {
  ManagedCluster: billCluster,
  AgentPool: billPool,
  VirtualMachine: billMachine,
  Disk: billDisk,
  FileShare: billFileShare,
  NetAppPool: billNetAppPool,
  Lustre: billLustre,
  PublicAddress: billAddress,
  BastionHost: billBastion,
  NatGateway: withTraffic("NAT gateway", "NAT: Standard Gateway"),
  PrivateEndpoint: withTraffic("Private endpoints", "Private Link: Standard Private Endpoint"),
  PrivateDnsZone: () => [service("Private DNS zones", "DNS: Private Zone")],
  Grafana: billGrafana,
  Service: billService("spec.type", "metadata.annotations"),
  SlurmCluster: (cluster, plan) => [...billLogin(cluster, plan), ...billPods(cluster, plan)],
  Claim: billClaim,
  StatefulSet: billStatefulSet,
  MariaDb: billMariaDb,
  ClickHouse: billInstallation(""),
  Keeper: billInstallation(" Keeper"),
  ...each(billPods, "Pod", "Deployment", "DaemonSet", "Job", "CronJob", "NodeSet", "Backup", "PhysicalBackup"),

  Peering: byUsage(TRAFFIC.usage),
  DiskSnapshot: byUsage(SNAPSHOTS.usage),
  Vault: byUsage("Key Vault operations"),
  BlobContainer: byUsage("Blob storage (backups and Blob shares)"),
  ...each(byUsage("logs and metrics"), "Workspace", "DiagnosticSetting", "CollectionRule", "MetricsWorkspace"),
  ...each(byUsage("alert rules"), "MetricAlert", "LogAlert", "PrometheusRuleGroup"),

  ArmDeployment: unlessOurs(NO_PRICE),
  ...each(unlessOurs(byUsage("what Helm charts create in Azure")), "Release", "Chart"),
  ...each(NO_PRICE, "ScaleSet", "PostgreSqlServer", "MySqlServer", "SqlServer", "SqlDatabase"),

  // Free, or billed through a resource above.
  ...each(FREE, "ResourceGroup", "Budget", "RoleAssignment", "RoleDefinition", "Identity", "FederatedCredential"),
  ...each(FREE, "VirtualNetwork", "Subnet", "SecurityGroup", "SecurityRule", "NetworkInterface", "RouteTable", "Route"),
  ...each(FREE, "DnsZoneGroup", "DnsZoneLink", "PrivateDnsRecords", "VaultSecret", "CollectionAssociation"),
  ...each(FREE, "StorageAccount", "FileService", "BlobService", "BlobLifecyclePolicy"),
  ...each(FREE, "NetAppAccount", "NetAppVolume", "SnapshotPolicy", "VmExtension", "RunCommand"),
  ...each(FREE, "PostgreSqlDatabase", "MySqlDatabase", "Database", "User", "Grant"),
  ...each(FREE, "Namespace", "CustomResourceDefinition", "ConfigMap", "Secret", "PriorityClass", "NetworkPolicy"),
  ...each(FREE, "AdmissionPolicy", "AdmissionPolicyBinding", "Volume", "StorageClass", "CsiDriver"),
  ...each(FREE, "ServiceAccount", "Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding"),
  ...each(FREE, "NodeConfigurator", "ActiveCheck", "JailedConfig", "JailedConfigPatch", "NicPolicy"),
  ...each(
    FREE,
    "Dataset",
    "AlluxioRuntime",
    "DataLoad",
    "Issuer",
    "Certificate",
    "AzurePodMonitor",
    "CollectionEndpoint",
  ),
  ...each(FREE, "AzureProvider", "KubernetesProvider", "RandomPassword", "RandomString", "RandomId", "PrivateKey"),
};

const BY_KIND = new Map(
  Object.entries(BILLING).map(([name, billing]) => [kindOfType(TOKENS[name as TypeName]), billing]),
);

const billRemote: Billing = () => {
  throw new UnpricedError("A plugin creates this component's resources, so the plan does not have them.");
};

export function billingOf({ type, custom, remote }: Billed): Billing {
  const listed = BY_KIND.get(kindOfType(type));
  if (listed) return listed;
  if (type === "azure-slurm:index:CycleCloudServer") return byUsage("the nodes that CycleCloud starts");
  if (!custom) return remote ? billRemote : FREE;
  return FREE_PACKAGES.includes(type.split(":")[0] ?? "") ? FREE : NO_PRICE;
}
