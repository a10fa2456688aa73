import type * as pulumi from "@pulumi/pulumi";
import type { Egress } from "../azure/aks/args";
import type { ExistingDnsZones, ExistingSubnets } from "../azure/network/args";
import type { SurvivingAccount } from "../common/retention";
import { ClusterService } from "./operator-args";

/** Subnets of yours, in one virtual network. Their routes and security rules stay yours. */
export interface PlatformSubnets extends ExistingSubnets {
  /** What the nodes' subnet has for reaching the internet. Fixed at creation. Default: `NatGateway`. */
  egress?: Egress;
}

/** An AKS cluster of yours with workload identity, to which the platform adds its pools. */
export interface ExistingCluster {
  /** Its id, in the stack's subscription. */
  id: pulumi.Input<string>;
  /** Up to four letters that head each pool's name, to keep clear of the cluster's other pools. Fixed at creation. Default: none. */
  poolPrefix?: string;
  /** The operators that it has already. The platform installs the others that it needs. Default: none. */
  installed?: ClusterService[];
  /** The namespace of an installed mariadb-operator, which may reach the database. Default: `mariadb-system`. */
  mariadbOperatorNamespace?: string;
  /** Likewise of an installed ClickHouse operator. Default: `clickhouse-system`. */
  clickhouseOperatorNamespace?: string;
}

/** What you bring, in place of what the platform would create. It never deletes these. Fixed at creation. */
export interface ExistingResources {
  /** The group `resourceGroupName` exists. Default: false. */
  resourceGroup?: boolean;
  /** Subnets, in place of a new network. Give its `network.addressSpace` too. Default: none. */
  subnets?: PlatformSubnets;
  /** Private DNS zones. They are linked to a new network, and taken to be linked to an existing one. Default: none. */
  dnsZones?: ExistingDnsZones;
  /** The id of a vault in the stack's subscription. It gets the generated credentials, and is not changed otherwise. Default: none. */
  vaultId?: pulumi.Input<string>;
  /** An AKS cluster. Give `subnets`, and its `kubernetes.version` and `kubernetes.podCidr`, too. Default: none. */
  cluster?: ExistingCluster;
}

/** The storage accounts that an earlier stack left behind, for this one to take over. */
export interface AdoptionSettings {
  /** That of the Files shares. Default: none. */
  files?: SurvivingAccount;
  /** That of the Blob shares. Default: none. */
  blobs?: SurvivingAccount;
  /** That of the backups, whose containers are `accounting` and `analytics`. Default: none. */
  backups?: SurvivingAccount;
}

/** Where charts and images come from, in place of their makers' registries. */
export interface MirrorSettings {
  /** A Helm repository's `https://` address, or the `oci://` path above the charts. Default: none. */
  charts?: string;
  /** A registry, as `host` or `host/path`, in place of the host of each image's own. Changing it restarts everything. Default: none. */
  images?: string;
  /** That registry's id, if it is an Azure container registry from which a new cluster needs the right to pull. Default: none. */
  registryId?: pulumi.Input<string>;
}
