import * as pulumi from "@pulumi/pulumi";
import { OPERATORS } from "../../catalog/operators";
import { checkArgs } from "../../common/check-args";
import { installChart, validateChart, type ChartArgs } from "../../common/helm";
import { childOptions } from "../../common/options";
import { mergeDeep } from "../../util/collections";

/** The arguments of `Soperator`. */
export interface SoperatorArgs extends ChartArgs {
  /**
   * Tell Soperator that the Prometheus operator's CRDs are installed, so that a Slurm cluster can run its exporter.
   * Default: false.
   */
  prometheus?: boolean;
}

const VALUES = {
  controllerManager: {
    // The chart's limit of 128Mi is too little for a real cluster.
    manager: { resources: { requests: { cpu: "500m", memory: "1Gi" }, limits: { memory: "1Gi" } } },
  },
  // This is on by default, and then the installation fails without the Prometheus CRDs.
  serviceMonitor: { enabled: false },
  certManager: { enabled: true },
  kruise: { installOperator: false },
};

const WITH_PROMETHEUS = { controllerManager: { manager: { env: { isPrometheusCrdInstalled: "true" } } } };

/**
 * Soperator, which runs Slurm on Kubernetes, and its CRDs. Install it once per Kubernetes cluster, with a `CertManager`
 * and a `Kruise` in `dependsOn`.
 */
export class Soperator extends pulumi.ComponentResource {
  constructor(name: string, args: SoperatorArgs, opts?: pulumi.ComponentResourceOptions) {
    args = checkArgs("Soperator", name, args, validateChart);
    super("azure-slurm:index:Soperator", name, {}, opts);

    const values = args.prometheus ? mergeDeep(VALUES, WITH_PROMETHEUS) : VALUES;
    // This chart includes the CRDs, and Helm never deletes them. The separate CRD chart is too large to install.
    installChart(name, { operator: OPERATORS.soperator, args, values }, childOptions(this, opts));
    this.registerOutputs();
  }
}
