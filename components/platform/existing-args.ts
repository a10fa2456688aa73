import type * as pulumi from "@pulumi/pulumi";
import type { Egress, ExistingDnsZones, ExistingSubnets } from "../azure";
import type { SurvivingAccount } from "../common/retention";
import { ClusterService } from "./operators";

/** Existing subnets, all in one virtual network. The platform does not change their route tables or security rules. */
export interface PlatformSubnets extends ExistingSubnets {
  /**
   * How the node subnet reaches the internet, which sets the AKS outbound type. Fixed at creation. Default:
   * `NatGateway`.
   */
  egress?: Egress;
}

/** An existing AKS cluster with workload identity enabled, to which the platform adds its node pools. */
export interface ExistingCluster {
  /** The cluster's resource id. The cluster must be in the stack's subscription. */
  id: pulumi.Input<string>;
  /**
   * A prefix for each node pool's name, such as `hpc`, to avoid clashes with the cluster's other pools: a lower-case
   * letter and up to three more letters or digits. Fixed at creation. Default: none.
   */
  poolPrefix?: string;
  /**
   * The operators that the cluster already has, such as `[certManager, gpu]`. The platform installs any others that it
   * needs. Default: none.
   */
  installed?: ClusterService[];
  /**
   * The namespace of an installed mariadb-operator, which the accounting database's NetworkPolicy admits. Default:
   * `mariadb-system`.
   */
  mariadbOperatorNamespace?: string;
  /**
   * The namespace of an installed ClickHouse operator, which ClickHouse's NetworkPolicy admits. Default:
   * `clickhouse-system`.
   */
  clickhouseOperatorNamespace?: string;
}

/** Existing resources to use instead of creating new ones. The platform never deletes them. Fixed at creation. */
export interface ExistingResources {
  /**
   * Whether the resource group that `resourceGroupName` names already exists, so that the platform does not create it.
   * Default: false.
   */
  resourceGroup?: boolean;
  /**
   * Existing subnets to use instead of a new virtual network. Also set `network.addressSpace` to the range of their
   * virtual network. The platform does not change their route tables or security rules. Default: none.
   */
  subnets?: PlatformSubnets;
  /**
   * Existing private DNS zones. The platform links them to a new virtual network, and assumes that they are already
   * linked to an existing one. Default: none.
   */
  dnsZones?: ExistingDnsZones;
  /**
   * The resource id of an existing key vault in the stack's subscription. The platform adds the generated credentials
   * to it, and changes nothing else. Default: none.
   */
  vaultId?: pulumi.Input<string>;
  /**
   * An existing AKS cluster with workload identity enabled, to which the platform adds its node pools. Also set
   * `existing.subnets`, and set `kubernetes.version` and `kubernetes.podCidr` to the cluster's values. Default: none.
   */
  cluster?: ExistingCluster;
}

/** The storage accounts that an earlier stack retained, for this stack to import. */
export interface AdoptionSettings {
  /** The existing storage account whose Azure Files shares this stack imports. Default: none. */
  files?: SurvivingAccount;
  /** The existing storage account whose Blob shares this stack imports. Default: none. */
  blobs?: SurvivingAccount;
  /**
   * The existing storage account whose backup containers, `accounting` and `analytics`, this stack imports. Default:
   * none.
   */
  backups?: SurvivingAccount;
}

/** A mirror to pull Helm charts and container images from, instead of their upstream registries. */
export interface MirrorSettings {
  /**
   * The `https://` URL of a Helm repository, or the `oci://` path that contains the charts, such as
   * `oci://team.azurecr.io/charts`. Default: none.
   */
  charts?: string;
  /**
   * The registry that replaces the host of every image, as `host` or `host/path`, such as `team.azurecr.io/mirror`.
   * Changing it restarts every pod that the platform runs. Default: none.
   */
  images?: string;
  /**
   * The resource id of the Azure Container Registry that `mirror.images` names. A new AKS cluster gets the AcrPull role
   * on it. Default: none.
   */
  registryId?: pulumi.Input<string>;
}
