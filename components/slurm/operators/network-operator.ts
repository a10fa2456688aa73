import * as pulumi from "@pulumi/pulumi";
import { NIC_POLICY_NAME } from "../../catalog/nvidia";
import { OPERATORS } from "../../catalog/operators";
import { INFINIBAND_DRIVER } from "../../catalog/versions";
import { checkArgs } from "../../common/check-args";
import { installChart, validateChart, type ChartArgs } from "../../common/helm";
import { createCustomResource, PRIVILEGED_PODS, type Manifest } from "../../common/kubernetes";
import { mirrored } from "../../common/mirror";
import { childOptions, dependingOn } from "../../common/options";
import { NO_DRIVER_UPGRADES, TOLERATE_ALL_TAINTS } from "./nvidia";

const VALUES = { nfd: { enabled: false, deployNodeFeatureRules: false } };

/**
 * NVIDIA's Network Operator, which runs the InfiniBand driver. Install it once per Kubernetes cluster, with a
 * `FeatureDiscovery` in `dependsOn`.
 */
export class NetworkOperator extends pulumi.ComponentResource {
  constructor(name: string, args: ChartArgs, opts?: pulumi.ComponentResourceOptions) {
    args = checkArgs("NetworkOperator", name, args, validateChart);
    super("azure-slurm:index:NetworkOperator", name, {}, opts);
    const options = childOptions(this, opts);

    const release = installChart(
      name,
      { operator: OPERATORS.network, args, values: VALUES, namespaceLabels: PRIVILEGED_PODS },
      options,
    );
    createCustomResource(name, nicClusterPolicy(args), dependingOn(options, release));
    this.registerOutputs();
  }
}

/** The policy has no device plugin, because a worker is privileged and sees all of its node's adapters. */
function nicClusterPolicy(args: ChartArgs): Manifest<object> {
  const driver = { ...INFINIBAND_DRIVER, repository: mirrored(INFINIBAND_DRIVER.repository, args) };
  return {
    apiVersion: "mellanox.com/v1alpha1",
    kind: "NicClusterPolicy",
    metadata: { name: NIC_POLICY_NAME },
    spec: { ...TOLERATE_ALL_TAINTS, ofedDriver: { ...driver, ...NO_DRIVER_UPGRADES } },
  };
}
