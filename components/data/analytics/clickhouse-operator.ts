import * as pulumi from "@pulumi/pulumi";
import { NAME_LIMITS } from "../../catalog/names";
import { CHARTS } from "../../catalog/versions";
import { chartErrors, createOperatorNamespace, createRelease, type ChartArgs } from "../../common/helm";
import { childOptions } from "../../common/options";
import { throwIfInvalid, type ValidationError } from "../../validation/errors";
import { nameErrors } from "../../validation/names";
import { versionErrors } from "../../validation/password-version";
import { generatePassword } from "../passwords";

/** The arguments of `ClickHouseOperator`. */
export interface ClickHouseOperatorArgs extends ChartArgs {
  /** The namespaces whose installations it serves. Default: all. */
  watchNamespaces?: string[];
  /** Raise this to give it a new password, and to restart it. Default: 1. */
  passwordVersion?: number;
}

/** The chart looks for the operator's login in the Secret of its own full name. */
const FULL_NAME = "clickhouse-operator";

/** Altinity's ClickHouse operator, with a generated login in place of the chart's public one. */
export class ClickHouseOperator extends pulumi.ComponentResource {
  /** The password with which it signs in to every installation. */
  readonly password: pulumi.Output<string>;

  constructor(name: string, args: ClickHouseOperatorArgs, opts?: pulumi.ComponentResourceOptions) {
    throwIfInvalid(`ClickHouseOperator "${name}"`, operatorErrors(args));
    super("azure-slurm:index:ClickHouseOperator", name, {}, opts);
    const options = childOptions(this, opts);
    const chart = CHARTS.clickhouseOperator;

    const namespace = createOperatorNamespace(name, chart, options);
    const login = generatePassword(
      name,
      { secretName: FULL_NAME, namespace, username: "clickhouse_operator", version: args.passwordVersion },
      options,
    );
    const values = {
      fullnameOverride: login.ref.name,
      secret: { create: false },
      // It reads its login once, as it starts.
      podAnnotations: { "azure-slurm/password-version": login.version },
      // The hook runs an image tagged `latest`. Helm still installs the definitions.
      crdHook: { enabled: false },
      // Left empty, the operator would serve only its own namespace. The entries are regular expressions.
      configs: { files: { "config.yaml": { watch: { namespaces: args.watchNamespaces ?? [".*"] } } } },
    };
    createRelease(name, { chart, namespace, overrides: args, values }, options);

    this.password = login.value;
    this.registerOutputs();
  }
}

function operatorErrors(args: ClickHouseOperatorArgs): ValidationError[] {
  const { watchNamespaces = [] } = args;
  return [
    ...chartErrors(args),
    ...versionErrors(["passwordVersion"], args.passwordVersion),
    ...watchNamespaces.flatMap((namespace, index) =>
      nameErrors(["watchNamespaces", index], namespace, NAME_LIMITS.label),
    ),
  ];
}
