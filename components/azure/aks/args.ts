import type * as pulumi from "@pulumi/pulumi";
import type { AzureScope } from "../../common/azure-scope";
import type { Principal } from "../../common/principals";
import type { NodeGroupArgs } from "../../sizing/node-groups";

/** How `kubelogin` authenticates to the cluster without a browser. */
export enum LoginMode {
  AzureCli = "azurecli",
  ServicePrincipal = "spn",
  ManagedIdentity = "msi",
  WorkloadIdentity = "workloadidentity",
}

/**
 * How the nodes reach the internet: through their subnet's NAT gateway, or through its route table, which usually leads
 * to a firewall.
 */
export enum Egress {
  NatGateway = "NatGateway",
  RouteTable = "RouteTable",
}

/** An AKS node pool with a fixed number of nodes. */
export interface FixedPoolArgs {
  /** The Azure VM size of the nodes, such as `Standard_D8ds_v5`. */
  vmSize?: string;
  /** The number of nodes in the pool. */
  nodes?: number;
  /**
   * The Kubernetes version of the nodes, in quotes, such as "1.36". Changing it drains the nodes. Default: the
   * cluster's `nodeVersion`.
   */
  kubernetesVersion?: string;
}

/** The VMs of an AKS node pool: their size, number, placement and Kubernetes version. */
export interface PoolSettings extends NodeGroupArgs {
  /**
   * The availability zones of the nodes, such as `[1, 2]`. An InfiniBand pool can use only one. Changing them replaces
   * the nodes.
   * Default: none.
   */
  zones?: number[];
  /** The size of each node's OS disk in GiB. Changing it replaces the nodes. Default: 128, or 256 with GPUs. */
  osDiskGiB?: number;
  /**
   * The resource id of a capacity reservation group to take the VMs from. Changing it replaces the nodes.
   * Default: none.
   */
  capacityReservationGroupId?: string;
  /**
   * The Kubernetes version of the nodes, in quotes, such as "1.36". Changing it ends the jobs that run on them.
   * Default: the cluster's `nodeVersion`.
   */
  kubernetesVersion?: string;
}

/** An AKS node pool for one kind of workload. */
export interface WorkerPoolArgs extends PoolSettings {
  /** Kubernetes labels for the nodes, such as `{ team: genomics }`. Default: none. */
  labels?: Record<string, pulumi.Input<string>>;
  /** Kubernetes taints for the nodes, each as `key=value:effect`, such as `gpu=true:NoSchedule`. Default: none. */
  taints?: string[];
}

/** The settings of an AKS cluster. */
export interface KubernetesSettings {
  /**
   * The Kubernetes version of the control plane, in quotes, such as "1.36" or "1.36.2". Pin it, because the default
   * rises with new releases of this package.
   * Default: "1.36".
   */
  version?: string;
  /**
   * The Kubernetes version of the node pools that do not set their own. To upgrade only the control plane, keep this at
   * the old version while you raise `version`. Default: `version`.
   */
  nodeVersion?: string;
  /**
   * The public IP addresses or CIDR ranges that may reach the API server, such as `203.0.113.0/24`. The entries can
   * change later, but a cluster cannot switch between public and private.
   * Default: none, which makes the API server private.
   */
  allowedIps?: string[];
  /**
   * How Pulumi authenticates to the cluster through `kubelogin`. `azurecli` uses the Azure CLI's sign-in, and the other
   * modes take credentials from the environment. Default: `azurecli`.
   */
  loginMode?: LoginMode;
  /**
   * The CIDR range for pods, of which each node takes a /24. Changing it replaces the cluster.
   * Default: `100.64.0.0/12`.
   */
  podCidr?: string;
  /** The CIDR range for Kubernetes Services. Changing it replaces the cluster. Default: `100.80.0.0/16`. */
  serviceCidr?: string;
  /**
   * The system node pool, which runs AKS's own pods. Its VM size is fixed at creation.
   * Default: `Standard_D4ds_v5`; 2 nodes, or 3 in production.
   */
  systemPool?: FixedPoolArgs;
  /**
   * The node pool for the operators, Slurm's control plane, the login nodes and the databases.
   * Default: 2 nodes of `Standard_D8ds_v5`, or 3 of `Standard_D16ds_v5` in production.
   */
  servicePool?: FixedPoolArgs;
}

