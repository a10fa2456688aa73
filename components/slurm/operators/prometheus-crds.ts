import * as pulumi from "@pulumi/pulumi";
import { OPERATORS } from "../../catalog/operators";
import { checkArgs } from "../../common/check-args";
import { installChart, validateChart, type ChartArgs } from "../../common/helm";
import { childOptions } from "../../common/options";

/** The type is part of each URN in existing stacks, so it keeps the name of the deprecated class. */
export const PROMETHEUS_CRDS_TYPE = "azure-slurm:index:PrometheusDefinitions";

/**
 * The Prometheus operator's CRDs, without the operator. Soperator runs no exporter unless they exist. Install them once
 * per Kubernetes cluster.
 */
export class PrometheusCrds extends pulumi.ComponentResource {
  constructor(name: string, args: ChartArgs, opts?: pulumi.ComponentResourceOptions) {
    args = checkArgs("PrometheusCrds", name, args, validateChart);
    super(PROMETHEUS_CRDS_TYPE, name, {}, opts);

    installChart(name, { operator: OPERATORS.prometheusCrds, args }, childOptions(this, opts));
    this.registerOutputs();
  }
}
