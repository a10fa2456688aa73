import * as pulumi from "@pulumi/pulumi";
import { OPERATORS } from "../../catalog/operators";
import { checkArgs } from "../../common/check-args";
import { installChart, validateChart, type ChartArgs } from "../../common/helm";
import { childOptions } from "../../common/options";
import { PROMETHEUS_CRDS_TYPE } from "./prometheus-crds";

// Pulumi's schema analyzer publishes only classes that extend `ComponentResource` directly, and drops JSDoc tags. An
// alias or a subclass of `PrometheusCrds` would therefore be missing from Python and YAML.

/**
 * Deprecated: use `PrometheusCrds`, which installs the same Prometheus CRDs. Switching to it changes no resource.
 *
 * @deprecated Use `PrometheusCrds`.
 */
export class PrometheusDefinitions extends pulumi.ComponentResource {
  constructor(name: string, args: ChartArgs, opts?: pulumi.ComponentResourceOptions) {
    args = checkArgs("PrometheusDefinitions", name, args, validateChart);
    super(PROMETHEUS_CRDS_TYPE, name, {}, opts);

    installChart(name, { operator: OPERATORS.prometheusCrds, args }, childOptions(this, opts));
    this.registerOutputs();
  }
}
