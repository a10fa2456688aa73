import * as pulumi from "@pulumi/pulumi";
import { CHARTS } from "../../catalog/versions";
import { chartErrors, createOperatorNamespace, createRelease, type ChartArgs } from "../../common/helm";
import { childOptions } from "../../common/options";
import { mergeDeep } from "../../util/collections";
import { throwIfInvalid } from "../../validation/errors";

/** The arguments of `Soperator`. */
export interface SoperatorArgs extends ChartArgs {
  /** The Prometheus operator's definitions are installed, so clusters may have an exporter. Default: false. */
  prometheus?: boolean;
}

const WITH_PROMETHEUS = { controllerManager: { manager: { env: { isPrometheusCrdInstalled: "true" } } } };

const VALUES = {
  controllerManager: {
    // The chart's limit of 128Mi is too little for a real cluster.
    manager: { resources: { requests: { cpu: "500m", memory: "1Gi" }, limits: { memory: "1Gi" } } },
  },
  // On by default, and the install fails without Prometheus's definitions.
  serviceMonitor: { enabled: false },
  certManager: { enabled: true },
  kruise: { installOperator: false },
};

/** Soperator and its definitions. Install it once in a Kubernetes cluster, with `dependsOn` cert-manager and Kruise. */
export class Soperator extends pulumi.ComponentResource {
  constructor(name: string, args: SoperatorArgs, opts?: pulumi.ComponentResourceOptions) {
    throwIfInvalid(`Soperator "${name}"`, chartErrors(args));
    super("azure-slurm:index:Soperator", name, {}, opts);

    const options = childOptions(this, opts);
    const chart = CHARTS.soperator;
    const namespace = createOperatorNamespace(name, chart, options);
    const values = mergeDeep(VALUES, args.prometheus ? WITH_PROMETHEUS : {});
    // This chart brings the definitions, and Helm never deletes those. Their own chart is too large to install.
    createRelease(name, { chart, namespace, overrides: args, values }, options);
    this.registerOutputs();
  }
}
