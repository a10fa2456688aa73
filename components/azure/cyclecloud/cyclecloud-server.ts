import * as authorization from "@pulumi/azure-native/authorization";
import * as resources from "@pulumi/azure-native/resources";
import * as pulumi from "@pulumi/pulumi";
import { CYCLECLOUD } from "../../catalog/cyclecloud";
import { checkArgs } from "../../common/check-args";
import { childOptions, dependingOn, protecting, type Options } from "../../common/options";
import { after } from "../../common/ordering";
import { accessTo, type CycleCloudAccess } from "./access";
import type { CycleCloudServerArgs } from "./args";
import { validateCycleCloudServer } from "./checks";
import { createCredentials } from "./credentials";
import { createServerIdentity } from "./identity";
import { createLocker } from "./locker";
import { createMachine, runOn } from "./machine";
import { awaitScript, bootstrapScript, cloudConfig } from "./scripts";

/** An Azure CycleCloud server that is ready to start clusters when the update finishes. It does not need Kubernetes. */
export class CycleCloudServer extends pulumi.ComponentResource {
  /** The resource id of the server's VM. */
  readonly vmId: pulumi.Output<string>;
  /** The name of the resource group in which CycleCloud starts its nodes. */
  readonly clusterGroupName: pulumi.Output<string>;
  /** The resource id of the locker, the storage account through which CycleCloud distributes files to its nodes. */
  readonly lockerAccountId: pulumi.Output<string>;
  /** The URL and commands for connecting to the server. */
  readonly access: pulumi.Output<CycleCloudAccess>;
  /** The admin's password, as a secret, for users who cannot reach the vault. */
  readonly password: pulumi.Output<string>;
  /** The admin's generated SSH private key, as a secret. It is absent if `sshPublicKey` is set. */
  readonly privateKey?: pulumi.Output<string>;

  constructor(name: string, args: CycleCloudServerArgs, opts?: pulumi.ComponentResourceOptions) {
    args = checkArgs("CycleCloudServer", name, args, validateCycleCloudServer);
    super("azure-slurm:index:CycleCloudServer", name, {}, opts);
    const options = childOptions(this, opts);
    const { subscriptionId } = authorization.getClientConfigOutput({ parent: this });
    const { version = CYCLECLOUD.version, mountScript } = args;

    const credentials = createCredentials(name, args, options);
    const { secrets, publicKey, passwordVersion } = credentials;
    const locker = createLocker(`${name}-locker`, args, subscriptionId, options);
    const group = createClusterGroup(name, args, options);
    const scopes = { subscriptionId, clusterGroupId: group.id, locker, secrets };
    const identity = createServerIdentity(name, args, scopes, options);
    const bootstrap = pulumi
      .output({
        version,
        subscriptionId,
        publicKey,
        passwordVersion,
        location: args.location,
        clientId: identity.clientId,
        clusterGroupName: group.name,
        vaultName: args.vault.vaultName,
        passwordName: secrets.password.name,
        publicKeyName: secrets.publicKey.name,
        lockerAccountName: locker.accountName,
        lockerIdentityId: locker.identityId,
      })
      .apply(bootstrapScript);

    const boot = { identityId: identity.id, publicKey, cloudConfig: bootstrap.apply(cloudConfig) };
    const machine = createMachine(name, args, boot, dependingOn(options, ...identity.grants));
    // Changing one of these restarts CycleCloud. They are parameters so that a plan shows them apart from the script.
    const parameters = [
      { name: "CYCLECLOUD_VERSION", value: version },
      { name: "CYCLECLOUD_HEAP_MIB", value: String(CYCLECLOUD.heapMiB) },
    ];
    const awaitBootstrap = { runCommandName: "bootstrap", script: bootstrap.apply(awaitScript), parameters };
    const ready = runOn(`${name}-bootstrap`, args, machine, awaitBootstrap, options);
    const mounted =
      mountScript === undefined
        ? ready
        : runOn(
            `${name}-mounts`,
            args,
            machine,
            { runCommandName: "mounts", script: mountScript },
            dependingOn(options, ready),
          );

    this.vmId = machine.vm.id;
    this.clusterGroupName = group.name;
    this.lockerAccountId = locker.accountId;
    this.access = after(accessTo(args, machine, credentials), mounted);
    this.password = credentials.password;
    this.privateKey = credentials.privateKey;
    this.registerOutputs();
  }
}

function createClusterGroup(name: string, args: CycleCloudServerArgs, options: Options): resources.ResourceGroup {
  const { location, tags, subnetId, nodeSubnetId = subnetId } = args;
  const resourceGroupName = pulumi.interpolate`${args.resourceGroupName}-${args.name}-cyclecloud`;
  // The group's nodes use addresses in the subnet, so a destroy must delete the group before the subnet.
  const subnet = pulumi.output(nodeSubnetId).apply((): pulumi.Resource[] => []);
  return new resources.ResourceGroup(
    name,
    { resourceGroupName, location, tags },
    pulumi.mergeOptions(protecting(options, args), { dependsOn: subnet }),
  );
}
