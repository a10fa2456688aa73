import * as pulumi from "@pulumi/pulumi";
import { CHARTS } from "../../catalog/versions";
import { chartErrors, createOperatorNamespace, createRelease, type ChartArgs } from "../../common/helm";
import { PRIVILEGED_PODS } from "../../common/kubernetes";
import { childOptions } from "../../common/options";
import { throwIfInvalid } from "../../validation/errors";
import { ON_EVERY_NODE } from "./nvidia";

/** InfiniBand cards and GPUs. Ethernet is left out: most Azure VMs have a card of the same maker, whose driver must stay. */
const PCI = { deviceClassWhitelist: ["0207", "0300", "0302"], deviceLabelFields: ["vendor"] };

const VALUES = {
  priorityClassName: "system-node-critical",
  worker: { ...ON_EVERY_NODE, config: { sources: { pci: PCI } } },
};

/** Node Feature Discovery, by whose labels both of NVIDIA's operators find their nodes. Install it once in a cluster. */
export class FeatureDiscovery extends pulumi.ComponentResource {
  constructor(name: string, args: ChartArgs, opts?: pulumi.ComponentResourceOptions) {
    throwIfInvalid(`FeatureDiscovery "${name}"`, chartErrors(args));
    super("azure-slurm:index:FeatureDiscovery", name, {}, opts);
    const options = childOptions(this, opts);
    const chart = CHARTS.featureDiscovery;

    const namespace = createOperatorNamespace(name, chart, options, PRIVILEGED_PODS);
    createRelease(name, { chart, namespace, overrides: args, values: VALUES }, options);
    this.registerOutputs();
  }
}
