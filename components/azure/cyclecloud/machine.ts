import * as compute from "@pulumi/azure-native/compute";
import * as network from "@pulumi/azure-native/network";
import * as pulumi from "@pulumi/pulumi";
import { CYCLECLOUD } from "../../catalog/cyclecloud";
import { placeIn } from "../../common/azure-scope";
import { protecting, type Options } from "../../common/options";
import { after } from "../../common/ordering";
import { normalRanges } from "../../util/cidr";
import { createPublicAddress } from "../network/public-address";
import { cycleCloudRules } from "../network/security-rules";
import type { CycleCloudServerArgs } from "./args";
import { WAIT_MINUTES } from "./scripts";

interface FirstBoot {
  readonly identityId: pulumi.Input<string>;
  readonly publicKey: pulumi.Input<string>;
  readonly cloudConfig: pulumi.Output<string>;
}

export interface Machine {
  readonly vm: compute.VirtualMachine;
  readonly privateAddress: pulumi.Output<string>;
  readonly publicAddress?: pulumi.Output<string>;
}

export function createMachine(name: string, args: CycleCloudServerArgs, boot: FirstBoot, options: Options): Machine {
  const { admin, image } = CYCLECLOUD;
  const { id, ...addresses } = createInterface(name, args, options);
  const publicKeys = [{ path: `/home/${admin}/.ssh/authorized_keys`, keyData: boot.publicKey }];
  const vm = new compute.VirtualMachine(
    name,
    {
      ...placeIn(args),
      vmName: machineName(args),
      hardwareProfile: { vmSize: args.vmSize ?? CYCLECLOUD.vmSize },
      identity: { type: compute.ResourceIdentityType.UserAssigned, userAssignedIdentities: [boot.identityId] },
      networkProfile: { networkInterfaces: [{ id, primary: true }] },
      osProfile: {
        computerName: "cyclecloud",
        adminUsername: admin,
        customData: boot.cloudConfig.apply((text) => Buffer.from(text).toString("base64")),
        linuxConfiguration: { disablePasswordAuthentication: true, ssh: { publicKeys } },
      },
      storageProfile: {
        imageReference: image,
        osDisk: {
          createOption: "FromImage",
          deleteOption: "Delete",
          diskSizeGB: 128,
          managedDisk: { storageAccountType: "Premium_LRS" },
        },
      },
      diagnosticsProfile: { bootDiagnostics: { enabled: true } },
    },
    // Azure cannot update these, and a new VM would lose CycleCloud's database. Run commands apply later changes.
    { ...protecting(options, args), ignoreChanges: ["osProfile", "storageProfile"] },
  );
  return { vm, ...addresses };
}

function machineName({ name }: CycleCloudServerArgs): string {
  return `vm-${name}-cyclecloud`;
}

function createInterface(
  name: string,
  args: CycleCloudServerArgs,
  options: Options,
): Omit<Machine, "vm"> & { id: pulumi.Output<string> } {
  const clients = normalRanges(args.allowedIps ?? []);
  const address = clients.length > 0 ? createPublicAddress(name, args, "server", options) : undefined;
  const securityGroup = new network.NetworkSecurityGroup(
    name,
    {
      ...placeIn(args),
      networkSecurityGroupName: `nsg-${args.name}-cyclecloud`,
      securityRules: cycleCloudRules(clients),
    },
    options,
  );
  const { id, ipConfigurations } = new network.NetworkInterface(
    name,
    {
      ...placeIn(args),
      networkInterfaceName: `nic-${args.name}-cyclecloud`,
      networkSecurityGroup: { id: securityGroup.id },
      ipConfigurations: [
        { name: "main", subnet: { id: args.subnetId }, publicIPAddress: address && { id: address.id } },
      ],
    },
    options,
  );
  return {
    id,
    privateAddress: ipConfigurations.apply((all) => all?.[0]?.privateIPAddress ?? ""),
    publicAddress: address && pulumi.interpolate`${address.ipAddress}`,
  };
}

interface Command extends Pick<compute.VirtualMachineRunCommandByVirtualMachineArgs, "runCommandName" | "parameters"> {
  readonly script: pulumi.Input<string>;
}

/** Runs a script as root while Pulumi waits, and again whenever it changes. It needs no network path to the VM. */
export function runOn(
  name: string,
  args: CycleCloudServerArgs,
  { vm }: Machine,
  { script, ...command }: Command,
  options: Options,
): pulumi.Resource {
  // Each timeout is longer than the one inside it, so that the user sees the script's own error.
  const timeout = `${WAIT_MINUTES + 10}m`;
  return new compute.VirtualMachineRunCommandByVirtualMachine(
    name,
    {
      ...placeIn(args),
      ...command,
      // The VM's own output is unknown in the preview of an update, which would show this as replaced.
      vmName: after(machineName(args), vm),
      source: { script },
      asyncExecution: false,
      treatFailureAsDeploymentFailure: true,
      timeoutInSeconds: (WAIT_MINUTES + 5) * 60,
    },
    // Deleting a run command needs a running VM.
    { ...options, deletedWith: vm, customTimeouts: { create: timeout, update: timeout } },
  );
}
