import * as core from "@pulumi/kubernetes/core/v1";
import * as helm from "@pulumi/kubernetes/helm/v3";
import type * as pulumi from "@pulumi/pulumi";
import { CHART_IMAGES } from "../catalog/chart-images";
import { mirroredValues, type RegistryArgs } from "../catalog/mirror";
import type { Chart } from "../catalog/versions";
import { mergeDeep } from "../util/collections";
import type { Path } from "../util/paths";
import { errorIf, type ValidationError } from "../validation/errors";
import { registryErrors } from "../validation/registry";
import type { Options } from "./options";
import { after } from "./ordering";

/** Where a pinned Helm chart comes from, and what to change in it. */
export interface ChartArgs extends RegistryArgs {
  /** A mirror: a Helm repository's `https://` address, or the `oci://` path above the chart. Default: the makers' own. */
  repository?: string;
  /** Helm values, merged over ours. They are not secret, so keep credentials out of them. Default: none. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- Pulumi's schema analyzer refuses `unknown`
  values?: Record<string, any>;
}

/** An operator's chart. */
export interface OperatorArgs extends ChartArgs {
  /**
   * Leave the operator's custom resource definitions in place when it is removed,
   * because deleting them deletes every resource of their kinds. Default: true.
   */
  protectData?: boolean;
}

/** Long enough for a new node to pull the images. */
const INSTALL_TIMEOUT_SECONDS = 900;

export function repositoryErrors(repository: string | undefined, path: Path = ["repository"]): ValidationError[] {
  const isWrong = repository !== undefined && !/^(https|oci):\/\/[\w.:-]+(\/[\w./~-]*)?$/.test(repository);
  return errorIf(isWrong, path, repository, "Give an https:// or oci:// address, without credentials.");
}

export function chartErrors({ repository, registry }: ChartArgs): ValidationError[] {
  return [...repositoryErrors(repository), ...registryErrors(registry)];
}

/** The namespace is a resource of its own because Helm never deletes one that it created. */
export function createOperatorNamespace(
  name: string,
  chart: Chart,
  options: Options,
  labels?: Record<string, string>,
): pulumi.Output<string> {
  return after(chart.namespace, new core.Namespace(name, { metadata: { name: chart.namespace, labels } }, options));
}

interface ReleaseSpec {
  readonly chart: Chart;
  readonly namespace: pulumi.Input<string>;
  readonly overrides: ChartArgs;
  readonly values?: Record<string, unknown>;
}

export function createRelease(name: string, spec: ReleaseSpec, options: Options): helm.Release {
  const { chart, overrides } = spec;
  const repository = overrides.repository ?? chart.repository;
  const source = repository.startsWith("oci://")
    ? { chart: `${repository.replace(/\/$/, "")}/${chart.name}` }
    : { chart: chart.name, repositoryOpts: { repo: repository } };
  const images = mirroredValues(CHART_IMAGES[chart.name] ?? {}, overrides);
  return new helm.Release(
    name,
    {
      ...source,
      name: chart.name.replace(/^helm-/, ""),
      version: chart.version,
      namespace: spec.namespace,
      values: [spec.values ?? {}, images, overrides.values ?? {}].reduce(mergeDeep),
      timeout: INSTALL_TIMEOUT_SECONDS,
    },
    options,
  );
}
