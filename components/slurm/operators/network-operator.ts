import * as pulumi from "@pulumi/pulumi";
import { mirrored } from "../../catalog/mirror";
import { NIC_POLICY_NAME } from "../../catalog/soperator";
import { CHARTS, INFINIBAND_DRIVER } from "../../catalog/versions";
import { chartErrors, createOperatorNamespace, createRelease, type ChartArgs } from "../../common/helm";
import { createCustomResource, PRIVILEGED_PODS, type Manifest } from "../../common/kubernetes";
import { childOptions, dependingOn } from "../../common/options";
import { throwIfInvalid } from "../../validation/errors";
import { NEW_NODES_ONLY, ON_EVERY_NODE } from "./nvidia";

const VALUES = { nfd: { enabled: false, deployNodeFeatureRules: false } };

/** It has no device plugin, because a worker is privileged and has all of its node's cards. */
function driverPolicy(args: ChartArgs): Manifest<object> {
  const driver = { ...INFINIBAND_DRIVER, repository: mirrored(INFINIBAND_DRIVER.repository, args) };
  return {
    apiVersion: "mellanox.com/v1alpha1",
    kind: "NicClusterPolicy",
    metadata: { name: NIC_POLICY_NAME },
    spec: { ...ON_EVERY_NODE, ofedDriver: { ...driver, ...NEW_NODES_ONLY } },
  };
}

/** NVIDIA's Network Operator, with the InfiniBand driver. Install it once in a cluster, with `dependsOn` `FeatureDiscovery`. */
export class NetworkOperator extends pulumi.ComponentResource {
  constructor(name: string, args: ChartArgs, opts?: pulumi.ComponentResourceOptions) {
    throwIfInvalid(`NetworkOperator "${name}"`, chartErrors(args));
    super("azure-slurm:index:NetworkOperator", name, {}, opts);
    const options = childOptions(this, opts);
    const chart = CHARTS.networkOperator;

    const namespace = createOperatorNamespace(name, chart, options, PRIVILEGED_PODS);
    const release = createRelease(name, { chart, namespace, overrides: args, values: VALUES }, options);
    createCustomResource(name, driverPolicy(args), dependingOn(options, release));
    this.registerOutputs();
  }
}
