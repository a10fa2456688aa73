import type * as pulumi from "@pulumi/pulumi";

/**
 * A Blob container for backups, and the managed identity that may use it.
 *
 * @comment input
 */
export interface BackupContainer {
  /** The storage account's Blob endpoint, such as `https://account.blob.core.windows.net`. */
  accountUrl: pulumi.Input<string>;
  /** The Blob container's name. */
  containerName: pulumi.Input<string>;
  /** The client id of a managed identity that can read, write and delete the container's blobs. */
  clientId: pulumi.Input<string>;
  /**
   * The name of the ServiceAccount that the managed identity is federated with. The database creates it in its own
   * namespace.
   */
  serviceAccountName: string;
}
