import * as pulumi from "@pulumi/pulumi";
import { OPERATORS } from "../../catalog/operators";
import { SOPERATOR } from "../../catalog/soperator";
import { checkArgs } from "../../common/check-args";
import { installChart, validateChart, type ChartArgs } from "../../common/helm";
import { childOptions } from "../../common/options";

/** Without this label, Kruise's pod webhook would have to admit the very pods that serve it. */
const WEBHOOK_EXEMPTION = { "control-plane": "openkruise" };

const VALUES = {
  installation: { namespace: OPERATORS.kruise.namespace, createNamespace: false },
  featureGates: SOPERATOR.kruiseFeatureGates.map((gate) => `${gate}=true`).join(","),
  // No pod can be created, in any namespace, while the pod webhook is down.
  manager: { replicas: 2 },
};

/** OpenKruise, whose StatefulSets run Slurm's pods. Install it once per Kubernetes cluster. */
export class Kruise extends pulumi.ComponentResource {
  constructor(name: string, args: ChartArgs, opts?: pulumi.ComponentResourceOptions) {
    args = checkArgs("Kruise", name, args, validateChart);
    super("azure-slurm:index:Kruise", name, {}, opts);

    installChart(
      name,
      { operator: OPERATORS.kruise, args, values: VALUES, namespaceLabels: WEBHOOK_EXEMPTION },
      childOptions(this, opts),
    );
    this.registerOutputs();
  }
}
