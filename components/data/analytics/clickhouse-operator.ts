import * as pulumi from "@pulumi/pulumi";
import { NAME_LIMITS } from "../../catalog/names";
import { OPERATORS } from "../../catalog/operators";
import { checkArgs } from "../../common/check-args";
import { chartErrors, createOperatorNamespace, createRelease, type ChartArgs } from "../../common/helm";
import { childOptions } from "../../common/options";
import { nameErrors } from "../../validation/names";
import { versionErrors } from "../../validation/password-version";
import { validation, type Validation } from "../../validation/validation";
import { generatePassword } from "../passwords";

/** The arguments of `ClickHouseOperator`. */
export interface ClickHouseOperatorArgs extends ChartArgs {
  /** The namespaces whose ClickHouse installations the operator manages. Default: all namespaces. */
  watchNamespaces?: string[];
  /** Increase this number to rotate the operator's password, which restarts the operator. Default: 1. */
  passwordVersion?: number;
}

/** The chart reads the operator's credentials from the Secret that has the release's full name. */
const FULL_NAME = "clickhouse-operator";

/**
 * Altinity's ClickHouse operator, with generated credentials in place of the chart's published defaults. Install it
 * once per Kubernetes cluster.
 */
export class ClickHouseOperator extends pulumi.ComponentResource {
  /** The password with which the operator authenticates to every ClickHouse installation, as a secret. */
  readonly password: pulumi.Output<string>;

  constructor(name: string, args: ClickHouseOperatorArgs, opts?: pulumi.ComponentResourceOptions) {
    args = checkArgs("ClickHouseOperator", name, args, validateClickHouseOperator);
    super("azure-slurm:index:ClickHouseOperator", name, {}, opts);
    const options = childOptions(this, opts);

    const namespace = createOperatorNamespace(name, OPERATORS.clickhouse, options);
    const password = generatePassword(
      name,
      { secretName: FULL_NAME, namespace, username: "clickhouse_operator", version: args.passwordVersion },
      options,
    );
    const values = {
      fullnameOverride: password.ref.name,
      secret: { create: false },
      // The operator reads its credentials only at startup, so a new password must restart it.
      podAnnotations: { "azure-slurm/password-version": password.version },
      // The hook runs an image tagged `latest`. Helm installs the CRDs without it.
      crdHook: { enabled: false },
      // With an empty list, the operator would watch only its own namespace. The entries are regular expressions.
      configs: { files: { "config.yaml": { watch: { namespaces: args.watchNamespaces ?? [".*"] } } } },
    };
    createRelease(name, { chart: OPERATORS.clickhouse.chart, namespace, args, values }, options);

    this.password = password.value;
    this.registerOutputs();
  }
}

function validateClickHouseOperator(args: ClickHouseOperatorArgs): Validation {
  const { watchNamespaces = [] } = args;
  return validation([
    ...chartErrors(args),
    ...versionErrors(["passwordVersion"], args.passwordVersion),
    ...watchNamespaces.flatMap((namespace, index) =>
      nameErrors(["watchNamespaces", index], namespace, NAME_LIMITS.label),
    ),
  ]);
}
