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

/** A CycleCloud server that is ready to start clusters when its deployment returns. It needs no Kubernetes. */
export class CycleCloudServer extends pulumi.ComponentResource {
  /** The VM's id. */
  readonly vmId: pulumi.Output<string>;
  /** The resource group in which CycleCloud starts its nodes. */
  readonly clusterGroupName: pulumi.Output<string>;
  /** The id of the locker's storage account. */
  readonly lockerAccountId: pulumi.Output<string>;
  /** The address and commands with which to get at the server. */
  readonly access: pulumi.Output<CycleCloudAccess>;
  /** The admin's password, as a secret, for those who cannot reach the vault. */
  readonly password: pulumi.Output<string>;
  /** Likewise the admin's SSH key, unless `sshPublicKey` was given. */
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
    const reach = { subscriptionId, clusterGroupId: group.id, locker, secrets };
    const identity = createServerIdentity(name, args, reach, options);
    const bootstrap = pulumi
      .output({
        ...{ version, subscriptionId, publicKey, passwordVersion },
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
    // The settings whose change restarts CycleCloud, so that a plan shows them apart from the script.
    const parameters = [
      { name: "CYCLECLOUD_VERSION", value: version },
      { name: "CYCLECLOUD_HEAP_MIB", value: String(CYCLECLOUD.heapMiB) },
    ];
    const awaiting = { runCommandName: "bootstrap", script: bootstrap.apply(awaitScript), parameters };
    const ready = runOn(`${name}-bootstrap`, args, machine, awaiting, options);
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
  // Its nodes hold addresses in the subnet, so a destroy must take the group first.
  const subnet = pulumi.output(nodeSubnetId).apply((): pulumi.Resource[] => []);
  return new resources.ResourceGroup(
    name,
    { resourceGroupName, location, tags },
    pulumi.mergeOptions(protecting(options, args), { dependsOn: subnet }),
  );
}
