import * as pulumi from "@pulumi/pulumi";
import { CHARTS } from "../../catalog/versions";
import { chartErrors, createOperatorNamespace, createRelease, type OperatorArgs } from "../../common/helm";
import { childOptions, dependingOn } from "../../common/options";
import { throwIfInvalid } from "../../validation/errors";

const VALUES = { crds: { enabled: false } };

/** mariadb-operator and its definitions. Install it once in a Kubernetes cluster. */
export class MariaDbOperator extends pulumi.ComponentResource {
  constructor(name: string, args: OperatorArgs, opts?: pulumi.ComponentResourceOptions) {
    throwIfInvalid(`MariaDbOperator "${name}"`, chartErrors(args));
    super("azure-slurm:index:MariaDbOperator", name, {}, opts);

    const options = childOptions(this, opts);
    const keeping = { ...options, retainOnDelete: args.protectData ?? true };
    const namespace = createOperatorNamespace(name, CHARTS.mariadbOperator, keeping);
    // A chart of their own is their one owner, through which they upgrade.
    const definitions = createRelease(
      `${name}-crds`,
      { chart: CHARTS.mariadbOperatorCrds, namespace, overrides: { repository: args.repository } },
      keeping,
    );
    createRelease(
      name,
      { chart: CHARTS.mariadbOperator, namespace, overrides: args, values: VALUES },
      dependingOn(options, definitions),
    );
    this.registerOutputs();
  }
}
