import assert from "node:assert/strict";
import { ClickHouseOperator, Fluid, Kruise, PrometheusCrds, PrometheusDefinitions } from "../../../components";
import { readSettings } from "../../../components/platform/read-settings";
import { errorsOf, pathsOf } from "../../support/errors";
import { record, recordPlatform } from "../../support/record";
import { EVERYTHING, LARGE, SMALL } from "../../support/stacks";

const releaseNames = (stack) => stack.all("Release").map(({ inputs }) => inputs.name);

describe("the operators", () => {
  it("are each installed once, at an exact version", async () => {
    const stack = await recordPlatform(EVERYTHING);
    const names = releaseNames(stack);
    assert.ok(names.length > 1);
    assert.equal(new Set(names).size, names.length);
    for (const { inputs } of stack.all("Release")) assert.match(inputs.version, /^v?\d+\.\d+\.\d+$/, inputs.name);
  });

  it("run the Soperator release that built the Slurm images", async () => {
    const stack = await recordPlatform(SMALL);
    const { image } = stack.inputs("SlurmCluster").spec.slurmNodes.controller.slurmctld;
    assert.ok(image.includes(`:${stack.inputs("Release", "soperator").version}-slurm`), image);
  });

  it("have one release as the owner of each CRD", async () => {
    const stack = await recordPlatform(SMALL);
    const soperator = stack.inputs("Release", "soperator");
    // Soperator's CRD chart is too large for Helm, so the operator's own chart must install them.
    assert.equal(soperator.skipCrds, undefined);
    assert.equal(soperator.values.kruise.installOperator, false);
    assert.equal(stack.inputs("Release", "mariadb-operator").values.crds.enabled, false);
  });

  it("retain their CRDs only where data is protected", async () => {
    const retained = async (args) =>
      (await recordPlatform(args))
        .all("Release")
        .flatMap(({ retainOnDelete, inputs }) => (retainOnDelete || inputs.values.crds?.keep ? inputs.name : []));
    assert.deepEqual(await retained(LARGE), ["cert-manager", "mariadb-operator-crds"]);
    assert.deepEqual(await retained(SMALL), []);
  });

  it("exempt Kruise's pods from its own webhook, and turn on the feature gate that Soperator needs", async () => {
    const stack = await recordPlatform(SMALL);
    assert.deepEqual(stack.inputs("Namespace", "kruise").metadata.labels, { "control-plane": "openkruise" });
    assert.match(stack.inputs("Release", "kruise").values.featureGates, /ResourceDistributionGate=true/);
  });

  it("come from their own repositories, with the user's values merged over the defaults", async () => {
    const operators = {
      soperator: { repository: "oci://mirror.example.org/charts/", values: { controllerManager: { replicas: 2 } } },
      mariadb: { repository: "oci://mirror.example.org/charts/", values: { logLevel: "DEBUG" } },
      kruise: { repository: "https://mirror.example.org/helm" },
    };
    const stack = await recordPlatform({ ...SMALL, operators });
    const crds = stack.inputs("Release", "mariadb-operator-crds");
    const kruise = stack.inputs("Release", "kruise");
    assert.deepEqual([crds.chart, crds.values], ["oci://mirror.example.org/charts/mariadb-operator-crds", {}]);
    assert.deepEqual([kruise.chart, kruise.repositoryOpts.repo], ["kruise", "https://mirror.example.org/helm"]);
    const { controllerManager } = stack.inputs("Release", "soperator").values;
    assert.deepEqual(Object.keys(controllerManager), ["manager", "replicas"]);
  });

  it("cannot have their namespaces taken by a Slurm cluster", async () => {
    const namespaces = (await recordPlatform(EVERYTHING)).all("Namespace").map(({ inputs }) => inputs.metadata.name);
    for (const name of [...namespaces.filter((namespace) => namespace !== EVERYTHING.name), "kruise-daemon-config"])
      assert.deepEqual(pathsOf(readSettings({ ...SMALL, name }).errors), ["name"], name);
  });
});

describe("a platform installs", () => {
  const componentsOf = async (changes) =>
    (await recordPlatform({ ...SMALL, ...changes })).all("Namespace").map(({ name }) => name.replace("platform-", ""));
  const withNodes = (vmSize) => ({ nodeSets: { workers: { vmSize, nodes: 1 } } });
  const login = { user: "slurm", password: "not-a-real-one" };
  const external = { host: "db.example.org", ...login, reader: { ...login, user: "reader" } };

  for (const [condition, changes, added, removed = []] of [
    ["for GPUs", withNodes("Standard_NC96ads_A100_v4"), ["feature-discovery", "gpu-operator"]],
    ["for InfiniBand", withNodes("Standard_HB176rs_v4"), ["feature-discovery", "network-operator"]],
    ["for the exporter", { monitoring: { exporter: true } }, ["prometheus-crds"]],
    ["with `prometheusInstalled`", { monitoring: { exporter: true, prometheusInstalled: true } }, []],
    ["for a cache", { cache: { datasets: { data: { share: "shared", sizeGiB: 1 } } } }, ["fluid"]],
    ["for a Lustre share", { zones: [1], shares: { scratch: { kind: "Lustre" } } }, ["lustre-driver"]],
    ["without analytics", { analytics: { enabled: false } }, [], ["clickhouse-operator"]],
    ["with an external database", { accounting: { external } }, [], ["mariadb-operator"]],
  ]) {
    const outcome = [...added, ...removed.map((name) => `no ${name}`)].join(" and ") || "nothing more";
    it(`${outcome} ${condition}`, async () => {
      const expected = [...(await componentsOf({})).filter((name) => !removed.includes(name)), ...added];
      assert.deepEqual((await componentsOf(changes)).sort(), expected.sort());
    });
  }
});

describe("an operator's component", () => {
  for (const [Component, args, paths] of [
    [Kruise, { valuse: {}, repository: "charts.example.org" }, ["repository", "valuse"]],
    [Kruise, { values: "replicas: 2", registry: "https://example.org" }, ["registry", "values"]],
    [ClickHouseOperator, { watchNamespaces: ["a b"], passwordVersion: 0 }, ["passwordVersion", "watchNamespaces.0"]],
    [Fluid, { mountRoot: "caches", repository: "ftp://example.org" }, ["mountRoot", "repository"]],
  ]) {
    it(`reports ${paths.join(" and ")} together, as ${Component.name}`, () => {
      assert.deepEqual(pathsOf(errorsOf(() => new Component("operator", args))), paths);
    });
  }

  it("declares the same resources, under the same URNs, as PrometheusCrds and as PrometheusDefinitions", async () => {
    const args = { repository: "https://charts.example.org", values: { crds: {} } };
    const declaredBy = async (Component) => (await record(() => void new Component("crds", args))).resources;
    const released = await declaredBy(PrometheusDefinitions);
    assert.ok(released.every(({ urn }) => urn.includes("::azure-slurm:index:PrometheusDefinitions")));
    assert.equal(released.length, 3);
    assert.deepEqual(await declaredBy(PrometheusCrds), released);
  });
});
