import * as core from "@pulumi/kubernetes/core/v1";
// The index of helm/v3 would also load the Chart class, and with it an HTTP client and a YAML parser.
import * as helm from "@pulumi/kubernetes/helm/v3/release";
import type * as pulumi from "@pulumi/pulumi";
import { isHostAndPort } from "../catalog/names";
import type { Chart, Operator } from "../catalog/operators";
import { mergeDeep } from "../util/collections";
import { redactUrl } from "../util/credentials";
import type { Path } from "../util/paths";
import { errorIf, type ValidationError } from "../validation/errors";
import { registryErrors } from "../validation/registry";
import { validation, type Validation } from "../validation/validation";
import { mergeValues, type Values } from "./helm-values";
import { mirroredValues, type RegistryArgs } from "./mirror";
import type { Options } from "./options";
import { after } from "./ordering";

/** Where a pinned Helm chart is downloaded from, and which of its values to override. */
export interface ChartArgs extends RegistryArgs {
  /**
   * A mirror to download the chart from: the `https://` URL of a Helm repository, or the `oci://` path that contains
   * the chart, such as `oci://example.azurecr.io/charts`.
   * Default: the platform's `mirror.charts` if it is set, otherwise the upstream repository.
   */
  repository?: string;
  /**
   * Helm values to merge over the ones that this package sets, such as `{ logLevel: "debug" }`. Maps are merged key by
   * key, and any other value replaces the default. Values that are not Pulumi secrets appear in plans and in the state,
   * so keep credentials out of them. Default: none.
   */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- Pulumi's schema analyzer refuses `unknown`
  values?: pulumi.Input<Record<string, any>>;
}

/** The arguments of an operator component that can keep its CRDs when it is removed. */
export interface OperatorArgs extends ChartArgs {
  /**
   * Keep the operator's CRDs when the operator is removed, because deleting a CRD deletes every custom resource of its
   * kind. Default: true.
   */
  protectData?: boolean;
}

/** Long enough for a new node to pull the images. */
const INSTALL_TIMEOUT_SECONDS = 900;

/** Validates the arguments that every Helm chart has. */
export function validateChart(args: ChartArgs): Validation {
  return validation(chartErrors(args));
}

export function chartErrors({ repository, registry }: ChartArgs): ValidationError[] {
  return [...repositoryErrors(repository), ...registryErrors(registry)];
}

export function repositoryErrors(repository: string | undefined, path: Path = ["repository"]): ValidationError[] {
  const [, host = ""] = /^(?:https|oci):\/\/([\w.:-]+)(\/[\w./~-]*)?$/.exec(repository ?? "") ?? [];
  const isInvalid = repository !== undefined && !isHostAndPort(host);
  return errorIf(
    isInvalid,
    path,
    repository && redactUrl(repository),
    "Expected an https:// or oci:// URL with a valid host, and without credentials.",
  );
}

interface InstallSpec {
  readonly operator: Operator & { readonly chart: Chart };
  /** The component's arguments. */
  readonly args: ChartArgs;
  /** The component's own Helm values, which `args.values` override. */
  readonly values?: Values;
  readonly namespaceLabels?: Record<string, string>;
}

/** Declares an operator's namespace, and the release of its chart there. */
export function installChart(name: string, spec: InstallSpec, options: Options): helm.Release {
  const { operator, args, values, namespaceLabels } = spec;
  const namespace = createOperatorNamespace(name, operator, options, namespaceLabels);
  return createRelease(name, { chart: operator.chart, namespace, args, values }, options);
}

/** The namespace is a resource of its own because Helm never deletes one that it created. */
export function createOperatorNamespace(
  name: string,
  { namespace }: Operator,
  options: Options,
  labels?: Record<string, string>,
): pulumi.Output<string> {
  return after(namespace, new core.Namespace(name, { metadata: { name: namespace, labels } }, options));
}

interface ReleaseSpec extends Pick<InstallSpec, "args" | "values"> {
  readonly chart: Chart;
  readonly namespace: pulumi.Input<string>;
}

export function createRelease(name: string, spec: ReleaseSpec, options: Options): helm.Release {
  const { chart, namespace, args, values = {} } = spec;
  const repository = args.repository ?? chart.repository;
  const source = repository.startsWith("oci://")
    ? { chart: `${repository.replace(/\/$/, "")}/${chart.name}` }
    : { chart: chart.name, repositoryOpts: { repo: repository } };
  const defaults = mergeDeep(values, mirroredValues(chart.images ?? {}, args));
  return new helm.Release(
    name,
    {
      ...source,
      name: chart.name.replace(/^helm-/, ""),
      version: chart.version,
      namespace,
      values: mergeValues(defaults, args.values),
      timeout: INSTALL_TIMEOUT_SECONDS,
    },
    options,
  );
}
