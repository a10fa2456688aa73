import { PriorityClass } from "@pulumi/kubernetes/scheduling/v1";
import * as pulumi from "@pulumi/pulumi";
import type { Options } from "../common/options";
import { after } from "../common/ordering";
import type { SlurmClusterArgs } from "./args";

/**
 * Slurm's daemons share their nodes with the login pods. Under node pressure, the kubelet evicts pods of lower priority
 * first.
 */
export function createPriorityClass(name: string, args: SlurmClusterArgs, options: Options): pulumi.Output<string> {
  const className = pulumi.interpolate`slurm-daemons.${args.namespace}`;
  // Preempting would end users' sessions, or stop a database, to make room.
  const inputs = { metadata: { name: className }, value: 1000, preemptionPolicy: "Never" };
  return after(className, new PriorityClass(name, inputs, options));
}
