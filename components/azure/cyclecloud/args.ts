import type * as pulumi from "@pulumi/pulumi";
import type { AzureScope } from "../../common/azure-scope";
import type { ProtectionArgs } from "../../common/options";
import type { PrivateEndpointArgs } from "../../common/private-endpoint";
import type { BastionReference } from "../network/bastion";
import type { VaultReference } from "../vault-secret";

/** The settings of an Azure CycleCloud server, which runs schedulers such as Slurm on VMs. */
export interface CycleCloudSettings {
  /**
   * The CycleCloud 8 release, without its build number. Raising it upgrades the server in place. The bootstrap script
   * is written for releases before 8.11.
   * Default: `8.10.1`.
   */
  version?: string;
  /** The Azure VM size of the server. Changing it restarts the server. Default: `Standard_D4ds_v5`. */
  vmSize?: string;
  /**
   * The public IP addresses or CIDR ranges that may reach the web interface over HTTPS, such as `203.0.113.0/24`.
   * Default: none, which makes the server private.
   */
  allowedIps?: string[];
  /**
   * The SSH public key of the user `ccadmin` on the server and on the nodes that it starts, as the line of a `.pub`
   * file. Default: a generated key.
   */
  sshPublicKey?: string;
  /** Increase this number to generate a new password for the user `ccadmin`. Default: 1. */
  passwordVersion?: number;
}

/** The arguments of `CycleCloudServer`. */
export interface CycleCloudServerArgs extends CycleCloudSettings, AzureScope, ProtectionArgs {
  /**
   * The resource id of the server's subnet. It needs outbound internet access, and must allow `allowedIps` to reach
   * port 8443.
   */
  subnetId: pulumi.Input<string>;
  /** The resource id of the subnet in which CycleCloud may start nodes. Default: `subnetId`. */
  nodeSubnetId?: pulumi.Input<string>;
  /**
   * The Key Vault that stores the admin's password and SSH keys. The server must be able to reach it. A vault rejects
   * concurrent writes, so add anything else that writes to it to `dependsOn`.
   */
  vault: VaultReference;
  /**
   * The private endpoint of the locker, the storage account through which CycleCloud distributes files to its nodes.
   */
  lockerEndpoint: PrivateEndpointArgs;
  /** Replicate the locker's storage account across three zones. Fixed at creation. Default: false. */
  zoneRedundant?: boolean;
  /**
   * The script that mounts shares on the server, as `renderMountScript` returns it. Leave out Lustre shares, because
   * there is often no Lustre client for the server's kernel. Default: none.
   *
   * @writeOnly
   */
  mountScript?: pulumi.Input<string>;
  /** The Azure Bastion host that the commands in the `access` output connect through. Default: none. */
  bastion?: BastionReference;
}
