import type * as pulumi from "@pulumi/pulumi";
import type { AzureScope } from "../../common/azure-scope";
import type { ProtectionArgs } from "../../common/options";
import type { PrivateEndpointArgs } from "../../common/private-endpoint";
import type { BastionReference } from "../network/bastion";
import type { VaultReference } from "../vault-secret";

/** A CycleCloud server, which runs schedulers on VMs. */
export interface CycleCloudSettings {
  /** The release of CycleCloud 8. Raising it upgrades the server in place. The bootstrap is written for releases before 8.11. Default: `8.10.1`. */
  version?: string;
  /** The server's size. Changing it restarts the server. Default: `Standard_D4ds_v5`. */
  vmSize?: string;
  /** Public addresses or ranges that may reach its web interface, over HTTPS. Default: none, which makes it private. */
  allowedIps?: string[];
  /** The SSH key of `ccadmin`, on the server and on the nodes that it starts. Default: a generated one. */
  sshPublicKey?: string;
  /** Raise this to give `ccadmin` a new password. Default: 1. */
  passwordVersion?: number;
}

/** The arguments of `CycleCloudServer`. */
export interface CycleCloudServerArgs extends CycleCloudSettings, AzureScope, ProtectionArgs {
  /** The server's subnet. It needs a way to the internet, and must let `allowedIps` through to port 8443. */
  subnetId: pulumi.Input<string>;
  /** The subnet in which CycleCloud may start nodes. Default: the server's. */
  nodeSubnetId?: pulumi.Input<string>;
  /** Where the password and the keys are kept. The server must be able to reach it. Depend on whatever else writes to it. */
  vault: VaultReference;
  /** The private endpoint of the locker, the Blob account through which CycleCloud hands files to its nodes. */
  lockerEndpoint: PrivateEndpointArgs;
  /** Keep the locker in three zones. Fixed at creation. Default: false. */
  zoneRedundant?: boolean;
  /**
   * The script that mounts shares on the server, as `renderMountScript` returns it. Leave out Lustre shares, because
   * there is often no Lustre client for the server's kernel. Default: none.
   *
   * @writeOnly
   */
  mountScript?: pulumi.Input<string>;
  /** The Bastion host that the commands in `access` go through. Default: none. */
  bastion?: BastionReference;
}
