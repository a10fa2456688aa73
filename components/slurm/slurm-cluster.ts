import * as pulumi from "@pulumi/pulumi";
import { sizeOf } from "../catalog/hardware";
import { SOPERATOR } from "../catalog/soperator";
import { checkArgs } from "../common/check-args";
import { createCustomResource } from "../common/kubernetes";
import { childOptions, dependingOn, protecting, type Options } from "../common/options";
import { after } from "../common/ordering";
import { sortedEntries } from "../util/collections";
import { awaitController, proveCluster } from "./acceptance";
import { createAdminJobs } from "./admin-job";
import type { SlurmClusterArgs } from "./args";
import { validateSlurmClusterArgs } from "./checks";
import { createClusterFiles, nodeSetTable } from "./cluster-files";
import { clusterManifest } from "./cluster-manifest";
import { restrictEgress } from "./egress-policy";
import { fillJail } from "./fill-jail";
import { nameLoginNodes } from "./login";
import { nodeSetManifest } from "./node-set-manifest";
import { createPriorityClass } from "./priority-class";
import { exposeLogin } from "./public-login";
import { createServiceAccounts } from "./rbac";
import type { SssdReferences } from "./resource-types";
import { createScratch } from "./scratch";
import { guardUpgrades } from "./upgrades";
import { applyPeople } from "./users/apply";
import { storeSssdSettings } from "./users/sssd";
import { createWorkerProcesses } from "./worker-processes";

/** A Slurm cluster and its node sets, on a Kubernetes cluster where Soperator runs. Give it `dependsOn` that. */
export class SlurmCluster extends pulumi.ComponentResource {
  /** The address of Slurm's REST API, inside the Kubernetes cluster. */
  readonly restUrl: pulumi.Output<string>;
  /** Opens a root shell in the jail on a login node. It needs only `kubectl`. */
  readonly loginShellCommand: pulumi.Output<string>;
  /** The public address of login, with `login.allowedIps`. The nodes' subnet must let their SSH through. */
  readonly publicLoginAddress?: pulumi.Output<string>;

  constructor(name: string, args: SlurmClusterArgs, opts?: pulumi.ComponentResourceOptions) {
    args = checkArgs("SlurmCluster", name, args, validateSlurmClusterArgs);
    super("azure-slurm:index:SlurmCluster", name, {}, opts);
    const options = childOptions(this, opts);

    const sssd = storeSssdSettings(name, args, options);
    const files = createClusterFiles(name, args, options);
    const { cluster, nodeSets } = createSoperatorResources(name, args, sssd, files, options);
    const declared = dependingOn(options, cluster, ...nodeSets);
    // After the sets, so that a guard which was lifted to give up an upgrade comes back only after that.
    guardUpgrades(name, args, declared);

    const running = dependingOn(options, awaitController(name, args, declared));
    const keepNodes = { name: "keep-nodes", command: ["keep-nodes.sh"], input: nodeSetTable(args) };
    const setUp = [
      createAdminJobs(name, keepNodes, args, running),
      applyPeople(name, args, running),
      ...nameLoginNodes(name, args, options),
    ];
    const acceptance = proveCluster(name, args, sssd, dependingOn(options, ...setUp));

    this.publicLoginAddress = exposeLogin(name, args, dependingOn(options, cluster));
    const namespace = after(args.namespace, acceptance);
    this.restUrl = pulumi.interpolate`http://${args.name}-rest-svc.${namespace}.svc:${SOPERATOR.ports.rest}`;
    this.loginShellCommand = pulumi.interpolate`kubectl exec -it --namespace ${namespace} login-0 --container sshd -- chroot ${SOPERATOR.jailFolder} su --login root`;
    this.registerOutputs();
  }
}

function createSoperatorResources(
  name: string,
  args: SlurmClusterArgs,
  sssd: SssdReferences | undefined,
  files: pulumi.Resource,
  options: Options,
): { cluster: pulumi.Resource; nodeSets: pulumi.Resource[] } {
  const parts = {
    sssd,
    accounts: createServiceAccounts(name, args, options),
    priorityClass: createPriorityClass(name, args, options),
  };
  const prepared = dependingOn(
    options,
    fillJail(name, args, dependingOn(options, files)),
    createWorkerProcesses(name, args, options),
    ...restrictEgress(name, args, options),
  );
  // The controller cannot start without the node sets, nor they without its secrets, so neither waits for the other.
  const cluster = createCustomResource(name, clusterManifest(args, parts), protecting(prepared, args));
  const nodeSets = sortedEntries(args.nodeSets).map(([key, set]) => {
    if (sizeOf(set).localNvme) createScratch(name, [key, set], args, options);
    return createCustomResource(`${name}-${key}`, nodeSetManifest(key, set, args, sssd), prepared);
  });
  return { cluster, nodeSets };
}
