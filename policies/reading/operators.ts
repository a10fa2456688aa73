import { CHARTS } from "../../components/catalog/versions";
import { parseImage } from "../../components/util/versions";
import type { Field } from "../engine/field";
import type { Inventory } from "../engine/inventory";
import { Kind } from "../engine/kinds";
import type { Resource } from "../engine/resource";

export const HELM_KINDS = [Kind.Release, Kind.Chart];

/** How to recognise an operator: by its chart, or by the image of its Deployment. */
export interface Operator {
  readonly title: string;
  readonly chart: string;
  readonly image: string;
}

export const OPERATORS = {
  certManager: { title: "cert-manager", chart: CHARTS.certManager.name, image: "cert-manager-controller" },
  kruise: { title: "Kruise", chart: CHARTS.kruise.name, image: "kruise-manager" },
  soperator: { title: "Soperator", chart: CHARTS.soperator.name, image: "slurm-operator" },
  gpu: { title: "the GPU Operator", chart: CHARTS.gpuOperator.name, image: "gpu-operator" },
  network: { title: "the Network Operator", chart: CHARTS.networkOperator.name, image: "network-operator" },
  mariadb: { title: "mariadb-operator", chart: CHARTS.mariadbOperator.name, image: "mariadb-operator" },
  clickhouse: { title: "the ClickHouse operator", chart: CHARTS.clickhouseOperator.name, image: "clickhouse-operator" },
  fluid: { title: "Fluid", chart: CHARTS.fluid.name, image: "dataset-controller" },
} satisfies Record<string, Operator>;

const OPERATOR_BY_GROUP = new Map<string, Operator>([
  ["slurm.nebius.ai", OPERATORS.soperator],
  ["mellanox.com", OPERATORS.network],
  ["k8s.mariadb.com", OPERATORS.mariadb],
  ["clickhouse.altinity.com", OPERATORS.clickhouse],
  ["clickhouse-keeper.altinity.com", OPERATORS.clickhouse],
  ["data.fluid.io", OPERATORS.fluid],
]);

/** A chart's name, from a name, `repo/name`, an OCI address or a packaged file. */
export function chartNameOf({ props }: Resource): string | undefined {
  const chart = props.at("chart").text()?.replace(/\/$/, "");
  return chart && parseImage(chart).name.replace(/-v?\d[\w.-]*\.tgz$/, "");
}

export function isReleaseOf(resource: Resource, { chart }: Operator): boolean {
  return chartNameOf(resource) === chart;
}

export function releasesOf(chart: string, inventory: Inventory): Resource[] {
  return HELM_KINDS.flatMap((kind) => inventory.where(kind, chartNameOf, chart));
}

/** A Deployment's first container that runs an operator. */
export function operatorContainer({ props }: Resource): Field | undefined {
  const images = Object.values(OPERATORS).map(({ image }) => image);
  return props
    .at("spec.template.spec.containers")
    .items()
    .find((container) => images.includes(imageOf(container).name));
}

function imageOf(container: Field | undefined): ReturnType<typeof parseImage> {
  return parseImage(container?.at("image").text() ?? "");
}

function operatorImageName(deployment: Resource): string {
  return imageOf(operatorContainer(deployment)).name;
}

/** The releases and Deployments that run an operator. */
export function installationsOf(operator: Operator, inventory: Inventory): Resource[] {
  return [
    ...releasesOf(operator.chart, inventory),
    ...inventory.where(Kind.Deployment, operatorImageName, operator.image),
  ];
}

/** The operator's version, if there is one installation, so that it must be the one that serves. */
export function versionOf(operator: Operator, inventory: Inventory): string | undefined {
  const [installation, another] = installationsOf(operator, inventory);
  if (!installation || another) return undefined;
  if (installation.kind === Kind.Deployment) return imageOf(operatorContainer(installation)).tag;
  const { props } = installation;
  const tags = ["values.operator.image.tag", "values.image.tag", "version"].map((path) => props.at(path));
  return tags.find(({ isEmpty }) => !isEmpty)?.text();
}

/** The value of an entry in a container's `env`. */
export function envValue(env: Field, name: string): Field {
  return (
    env
      .items()
      .find((entry) => entry.at("name").is(name))
      ?.at("value") ?? env.member(name)
  );
}

/** The operators that must run before a resource can work. */
export function operatorsNeededBy(resource: Resource): Operator[] {
  if (!isReleaseOf(resource, OPERATORS.soperator))
    return [OPERATOR_BY_GROUP.get(resource.kind.split("/")[0] ?? "") ?? []].flat();
  return resource.props.at("values.kruise.installOperator").isNotOn
    ? [OPERATORS.certManager, OPERATORS.kruise]
    : [OPERATORS.certManager];
}

/** Whether the stack makes the cluster and installs nothing out of our sight, so that what it lacks is missing. */
export function seesWholeCluster(inventory: Inventory): boolean {
  const installsMore = (resource: Resource): boolean =>
    /^(yaml|kustomize)\/|fluxcd|argoproj|^kubernetesconfiguration:/.test(resource.kind) ||
    /flux|argo/.test(chartNameOf(resource) ?? "") ||
    resource.props.at("chart").isUnknown;
  return inventory.all(Kind.ManagedCluster).length > 0 && !inventory.resources.some(installsMore);
}

/** The `driver` values of a GPU Operator release that installs the driver, unless a file may hold more of them. */
export function gpuDriverValues(release: Resource): Field | undefined {
  const driver = release.props.at("values.driver");
  const installsDriver = isReleaseOf(release, OPERATORS.gpu) && driver.at("enabled").isNotOff;
  return installsDriver && release.props.at("valueYamlFiles").isEmpty ? driver : undefined;
}
