import { CHARTS, SOPERATOR_CRD_CHART } from "../../../../components/catalog/versions";
import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { chartNameOf, HELM_KINDS, releasesOf } from "../../../reading/operators";

/** For a chart: the other chart that has the same definitions, and how it is told to bring them. */
const OVERLAPS: [chart: string, other: string, path: string, bringsThem: (field: Field) => boolean][] = [
  [CHARTS.mariadbOperator.name, CHARTS.mariadbOperatorCrds.name, "values.crds.enabled", ({ isOn }) => isOn],
  [CHARTS.soperator.name, CHARTS.kruise.name, "values.kruise.installOperator", ({ isOn }) => isOn],
  [CHARTS.soperator.name, SOPERATOR_CRD_CHART.name, "skipCrds", ({ isNotOn }) => isNotOn],
  [CHARTS.gpuOperator.name, CHARTS.featureDiscovery.name, "values.nfd.enabled", ({ isNotOff }) => isNotOff],
  [CHARTS.networkOperator.name, CHARTS.featureDiscovery.name, "values.nfd.enabled", ({ isNotOff }) => isNotOff],
];
const TEMPLATED_DEFINITIONS = [CHARTS.mariadbOperatorCrds.name, SOPERATOR_CRD_CHART.name, CHARTS.kruise.name];

export const oneOwnerPerCrd: StackRule = {
  id: "one-owner-per-crd",
  level: "mandatory",
  severity: "high",
  reason:
    "Helm refuses to install a definition that another release owns, and uninstalling either deletes every resource of its kind.",
  fix: "Let one release own the definitions, and turn them off in the other.",
  kinds: HELM_KINDS,
  *checkAmong(release, inventory) {
    // With several clusters, two releases need not meet.
    if (inventory.all(Kind.KubernetesProvider).filter(({ props }) => props.at("kubeconfig").exists).length > 1) return;
    const name = chartNameOf(release) ?? "";
    for (const [chart, other, path, bringsThem] of OVERLAPS) {
      const field = release.props.at(path);
      if (name === chart && bringsThem(field) && releasesOf(other, inventory).length > 0)
        yield field.violation(`${other} has these definitions too.`);
    }
    const [first = release] = TEMPLATED_DEFINITIONS.includes(name) ? releasesOf(name, inventory) : [];
    if (first !== release) yield release.props.at("chart").violation(`${first.name} installs this chart too.`);
  },
};
