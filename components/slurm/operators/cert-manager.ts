import * as pulumi from "@pulumi/pulumi";
import { OPERATORS } from "../../catalog/operators";
import { checkArgs } from "../../common/check-args";
import { installChart, validateChart, type OperatorArgs } from "../../common/helm";
import { childOptions } from "../../common/options";

/** cert-manager, which issues the certificate of Soperator's webhook. Install it once per Kubernetes cluster. */
export class CertManager extends pulumi.ComponentResource {
  constructor(name: string, args: OperatorArgs, opts?: pulumi.ComponentResourceOptions) {
    args = checkArgs("CertManager", name, args, validateChart);
    super("azure-slurm:index:CertManager", name, {}, opts);

    const values = { crds: { enabled: true, keep: args.protectData ?? true } };
    installChart(name, { operator: OPERATORS.certManager, args, values }, childOptions(this, opts));
    this.registerOutputs();
  }
}
