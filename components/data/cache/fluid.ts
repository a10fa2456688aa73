import * as pulumi from "@pulumi/pulumi";
import { CHARTS } from "../../catalog/versions";
import { chartErrors, createOperatorNamespace, createRelease, type ChartArgs } from "../../common/helm";
import { PRIVILEGED_PODS } from "../../common/kubernetes";
import { childOptions } from "../../common/options";
import { throwIfInvalid } from "../../validation/errors";
import { mountRootErrors } from "./checks";

/** The arguments of `Fluid`. */
export interface FluidArgs extends ChartArgs {
  /** The folder on each node under which caches are mounted. Give each `DatasetCache` the same. Default: `/runtime-mnt`. */
  mountRoot?: string;
}

export const DEFAULT_MOUNT_ROOT = "/runtime-mnt";

/** By default its controllers tolerate everything, and so land on workers' nodes and keep them up. */
const OFF_THE_WORKERS = { tolerations: [] };

/** Fluid, which runs dataset caches. Install it once in a Kubernetes cluster. */
export class Fluid extends pulumi.ComponentResource {
  constructor(name: string, args: FluidArgs, opts?: pulumi.ComponentResourceOptions) {
    throwIfInvalid(`Fluid "${name}"`, [...chartErrors(args), ...mountRootErrors(args.mountRoot)]);
    super("azure-slurm:index:Fluid", name, {}, opts);
    const options = childOptions(this, opts);
    const chart = CHARTS.fluid;

    const namespace = createOperatorNamespace(name, chart, options, PRIVILEGED_PODS);
    const values = {
      ...{ dataset: OFF_THE_WORKERS, webhook: OFF_THE_WORKERS, fluidapp: OFF_THE_WORKERS, crdUpgrade: OFF_THE_WORKERS },
      // The controller writes the root into each cache's volume and FUSE pod, from where sidecars take it too.
      runtime: { mountRoot: args.mountRoot ?? DEFAULT_MOUNT_ROOT, alluxio: { enabled: true, ...OFF_THE_WORKERS } },
      // Otherwise the plugin signs in with the kubelet's files, which AKS lays out differently.
      csi: { useNodeAuthorization: false, featureGates: "FuseRecovery=true" },
    };
    createRelease(name, { chart, namespace, overrides: args, values }, options);
    this.registerOutputs();
  }
}
