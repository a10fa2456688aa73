import * as authorization from "@pulumi/azure-native/authorization";
import * as containerservice from "@pulumi/azure-native/containerservice";
import * as pulumi from "@pulumi/pulumi";
import { resourceId } from "../../catalog/azure-ids";
import { checkArgs } from "../../common/check-args";
import type { NodePlacement } from "../../common/kubernetes";
import { childOptions } from "../../common/options";
import { after, oneAtATime } from "../../common/ordering";
import type { AksPoolsArgs } from "./args";
import { validateAksPools } from "./checks";
import { fetchKubeconfig } from "./kubeconfig";
import { createUserPools } from "./pools";
import { completeKubernetesSettings } from "./settings";

/**
 * A service pool and worker pools in an existing AKS cluster, which must have workload identity enabled. Nothing else
 * in the cluster is changed.
 */
export class AksPools extends pulumi.ComponentResource {
  /** The cluster's name in Azure. */
  readonly clusterName: pulumi.Output<string>;
  /** The name of the cluster's resource group. */
  readonly resourceGroupName: pulumi.Output<string>;
  /** The cluster's resource id. */
  readonly clusterId: pulumi.Output<string>;
  /** A kubeconfig that authenticates through `kubelogin`. It resolves once the service pool can run pods. */
  readonly kubeconfig: pulumi.Output<string>;
  /** The API server's URL. */
  readonly apiServerUrl: pulumi.Output<string>;
  /** The URL of the OIDC issuer that signs the cluster's ServiceAccount tokens. */
  readonly oidcIssuerUrl: pulumi.Output<string>;
  /** The node selector and taints of the service pool. Pass it to another component as `placement`. */
  readonly servicePlacement: NodePlacement;
  /**
   * The node selector and taints of each pool in `workerPools`, by pool name. Pass one as the `placement` of a node
   * set.
   */
  readonly workerPlacements: Record<string, NodePlacement>;

  constructor(name: string, args: AksPoolsArgs, opts?: pulumi.ComponentResourceOptions) {
    args = checkArgs("AksPools", name, args, validateAksPools);
    super("azure-slurm:index:AksPools", name, {}, opts);
    const settings = completeKubernetesSettings(args);
    const { tenantId } = authorization.getClientConfigOutput({ parent: this });

    const id = pulumi.output(args.clusterId).apply((text) => resourceId(text, "an AKS cluster"));
    const inCluster = { resourceGroupName: id.resourceGroupName, resourceName: id.name };
    const cluster = containerservice.getManagedClusterOutput(inCluster, { parent: this });
    // The name resolves after the issuer, so a cluster without workload identity fails before it gets a pool.
    const issuerUrl = cluster.apply(issuerOf);
    const inCheckedCluster = { ...inCluster, resourceName: issuerUrl.apply(() => id.name) };
    // AKS rejects concurrent writes to a cluster, and to the subnet that its pools share.
    const inTurn = oneAtATime(childOptions(this, opts));
    const pools = createUserPools(name, { ...args, ...settings }, inCheckedCluster, inTurn);
    const kubeconfig = fetchKubeconfig(
      inCluster,
      { mode: settings.loginMode, tenantId, location: args.location },
      this,
    );

    this.clusterName = id.name;
    this.resourceGroupName = id.resourceGroupName;
    this.clusterId = pulumi.output(args.clusterId);
    this.kubeconfig = pulumi.secret(after(kubeconfig, pools.servicePool));
    this.apiServerUrl = cluster.apply(({ privateFQDN, fqdn }) => `https://${privateFQDN || fqdn}`);
    this.oidcIssuerUrl = issuerUrl;
    this.servicePlacement = pools.servicePlacement;
    this.workerPlacements = pools.workerPlacements;
    this.registerOutputs();
  }
}

function issuerOf({ name, oidcIssuerProfile, securityProfile }: containerservice.GetManagedClusterResult): string {
  if (oidcIssuerProfile?.issuerURL && securityProfile?.workloadIdentity?.enabled) return oidcIssuerProfile.issuerURL;
  throw new pulumi.RunError(
    `The cluster "${name}" does not have workload identity enabled, which backups and snapshots authenticate with. ` +
      "Run `az aks update --enable-oidc-issuer --enable-workload-identity` on it.",
  );
}
