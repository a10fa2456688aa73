// The expected names come from the upstream charts and CRDs, and never from catalog/operators.ts.
import assert from "node:assert/strict";
import { UNKNOWN } from "../../../policies/engine/field";
import { azure, findings, helmRelease, kubernetes, nested, reportedPaths, resource } from "./support";

const CLUSTER = azure("containerservice:ManagedCluster");

const release = (chart, inputs = {}, options = {}) => helmRelease({ chart, ...inputs }, { name: chart, ...options });
const deployment = (image, container = {}) =>
  kubernetes("apps/v1", "Deployment", {
    metadata: { name: image },
    spec: nested("template.spec.containers", [{ image: `registry.example.org/path/${image}:1.0.0`, ...container }]),
  });

/** The two Pulumi resources that install a Helm chart. */
const HELM_TYPES = ["kubernetes:helm.sh/v3:Release", "kubernetes:helm.sh/v4:Chart"];

/** The messages of a rule about one resource of a stack. */
const messagesAbout = (subject, ruleId, ...others) =>
  findings(ruleId, subject, ...others)
    .filter((finding) => finding.resource.id === subject.urn)
    .map(({ message }) => message);

describe("the rules about operators", () => {
  const customResource = (apiVersion, kind) => (options) => kubernetes(apiVersion, kind, {}, options);
  const soperator = (options) => release("helm-soperator", {}, options);

  /** Each row: a resource, and the name, chart and controller image of an operator that it needs. */
  const NEEDS = [
    [customResource("slurm.nebius.ai/v1", "SlurmCluster"), "Soperator", "helm-soperator", "slurm-operator"],
    [customResource("mellanox.com/v1alpha1", "NicClusterPolicy"), "Network", "network-operator", "network-operator"],
    [customResource("k8s.mariadb.com/v1alpha1", "MariaDB"), "mariadb", "mariadb-operator", "mariadb-operator"],
    [
      customResource("clickhouse.altinity.com/v1", "ClickHouseInstallation"),
      "ClickHouse",
      "altinity-clickhouse-operator",
      "clickhouse-operator",
    ],
    [
      customResource("clickhouse-keeper.altinity.com/v1", "ClickHouseKeeperInstallation"),
      "ClickHouse",
      "altinity-clickhouse-operator",
      "clickhouse-operator",
    ],
    [customResource("data.fluid.io/v1alpha1", "Dataset"), "Fluid", "fluid", "dataset-controller"],
    [soperator, "cert-manager", "cert-manager", "cert-manager-controller"],
    [soperator, "Kruise", "kruise", "kruise-manager"],
  ];

  for (const [declare, title, chart, image] of NEEDS) {
    const subject = declare();
    const label = subject.inputs.kind ?? subject.inputs.chart;
    const namesIt = (...args) => messagesAbout(...args).some((message) => message.includes(title));

    it(`operator-missing: ${label} needs the chart ${chart}, or a Deployment of ${image}`, () => {
      assert.ok(namesIt(subject, "operator-missing", CLUSTER));
      assert.ok(!namesIt(subject, "operator-missing", CLUSTER, release(chart)));
      assert.ok(!namesIt(subject, "operator-missing", CLUSTER, deployment(image)));
    });

    it(`operator-order: ${label} must depend on the release of ${chart}`, () => {
      const operator = release(chart);
      assert.ok(namesIt(subject, "operator-order", operator));
      assert.ok(!namesIt(declare({ dependsOn: [operator] }), "operator-order", operator));
    });
  }

  for (const [chart, other] of [
    ["kruise", "cert-manager"],
    ["helm-soperator", "prometheus-operator-crds"],
    ["gpu-operator", "node-feature-discovery"],
    ["network-operator", "node-feature-discovery"],
  ]) {
    it(`operator-order: leaves the order of ${chart} and ${other} to other programs`, () => {
      assert.deepEqual(findings("operator-order", release(chart), release(other)), []);
    });
  }

  for (const [state, installOperator] of Object.entries({ on: true, unknown: UNKNOWN })) {
    it(`operator-missing: Soperator needs no Kruise with a subchart that is ${state}`, () => {
      const withSubchart = release("helm-soperator", { values: { kruise: { installOperator } } });
      assert.deepEqual(findings("operator-missing", CLUSTER, withSubchart, release("cert-manager")), []);
    });
  }

  for (const [what, installer] of [
    ["a YAML file", resource("kubernetes:yaml/v2:ConfigFile")],
    ["a Kustomize directory", resource("kubernetes:kustomize/v2:Directory")],
    ["a Flux object", kubernetes("helm.toolkit.fluxcd.io/v2", "HelmRelease")],
    ["an Argo CD object", kubernetes("argoproj.io/v1alpha1", "Application")],
    ["an AKS extension", azure("kubernetesconfiguration:Extension")],
    ["the chart of Flux", release("flux2")],
    ["the chart of Argo CD", release("argo-cd")],
    ["an unknown chart", release(UNKNOWN)],
  ]) {
    it(`operator-missing: passes when ${what} may install the operator`, () => {
      assert.deepEqual(findings("operator-missing", CLUSTER, soperator(), installer), []);
    });
  }

  for (const [chart, other, path, on, off] of [
    ["mariadb-operator", "mariadb-operator-crds", "values.crds.enabled", [true], [false, undefined]],
    ["helm-soperator", "kruise", "values.kruise.installOperator", [true], [false, undefined]],
    ["helm-soperator", "helm-soperator-crds", "skipCrds", [false, undefined], [true]],
    ["gpu-operator", "node-feature-discovery", "values.nfd.enabled", [true, undefined], [false]],
    ["network-operator", "node-feature-discovery", "values.nfd.enabled", [true, undefined], [false]],
  ]) {
    it(`one-owner-per-crd: ${chart} installs the CRDs of ${other} according to ${path}`, () => {
      const reported = (value, ...others) =>
        reportedPaths("one-owner-per-crd", release(chart, nested(path, value)), ...others);
      for (const value of on) {
        assert.deepEqual(reported(value, release(other)), [path]);
        assert.deepEqual(reported(value), []);
      }
      for (const value of [...off, UNKNOWN]) assert.deepEqual(reported(value, release(other)), []);
    });
  }

  for (const [chart, paths] of [
    ["mariadb-operator-crds", ["chart"]],
    ["helm-soperator-crds", ["chart"]],
    ["kruise", ["chart"]],
    ["altinity-clickhouse-operator", []],
  ]) {
    it(`one-owner-per-crd: ${paths.length > 0 ? "reports" : "allows"} a second release of ${chart}`, () => {
      const second = release(chart, {}, { name: "second" });
      assert.deepEqual(reportedPaths("one-owner-per-crd", release(chart), second), paths);
    });
  }

  for (const [feature, value, variable] of [
    ["accounting.mariadbOperator.enabled", "isMariadbCrdInstalled", "IS_MARIADB_CRD_INSTALLED"],
    ["exporter.enabled", "isPrometheusCrdInstalled", "IS_PROMETHEUS_CRD_INSTALLED"],
  ]) {
    it(`soperator-flags: ${feature} needs the value ${value}, or the variable ${variable}`, () => {
      const path = `spec.slurmNodes.${feature}`;
      const cluster = kubernetes("slurm.nebius.ai/v1", "SlurmCluster", nested(path, true));
      const reported = (operator) => reportedPaths("soperator-flags", cluster, operator);
      assert.deepEqual(reported(soperator()), [path]);
      assert.deepEqual(reported(deployment("slurm-operator")), [path]);
      const flag = nested(`values.controllerManager.manager.env.${value}`, "true");
      assert.deepEqual(reported(release("helm-soperator", flag)), []);
      assert.deepEqual(reported(deployment("slurm-operator", { env: [{ name: variable, value: "true" }] })), []);
    });
  }

  for (const gate of ["ResourceDistributionGate", "AllAlpha"]) {
    it(`kruise-feature-gates: accepts ${gate}, in Helm values and in a Deployment`, () => {
      const reported = (kruise) => reportedPaths("kruise-feature-gates", soperator(), kruise);
      const inValues = (state) => release("kruise", { values: { featureGates: `${gate}=${state}` } });
      const inArgs = (state) => deployment("kruise-manager", { args: [`--feature-gates=${gate}=${state}`] });
      assert.deepEqual([...reported(inValues(true)), ...reported(inArgs(true))], []);
      assert.deepEqual(reported(inValues(false)), ["values.featureGates"]);
      assert.deepEqual(reported(inArgs(false)), ["spec.template.spec.containers.0.args"]);
    });
  }

  for (const chart of ["prometheus-operator-crds", "kube-prometheus-stack", "victoria-metrics-k8s-stack"]) {
    it(`soperator-values: allows a ServiceMonitor beside ${chart}`, () => {
      assert.deepEqual(reportedPaths("soperator-values", CLUSTER, soperator()), ["values.serviceMonitor.enabled"]);
      assert.deepEqual(reportedPaths("soperator-values", CLUSTER, soperator(), release(chart)), []);
    });
  }

  for (const [client, older] of [
    ["2.15.8", "2.15.7"],
    ["2.17.0", "2.16.1"],
  ]) {
    it(`lustre-client-version: accepts the client ${client}, which supersedes ${older}`, () => {
      const reported = (value) => {
        const container = { image: "example.org/azurelustre-csi:v0.7.0", env: [{ name: "LUSTRE_VERSION", value }] };
        const driver = kubernetes("apps/v1", "DaemonSet", nested("spec.template.spec.containers", [container]));
        return reportedPaths("lustre-client-version", driver);
      };
      assert.deepEqual(reported(client), []);
      assert.deepEqual(reported(older), ["spec.template.spec.containers.0.env.0.value"]);
    });
  }

  it("soperator-crd-chart: accepts the last version that fits in Helm's Secret, and no later one", () => {
    const reported = (version) => reportedPaths("soperator-crd-chart", release("helm-soperator-crds", { version }));
    assert.deepEqual(reported("1.22.4"), []);
    assert.deepEqual(reported("1.22.5"), ["chart"]);
  });

  for (const type of HELM_TYPES) {
    for (const [ruleId, inputs, ...others] of [
      ["kruise-feature-gates", { chart: "kruise" }, soperator()],
      ["one-owner-per-crd", { chart: "gpu-operator" }, release("node-feature-discovery")],
      ["operator-missing", { chart: "helm-soperator" }, CLUSTER],
      ["operator-order", { chart: "helm-soperator" }, release("cert-manager")],
      ["soperator-memory", { chart: "helm-soperator" }],
      ["soperator-values", { chart: "helm-soperator", values: { certManager: { enabled: false } } }],
    ]) {
      it(`${ruleId}: checks a ${type}`, () => {
        assert.notDeepEqual(messagesAbout(resource(type, inputs), ruleId, ...others), []);
      });
    }
  }
});
