import * as pulumi from "@pulumi/pulumi";
import { SOPERATOR } from "../../catalog/soperator";
import { CHARTS } from "../../catalog/versions";
import { chartErrors, createOperatorNamespace, createRelease, type ChartArgs } from "../../common/helm";
import { childOptions } from "../../common/options";
import { throwIfInvalid } from "../../validation/errors";

/** OpenKruise, whose StatefulSets run Slurm's pods. Install it once in a Kubernetes cluster. */
export class Kruise extends pulumi.ComponentResource {
  constructor(name: string, args: ChartArgs, opts?: pulumi.ComponentResourceOptions) {
    throwIfInvalid(`Kruise "${name}"`, chartErrors(args));
    super("azure-slurm:index:Kruise", name, {}, opts);
    const options = childOptions(this, opts);
    const chart = CHARTS.kruise;

    // Without this label, Kruise's pod webhook would have to admit the very pods that serve it.
    const namespace = createOperatorNamespace(name, chart, options, { "control-plane": "openkruise" });
    const values = {
      installation: { namespace: chart.namespace, createNamespace: false },
      featureGates: SOPERATOR.kruiseFeatureGates.map((gate) => `${gate}=true`).join(","),
      // No pod can be created, in any namespace, while that webhook is down.
      manager: { replicas: 2 },
    };
    createRelease(name, { chart, namespace, overrides: args, values }, options);
    this.registerOutputs();
  }
}
