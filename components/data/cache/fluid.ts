import * as pulumi from "@pulumi/pulumi";
import { OPERATORS } from "../../catalog/operators";
import { checkArgs } from "../../common/check-args";
import { chartErrors, installChart, type ChartArgs } from "../../common/helm";
import { PRIVILEGED_PODS } from "../../common/kubernetes";
import { childOptions } from "../../common/options";
import { validation, type Validation } from "../../validation/validation";
import { mountRootErrors } from "./checks";

/** The arguments of `Fluid`. */
export interface FluidArgs extends ChartArgs {
  /**
   * The directory on each node under which the caches are mounted. Every `DatasetCache` must have the same `mountRoot`.
   * Default: `/runtime-mnt`.
   */
  mountRoot?: string;
}

export const DEFAULT_MOUNT_ROOT = "/runtime-mnt";

/** By default Fluid's controllers tolerate every taint, so they land on worker nodes and block their scale-down. */
const NO_TOLERATIONS = { tolerations: [] };

/** Fluid, which runs dataset caches. Install it once per Kubernetes cluster. */
export class Fluid extends pulumi.ComponentResource {
  constructor(name: string, args: FluidArgs, opts?: pulumi.ComponentResourceOptions) {
    args = checkArgs("Fluid", name, args, validateFluid);
    super("azure-slurm:index:Fluid", name, {}, opts);

    const values = {
      dataset: NO_TOLERATIONS,
      webhook: NO_TOLERATIONS,
      fluidapp: NO_TOLERATIONS,
      crdUpgrade: NO_TOLERATIONS,
      // The controller writes the mount root into each cache's volume and FUSE pod, and sidecars read it from there.
      runtime: { mountRoot: args.mountRoot ?? DEFAULT_MOUNT_ROOT, alluxio: { enabled: true, ...NO_TOLERATIONS } },
      // With node authorization, the CSI plugin authenticates with the kubelet's files, which AKS lays out differently.
      csi: { useNodeAuthorization: false, featureGates: "FuseRecovery=true" },
    };
    installChart(
      name,
      { operator: OPERATORS.fluid, args, values, namespaceLabels: PRIVILEGED_PODS },
      childOptions(this, opts),
    );
    this.registerOutputs();
  }
}

export function validateFluid(args: FluidArgs): Validation {
  return validation([...chartErrors(args), ...mountRootErrors(args.mountRoot)]);
}
