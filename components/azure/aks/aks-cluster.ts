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
import { createClusterIdentity, grantAdmins, grantPull, type ClusterIdentity } from "./identity";
import { manageInlinePool } from "./inline-pool";
import { collectInsights, insightsAddon } from "./insights";
import { fetchKubeconfig } from "./kubeconfig";
import { createUserPools, systemProfile } from "./pools";
import { creatableVersion } from "./retired-version";
import { completeKubernetesSettings, hasPrivateApiServer, type CompleteKubernetesSettings } from "./settings";

/** An AKS cluster with Entra sign-in, a Cilium overlay, and no upgrade that drains nodes by itself. */
export class AksCluster extends pulumi.ComponentResource {
  /** The cluster's name in Azure. */
  readonly clusterName: pulumi.Output<string>;
  /** Its resource group. */
  readonly resourceGroupName: pulumi.Output<string>;
  /** The cluster's id. Give it to a Kubernetes provider as `clusterIdentifier`. */
  readonly clusterId: pulumi.Output<string>;
  /** A kubeconfig that signs in through `kubelogin`, available once the service pool can run pods. */
  readonly kubeconfig: pulumi.Output<string>;
  /** The API server's address. */
  readonly apiServerUrl: pulumi.Output<string>;
  /** The OpenID issuer that vouches for its ServiceAccounts. */
  readonly oidcIssuerUrl: pulumi.Output<string>;
  /** How to run a pod on the service pool. */
  readonly servicePlacement: NodePlacement;
  /** How to run a pod on each of `workerPools`. */
  readonly workerPlacements: Record<string, NodePlacement>;

  constructor(name: string, args: AksClusterArgs, opts?: pulumi.ComponentResourceOptions) {
    args = checkArgs("AksCluster", name, args, validateAksClusterArgs);
    super("azure-slurm:index:AksCluster", name, {}, opts);
    const options = childOptions(this, opts);
    const settings = completeKubernetesSettings(args);
    const { tenantId, subscriptionId } = authorization.getClientConfigOutput({ parent: this });

    const identity = createClusterIdentity(name, args, subscriptionId, options);
    const admins = resolvePrincipals(`AksCluster "${name}"`, ["admins"], args.admins);
    const admit = (scope: pulumi.Input<string>): Role[] =>
      grantAdmins(name, admins, { scope, subscriptionId }, options);
    // Granted on the resource group, the admins' roles propagate while the cluster is being created.
    const groupId = pulumi.interpolate`/subscriptions/${subscriptionId}/resourceGroups/${args.resourceGroupName}`;
    const groupGrants = args.sharesResourceGroup ? [] : admit(groupId);
    const cluster = createCluster(name, args, settings, identity, dependingOn(options, ...groupGrants));
    // A new workspace refuses a collection rule until it has its tables, which takes less time than the cluster.
    collectInsights(name, args, cluster.id, dependingOn(options, cluster));
    const clusterGrants = args.sharesResourceGroup ? admit(cluster.id) : [];
    const pullGrants = grantPull(name, args, { cluster, subscriptionId }, options);

    // AKS refuses concurrent writes to a cluster, and to the subnet that its pools share.
    const inTurn = oneAtATime(dependingOn(options, ...clusterGrants, ...pullGrants));
    const inCluster = { resourceGroupName: args.resourceGroupName, resourceName: after(clusterName(args), cluster) };
    const complete = { ...args, ...settings };
    const { reservationGrants } = identity;
    const pools = createUserPools(name, complete, { ...inCluster, reservationGrants }, inTurn);
    manageInlinePool(`${name}-${SYSTEM_POOL}`, systemProfile(complete), inCluster, inTurn);

    // Whoever runs Pulumi was among the first admins, so one who is added later delays nothing.
    const admitted = anyPropagated([...groupGrants, ...clusterGrants], PROPAGATION_SECONDS.kubernetesApi);
    // The id is unknown until the cluster exists, which keeps a first preview from asking Azure.
    const onceCreated = { ...inCluster, resourceName: cluster.id.apply(() => clusterName(args)) };
    const kubeconfig = fetchKubeconfig(
      onceCreated,
      { mode: settings.loginMode, tenantId, location: args.location },
      this,
    );

    this.clusterName = inCluster.resourceName;
    this.resourceGroupName = pulumi.output(args.resourceGroupName);
    this.clusterId = cluster.id;
    this.kubeconfig = pulumi.secret(admitted.apply(() => after(kubeconfig, pools.servicePool)));
    this.apiServerUrl = pulumi.interpolate`https://${hasPrivateApiServer(args) ? cluster.privateFQDN : cluster.fqdn}`;
    this.oidcIssuerUrl = cluster.oidcIssuerProfile.apply((profile) => profile?.issuerURL ?? "");
    this.servicePlacement = pools.servicePlacement;
    this.workerPlacements = pools.workerPlacements;
    this.registerOutputs();
  }
}

function clusterName({ name }: AksClusterArgs): string {
  return `aks-${name}`;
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
      // AKS does not update this list, and a refresh pulls the other pools into it.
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
    // AKS's own name for this group adds the cluster and the region, and can pass the limit of 80 characters.
    nodeResourceGroup: pulumi.interpolate`${args.resourceGroupName}-${clusterName(args)}`,
    sku: { name: "Base", tier: args.standardTier === false ? "Free" : "Standard" },
    identity: { type: containerservice.ResourceIdentityType.UserAssigned, userAssignedIdentities: [identityId] },
    enableRBAC: true,
    aadProfile: { managed: true, enableAzureRBAC: true },
    disableLocalAccounts: true,
    apiServerAccessProfile: { ...access, disableRunCommand: true },
    addonProfiles: { omsagent: insightsAddon(args) },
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
    // By default AKS reimages every node about weekly, which ends its jobs. The two spellings are Azure's.
    autoUpgradeProfile: { upgradeChannel: "none", nodeOSUpgradeChannel: "None" },
    // Slurm has waited out the idle time before a VM is empty, and GPU VMs are slow to come.
    autoScalerProfile: {
      scaleDownUnneededTime: "3m",
      scaleDownDelayAfterAdd: "3m",
      maxNodeProvisionTime: "30m",
      // A node counts as unready while it builds its drivers, for which Slurm allows an hour.
      scaleDownUnreadyTime: "60m",
    },
    // While no pool in this list names a version, a new one upgrades the control plane alone.
    agentPoolProfiles: [{ ...systemProfile({ ...args, ...settings }), orchestratorVersion: undefined }],
  };
}
