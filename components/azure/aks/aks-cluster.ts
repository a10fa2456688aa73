import * as authorization from "@pulumi/azure-native/authorization";
import * as containerservice from "@pulumi/azure-native/containerservice";
import * as pulumi from "@pulumi/pulumi";
import { SYSTEM_POOL } from "../../catalog/aks";
import { placeIn } from "../../common/azure-scope";
import { checkArgs } from "../../common/check-args";
import type { NodePlacement } from "../../common/kubernetes";
import { childOptions, dependingOn, protecting, type Options } from "../../common/options";
import { after, oneAtATime } from "../../common/ordering";
import { resolvePrincipals } from "../../common/principals";
import { allPropagated, anyPropagated, PROPAGATION_SECONDS, type Role } from "../../common/propagation";
import { addressAt, cidr, normalRanges } from "../../util/cidr";
import { Egress, type AksClusterArgs } from "./args";
import { validateAksClusterArgs } from "./checks";
import { createClusterIdentity, grantAcrPull, grantAdmins, type ClusterIdentity } from "./identity";
import { manageInlinePool } from "./inline-pool";
import { collectInsights, insightsAddon } from "./insights";
import { fetchKubeconfig } from "./kubeconfig";
import { createUserPools, systemProfile } from "./pools";
import { creatableVersion } from "./retired-version";
import { completeKubernetesSettings, hasPrivateApiServer, type CompleteKubernetesSettings } from "./settings";

/** An AKS cluster with Entra authentication, a Cilium overlay network, and no automatic upgrades that drain nodes. */
export class AksCluster extends pulumi.ComponentResource {
  /** The cluster's name in Azure. */
  readonly clusterName: pulumi.Output<string>;
  /** The name of the cluster's resource group. */
  readonly resourceGroupName: pulumi.Output<string>;
  /** The cluster's resource id. Pass it to a Kubernetes provider as `clusterIdentifier`. */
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

  constructor(name: string, args: AksClusterArgs, opts?: pulumi.ComponentResourceOptions) {
    args = checkArgs("AksCluster", name, args, validateAksClusterArgs);
    super("azure-slurm:index:AksCluster", name, {}, opts);
    const options = childOptions(this, opts);
    const settings = completeKubernetesSettings(args);
    const { tenantId, subscriptionId } = authorization.getClientConfigOutput({ parent: this });

    const identity = createClusterIdentity(name, args, subscriptionId, options);
    const admins = resolvePrincipals(`AksCluster "${name}"`, ["admins"], args.admins);
    const grantAdminsOn = (scope: pulumi.Input<string>): Role[] =>
      grantAdmins(name, admins, { scope, subscriptionId }, options);
    // When assigned on the resource group, the admins' roles propagate while the cluster is being created.
    const groupId = pulumi.interpolate`/subscriptions/${subscriptionId}/resourceGroups/${args.resourceGroupName}`;
    const groupGrants = args.sharesResourceGroup ? [] : grantAdminsOn(groupId);
    const cluster = createCluster(name, args, settings, identity, dependingOn(options, ...groupGrants));
    // A new workspace rejects a data collection rule until its tables exist. Creating the cluster takes longer.
    collectInsights(name, args, cluster.id, dependingOn(options, cluster));
    const clusterGrants = args.sharesResourceGroup ? grantAdminsOn(cluster.id) : [];
    const pullGrants = grantAcrPull(name, args, { cluster, subscriptionId }, options);

    // AKS rejects concurrent writes to a cluster, and to the subnet that its pools share.
    const inTurn = oneAtATime(dependingOn(options, ...clusterGrants, ...pullGrants));
    const inCluster = { resourceGroupName: args.resourceGroupName, resourceName: after(clusterName(args), cluster) };
    const complete = { ...args, ...settings };
    const { reservationGrants } = identity;
    const pools = createUserPools(name, complete, { ...inCluster, reservationGrants }, inTurn);
    manageInlinePool(`${name}-${SYSTEM_POOL}`, systemProfile(complete), inCluster, inTurn);

    // The identity that runs Pulumi was among the first admins, so adding another admin later causes no wait.
    const adminRolesPropagated = anyPropagated([...groupGrants, ...clusterGrants], PROPAGATION_SECONDS.kubernetesApi);
    // The id is unknown until the cluster exists, which keeps a first preview from calling Azure.
    const onceCreated = { ...inCluster, resourceName: cluster.id.apply(() => clusterName(args)) };
    const kubeconfig = fetchKubeconfig(
      onceCreated,
      { mode: settings.loginMode, tenantId, location: args.location },
      this,
    );

    this.clusterName = inCluster.resourceName;
    this.resourceGroupName = pulumi.output(args.resourceGroupName);
    this.clusterId = cluster.id;
    this.kubeconfig = pulumi.secret(adminRolesPropagated.apply(() => after(kubeconfig, pools.servicePool)));
    this.apiServerUrl = pulumi.interpolate`https://${hasPrivateApiServer(args) ? cluster.privateFQDN : cluster.fqdn}`;
    this.oidcIssuerUrl = cluster.oidcIssuerProfile.apply((profile) => profile?.issuerURL ?? "");
    this.servicePlacement = pools.servicePlacement;
    this.workerPlacements = pools.workerPlacements;
    this.registerOutputs();
  }
}

