import type * as pulumi from "@pulumi/pulumi";
import type { AzureScope } from "../../common/azure-scope";

/** An existing storage account whose blobs every user of the cluster may read. */
export interface ReadableAccountArgs {
  /** The resource id of the storage account. It may be in another subscription of the tenant. */
  id: pulumi.Input<string>;
  /** The names of the existing Blob containers that users may read, such as `[genomes]`. Set this or `allContainers`. */
  containers?: string[];
  /** Whether users may read every Blob container of the account, including later ones. Default: false. */
  allContainers?: boolean;
}

/** An existing Azure container registry from which every user of the cluster may pull any image. */
export interface ReadableRegistryArgs {
  /** The resource id of the registry. It may be in another subscription of the tenant. */
  id: pulumi.Input<string>;
  /**
   * The registry's host name, which `az acr show --query loginServer` prints. Set it if the name includes a hash, as in
   * `team-a1b2c3d4.azurecr.io`. Default: the registry's name followed by `.azurecr.io`, or by its sovereign cloud's
   * suffix.
   */
  loginServer?: string;
  /**
   * Whether the registry's permissions mode is "RBAC Registry + ABAC Repository Permissions". Such a registry ignores
   * the AcrPull role, so the identity gets Container Registry Repository Reader instead. Default: false.
   */
  abac?: boolean;
}

/** What the jobs' identity may read. Everyone who can sign in to a login node or run a job shares this access. */
export interface JobIdentitySettings {
  /** The storage accounts that users may read blobs from, each under a name that you choose. Default: none. */
  storageAccounts?: Record<string, ReadableAccountArgs>;
  /** The container registries that users may pull images from, each under a name that you choose. Default: none. */
  registries?: Record<string, ReadableRegistryArgs>;
}

/** The arguments of `JobIdentity`. */
export interface JobIdentityArgs extends JobIdentitySettings, AzureScope {
  /**
   * The name of the Slurm cluster. Soperator derives the name of the workers' ServiceAccount from it. Default: `name`.
   */
  clusterName?: string;
  /** The Kubernetes namespace of the Slurm cluster. */
  namespace: pulumi.Input<string>;
  /** The OIDC issuer URL of the Kubernetes cluster, whose tokens the identity trusts. */
  oidcIssuerUrl: pulumi.Input<string>;
}
