import * as pulumi from "@pulumi/pulumi";
import { CHARTS, GPU_DRIVER_VERSION } from "../../catalog/versions";
import { chartErrors, createOperatorNamespace, createRelease, type ChartArgs } from "../../common/helm";
import { PRIVILEGED_PODS } from "../../common/kubernetes";
import { childOptions } from "../../common/options";
import { throwIfInvalid } from "../../validation/errors";
import { NEW_NODES_ONLY, ON_EVERY_NODE } from "./nvidia";

/** The arguments of `GpuOperator`. */
export interface GpuOperatorArgs extends ChartArgs {
  /**
   * Load `nvidia-peermem` for GPUDirect RDMA. Every GPU node must then have InfiniBand: one with only an Ethernet card
   * of that maker waits for ever for its driver. Without it, NCCL uses the kernel's DMA-BUF. Default: false.
   */
  peerMemory?: boolean;
}

/** NVIDIA's GPU Operator, with the driver and device plugin. Install it once in a cluster, with `dependsOn` `FeatureDiscovery`. */
export class GpuOperator extends pulumi.ComponentResource {
  constructor(name: string, args: GpuOperatorArgs, opts?: pulumi.ComponentResourceOptions) {
    throwIfInvalid(`GpuOperator "${name}"`, chartErrors(args));
    super("azure-slurm:index:GpuOperator", name, {}, opts);
    const options = childOptions(this, opts);
    const chart = CHARTS.gpuOperator;

    const namespace = createOperatorNamespace(name, chart, options, PRIVILEGED_PODS);
    const values = {
      nfd: { enabled: false },
      daemonsets: ON_EVERY_NODE,
      driver: {
        ...NEW_NODES_ONLY,
        version: GPU_DRIVER_VERSION,
        // Only the open modules have DMA-BUF.
        kernelModuleType: "open",
        rdma: { enabled: args.peerMemory ?? false },
        // Eviction cordons each new node while its drivers build, and the autoscaler deletes a cordoned, empty node.
        manager: { env: [{ name: "ENABLE_GPU_POD_EVICTION", value: "false" }] },
      },
    };
    createRelease(name, { chart, namespace, overrides: args, values }, options);
    this.registerOutputs();
  }
}
