import * as pulumi from "@pulumi/pulumi";
import { OPERATORS } from "../../catalog/operators";
import { checkArgs } from "../../common/check-args";
import { installChart, validateChart, type ChartArgs } from "../../common/helm";
import { PRIVILEGED_PODS } from "../../common/kubernetes";
import { childOptions } from "../../common/options";
import { TOLERATE_ALL_TAINTS } from "./nvidia";

/**
 * The PCI classes of InfiniBand adapters and GPUs. Ethernet is left out because most Azure VMs have a Mellanox Ethernet
 * adapter, whose driver must not be replaced.
 */
const PCI = { deviceClassWhitelist: ["0207", "0300", "0302"], deviceLabelFields: ["vendor"] };

const VALUES = {
  priorityClassName: "system-node-critical",
  worker: { ...TOLERATE_ALL_TAINTS, config: { sources: { pci: PCI } } },
};

/**
 * Node Feature Discovery, which labels the nodes that NVIDIA's GPU Operator and Network Operator run on. Install it
 * once per Kubernetes cluster.
 */
export class FeatureDiscovery extends pulumi.ComponentResource {
  constructor(name: string, args: ChartArgs, opts?: pulumi.ComponentResourceOptions) {
    args = checkArgs("FeatureDiscovery", name, args, validateChart);
    super("azure-slurm:index:FeatureDiscovery", name, {}, opts);

    installChart(
      name,
      { operator: OPERATORS.featureDiscovery, args, values: VALUES, namespaceLabels: PRIVILEGED_PODS },
      childOptions(this, opts),
    );
    this.registerOutputs();
  }
}
