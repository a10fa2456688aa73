import * as pulumi from "@pulumi/pulumi";
import { CHARTS } from "../../catalog/versions";
import { chartErrors, createOperatorNamespace, createRelease, type ChartArgs } from "../../common/helm";
import { childOptions } from "../../common/options";
import { throwIfInvalid } from "../../validation/errors";

/** The Prometheus operator's definitions alone, without which Soperator runs no exporter. */
export class PrometheusDefinitions extends pulumi.ComponentResource {
  constructor(name: string, args: ChartArgs, opts?: pulumi.ComponentResourceOptions) {
    throwIfInvalid(`PrometheusDefinitions "${name}"`, chartErrors(args));
    super("azure-slurm:index:PrometheusDefinitions", name, {}, opts);
    const options = childOptions(this, opts);

    const chart = CHARTS.prometheusCrds;
    createRelease(name, { chart, namespace: createOperatorNamespace(name, chart, options), overrides: args }, options);
    this.registerOutputs();
  }
}
