import * as pulumi from "@pulumi/pulumi";
import { OPERATORS } from "../../catalog/operators";
import { checkArgs } from "../../common/check-args";
import { createOperatorNamespace, createRelease, validateChart, type OperatorArgs } from "../../common/helm";
import { childOptions, dependingOn } from "../../common/options";

/** The CRD chart must be the only owner of the CRDs, which Helm upgrades through it. */
const VALUES = { crds: { enabled: false } };

/** mariadb-operator, which runs the accounting database, and its CRDs. Install it once per Kubernetes cluster. */
export class MariaDbOperator extends pulumi.ComponentResource {
  constructor(name: string, args: OperatorArgs, opts?: pulumi.ComponentResourceOptions) {
    args = checkArgs("MariaDbOperator", name, args, validateChart);
    super("azure-slurm:index:MariaDbOperator", name, {}, opts);
    const options = childOptions(this, opts);
    const retained = { ...options, retainOnDelete: args.protectData ?? true };
    const { chart, crdChart } = OPERATORS.mariadb;

    const namespace = createOperatorNamespace(name, OPERATORS.mariadb, retained);
    const crds = createRelease(
      `${name}-crds`,
      { chart: crdChart, namespace, args: { repository: args.repository } },
      retained,
    );
    createRelease(name, { chart, namespace, args, values: VALUES }, dependingOn(options, crds));
    this.registerOutputs();
  }
}
