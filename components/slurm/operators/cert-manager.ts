import * as pulumi from "@pulumi/pulumi";
import { CHARTS } from "../../catalog/versions";
import { chartErrors, createOperatorNamespace, createRelease, type OperatorArgs } from "../../common/helm";
import { childOptions } from "../../common/options";
import { throwIfInvalid } from "../../validation/errors";

/** cert-manager, which issues the certificate of Soperator's webhook. Install it once in a Kubernetes cluster. */
export class CertManager extends pulumi.ComponentResource {
  constructor(name: string, args: OperatorArgs, opts?: pulumi.ComponentResourceOptions) {
    throwIfInvalid(`CertManager "${name}"`, chartErrors(args));
    super("azure-slurm:index:CertManager", name, {}, opts);
    const options = childOptions(this, opts);
    const chart = CHARTS.certManager;

    const namespace = createOperatorNamespace(name, chart, options);
    const values = { crds: { enabled: true, keep: args.protectData ?? true } };
    createRelease(name, { chart, namespace, overrides: args, values }, options);
    this.registerOutputs();
  }
}