function clusterName({ name }: Pick<AksClusterArgs, "name">): string {
  return `aks-${name}`;
}

/** AKS's default name for this group adds the cluster and the region, and can exceed the limit of 80 characters. */
export function nodeResourceGroupName(
  resourceGroupName: pulumi.Input<string>,
  cluster: Pick<AksClusterArgs, "name">,
): pulumi.Output<string> {
  return pulumi.interpolate`${resourceGroupName}-${clusterName(cluster)}`;
}

function createCluster(
  name: string,
  args: AksClusterArgs,
  settings: CompleteKubernetesSettings,
  identity: ClusterIdentity,
  options: Options,
): containerservice.ManagedCluster {
  const scope = { resourceGroupName: args.resourceGroupName, resourceName: clusterName(args) };
  const kubernetesVersion = creatableVersion(settings.version, scope, options.parent);
  return new containerservice.ManagedCluster(
    name,
    { ...clusterInputs(args, settings, identity.id), kubernetesVersion },
    pulumi.mergeOptions(protecting(options, args), {
      // AKS checks its identity's roles before it accepts the cluster.
      dependsOn: allPropagated(identity.grants, PROPAGATION_SECONDS.resourceManager),
      // AKS ignores updates to this list, and a refresh adds the other pools to it.
      ignoreChanges: ["agentPoolProfiles"],
    }),
  );
}

function clusterInputs(
  args: AksClusterArgs,
  settings: CompleteKubernetesSettings,
  identityId: pulumi.Input<string>,
): containerservice.ManagedClusterArgs {
  const access = hasPrivateApiServer(args)
    ? {
        enablePrivateCluster: true,
        privateDNSZone: args.privateDnsZoneId ?? "system",
        enablePrivateClusterPublicFQDN: false,
      }
    : { authorizedIPRanges: [...normalRanges(settings.allowedIps), pulumi.interpolate`${args.egressAddress}/32`] };
  return {
    ...placeIn(args),
    resourceName: clusterName(args),
    dnsPrefix: args.name,
    nodeResourceGroup: nodeResourceGroupName(args.resourceGroupName, args),
    sku: { name: "Base", tier: args.standardTier === false ? "Free" : "Standard" },
    identity: { type: containerservice.ResourceIdentityType.UserAssigned, userAssignedIdentities: [identityId] },
    enableRBAC: true,
    aadProfile: { managed: true, enableAzureRBAC: true },
    disableLocalAccounts: true,
    apiServerAccessProfile: { ...access, disableRunCommand: true },
    addonProfiles: { omsagent: insightsAddon(args) },
    azureMonitorProfile:
      args.managedPrometheus === undefined ? undefined : { metrics: { enabled: args.managedPrometheus } },
    oidcIssuerProfile: { enabled: true },
    securityProfile: { workloadIdentity: { enabled: true } },
    networkProfile: {
      networkPlugin: "azure",
      networkPluginMode: "overlay",
      networkDataplane: "cilium",
      networkPolicy: "cilium",
      loadBalancerSku: "standard",
      outboundType: args.egress === Egress.RouteTable ? "userDefinedRouting" : "userAssignedNATGateway",
      podCidr: settings.podCidr,
      serviceCidr: settings.serviceCidr,
      dnsServiceIP: addressAt(cidr(settings.serviceCidr), 10),
    },
    // By default AKS reimages every node about weekly, which ends its jobs. Azure spells the two values differently.
    autoUpgradeProfile: { upgradeChannel: "none", nodeOSUpgradeChannel: "None" },
    // A node only becomes empty after Slurm's own idle timeout, and GPU VMs are slow to provision.
    autoScalerProfile: {
      scaleDownUnneededTime: "3m",
      scaleDownDelayAfterAdd: "3m",
      maxNodeProvisionTime: "30m",
      // A node counts as unready while it builds its drivers, for which Slurm allows an hour.
      scaleDownUnreadyTime: "60m",
    },
    // As long as no pool in this list sets a version, a new `kubernetesVersion` upgrades only the control plane.
    agentPoolProfiles: [{ ...systemProfile({ ...args, ...settings }), orchestratorVersion: undefined }],
  };
}