/** The arguments of `AksCluster`. */
export interface AksClusterArgs extends KubernetesSettings, AzureScope {
  /**
   * The Entra principals that administer the cluster. The identity that runs Pulumi must be one of them, or a member of
   * one of the groups.
   */
  admins: Principal[];
  /** The resource id of the nodes' subnet. Fixed at creation. */
  subnetId: pulumi.Input<string>;
  /** How the nodes' subnet reaches the internet. Default: `NatGateway`. */
  egress?: Egress;
  /** The public IP address from which the nodes reach a public API server. It is required with `allowedIps`. */
  egressAddress?: pulumi.Input<string>;
  /**
   * The resource id of the private DNS zone for a private API server. Fixed at creation.
   * Default: a zone that AKS creates and links only to its own network.
   */
  privateDnsZoneId?: pulumi.Input<string>;
  /** The availability zones of the system and service pools, such as `[1, 2, 3]`. Fixed at creation. Default: none. */
  zones?: number[];
  /** Use the Standard tier, which has an uptime SLA, instead of the Free tier. Default: true. */
  standardTier?: boolean;
  /**
   * The resource id of the Log Analytics workspace to which Container Insights sends the logs of Slurm's daemons, pod
   * states, warning events and volume usage.
   * Default: none.
   */
  logWorkspaceId?: pulumi.Input<string>;
  /**
   * Whether the metrics add-on runs, which `ManagedPrometheus` needs. Set it to false to remove the add-on again.
   * Default: the add-on is left as it is, and a new cluster has none.
   */
  managedPrometheus?: boolean;
  /** Additional node pools, by name. Hyphens are dropped from a pool's name in Azure. Default: none. */
  workerPools?: Record<string, WorkerPoolArgs>;
  /**
   * Set this if the resource group also holds other teams' resources. The roles of `admins` are then assigned on the
   * cluster instead of the resource group.
   * Default: false.
   */
  sharesResourceGroup?: boolean;
  /** The resource id of an Azure Container Registry from which the nodes may pull images. Default: none. */
  registryId?: pulumi.Input<string>;
  /** Make Pulumi refuse to delete or replace the cluster, which would delete its disks too. Default: true. */
  protectData?: boolean;
}

/** The arguments of `AksPools`. */
export interface AksPoolsArgs {
  /** The resource id of the existing AKS cluster, which must be in the provider's subscription. */
  clusterId: pulumi.Input<string>;
  /** The Azure region of the cluster, such as `westus3`. */
  location: pulumi.Input<string>;
  /** The Kubernetes version of the cluster's control plane, such as "1.36". */
  version: string;
  /** The Kubernetes version of the node pools that do not set their own. Default: `version`. */
  nodeVersion?: string;
  /** The resource id of the nodes' subnet, which must be in the cluster's virtual network. */
  subnetId: pulumi.Input<string>;
  /**
   * A prefix for each node pool's name, such as `hpc`, to avoid clashes with the cluster's other pools: a lower-case
   * letter and up to three more letters or digits. Fixed at creation. Default: none.
   */
  poolPrefix?: string;
  /**
   * The node pool for Slurm's control plane, the login nodes and the databases.
   * Default: 2 nodes of `Standard_D8ds_v5`.
   */
  servicePool?: FixedPoolArgs;
  /** The availability zones of the service pool, such as `[1, 2, 3]`. Fixed at creation. Default: none. */
  zones?: number[];
  /** Additional node pools, by name. Default: none. */
  workerPools?: Record<string, WorkerPoolArgs>;
  /** How the `kubeconfig` output authenticates to the cluster. Default: `azurecli`. */
  loginMode?: LoginMode;
  /** Azure tags for the node pools. Default: none. */
  tags?: pulumi.Input<Record<string, string>>;
}
