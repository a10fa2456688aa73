import * as pulumi from "@pulumi/pulumi";
import { OPERATORS } from "../../catalog/operators";
import { GPU_DRIVER_VERSION } from "../../catalog/versions";
import { checkArgs } from "../../common/check-args";
import { installChart, validateChart, type ChartArgs } from "../../common/helm";
import { PRIVILEGED_PODS } from "../../common/kubernetes";
import { childOptions } from "../../common/options";
import { NO_DRIVER_UPGRADES, TOLERATE_ALL_TAINTS } from "./nvidia";

/** The arguments of `GpuOperator`. */
export interface GpuOperatorArgs extends ChartArgs {
  /**
   * Load the `nvidia-peermem` kernel module for GPUDirect RDMA. Every GPU node must then have InfiniBand: on a node
   * with only a Mellanox Ethernet adapter, the GPU driver never starts. Without the module, NCCL uses the kernel's
   * DMA-BUF. Default: false.
   */
  peerMemory?: boolean;
}

/**
 * NVIDIA's GPU Operator, which runs the GPU driver and the device plugin. Install it once per Kubernetes cluster, with
 * a `FeatureDiscovery` in `dependsOn`.
 */
export class GpuOperator extends pulumi.ComponentResource {
  constructor(name: string, args: GpuOperatorArgs, opts?: pulumi.ComponentResourceOptions) {
    args = checkArgs("GpuOperator", name, args, validateChart);
    super("azure-slurm:index:GpuOperator", name, {}, opts);

    const values = {
      nfd: { enabled: false },
      daemonsets: TOLERATE_ALL_TAINTS,
      driver: {
        ...NO_DRIVER_UPGRADES,
        version: GPU_DRIVER_VERSION,
        // Only the open kernel modules support DMA-BUF.
        kernelModuleType: "open",
        rdma: { enabled: args.peerMemory ?? false },
        // Eviction cordons each new node while its drivers build, and the autoscaler deletes a cordoned, empty node.
        manager: { env: [{ name: "ENABLE_GPU_POD_EVICTION", value: "false" }] },
      },
    };
    installChart(
      name,
      { operator: OPERATORS.gpu, args, values, namespaceLabels: PRIVILEGED_PODS },
      childOptions(this, opts),
    );
    this.registerOutputs();
  }
}
