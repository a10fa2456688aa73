import type { Secret } from "@pulumi/azure-native/keyvault";
import * as pulumi from "@pulumi/pulumi";
import { CYCLECLOUD } from "../../catalog/cyclecloud";
import { bastionCommand } from "../network/bastion";
import type { CycleCloudServerArgs } from "./args";
import type { Credentials } from "./credentials";
import type { Machine } from "./machine";

/** The URL and commands for connecting to a CycleCloud server. */
export interface CycleCloudAccess {
  /** The admin user name, for the web interface and for SSH. */
  username: string;
  /** The URL of the web interface. If there is a `tunnelCommand`, run that first. */
  url: string;
  /** A command that prints the admin's password. Run it in the virtual network or a peered one. */
  passwordCommand: string;
  /**
   * A command that saves the generated SSH key where `shellCommand` expects it. Run it in the virtual network or a
   * peered one.
   */
  keyCommand?: string;
  /** A command that forwards the web interface to localhost through Azure Bastion. */
  tunnelCommand?: string;
  /**
   * A command that opens a shell on the server through Azure Bastion. Without Bastion, run it in the virtual network or
   * a peered one.
   */
  shellCommand: string;
}

const { admin, httpsPort } = CYCLECLOUD;

export function accessTo(
  { name, vault, bastion }: CycleCloudServerArgs,
  { vm, privateAddress, publicAddress }: Machine,
  { secrets }: Credentials,
): pulumi.Output<CycleCloudAccess> {
  const secretCommand = ({ name: secretName }: Secret): pulumi.Output<string> =>
    command(
      "az keyvault secret show --vault-name",
      vault.vaultName,
      "--name",
      secretName,
      "--query value --output tsv",
    );
  const keyFile = `~/.ssh/cyclecloud-${name}`;
  const tunnel = publicAddress ? undefined : bastion;
  const target = command("--target-resource-id", vm.id);
  return pulumi.output({
    username: admin,
    url: pulumi.interpolate`https://${publicAddress ?? (tunnel ? "localhost" : privateAddress)}:${httpsPort}`,
    passwordCommand: secretCommand(secrets.password),
    keyCommand:
      secrets.privateKey && pulumi.interpolate`(umask 077; ${secretCommand(secrets.privateKey)} > ${keyFile})`,
    tunnelCommand:
      tunnel && command(bastionCommand("tunnel", tunnel), target, `--resource-port ${httpsPort} --port ${httpsPort}`),
    shellCommand: bastion
      ? command(bastionCommand("ssh", bastion), target, `--auth-type ssh-key --username ${admin} --ssh-key ${keyFile}`)
      : pulumi.interpolate`ssh -i ${keyFile} ${admin}@${privateAddress}`,
  });
}

function command(...parts: pulumi.Input<string>[]): pulumi.Output<string> {
  return pulumi.all(parts).apply((known) => known.join(" "));
}
