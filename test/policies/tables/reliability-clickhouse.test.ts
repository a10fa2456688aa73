import { CLICKHOUSE_KINDS, HELM_FORMS, object } from "./reliability-support";
import { describeRule } from "./rows";
import { helmRelease } from "./support";

const CLUSTER = "spec.configuration.clusters.0";
const CHART = "altinity-clickhouse-operator";

const clickhouse = (fields) => object("ClickHouseInstallation", fields);

describe("the tables of the ClickHouse rules", () => {
  describeRule("clickhouse-keeper", ({ reportsCase, acceptsCase }) => {
    const path = `${CLUSTER}.layout.replicasCount`;
    for (const kind of CLICKHOUSE_KINDS) reportsCase(`two replicas of a ${kind}`, object(kind, { [path]: 2 }), path);
    for (const keeper of ["spec.configuration.zookeeper", `${CLUSTER}.zookeeper`])
      acceptsCase(`two replicas with ${keeper}`, clickhouse({ [path]: 2, [`${keeper}.nodes.0.host`]: "keeper" }));
  });

  describeRule("clickhouse-names", ({ reportsCase, acceptsCase }) => {
    for (const kind of CLICKHOUSE_KINDS) {
      const named = (length, clusterLength) =>
        object(kind, { "metadata.name": "a".repeat(length), [`${CLUSTER}.name`]: "c".repeat(clusterLength) });
      acceptsCase(`a ${kind} with names of 26 and 15 characters`, named(26, 15));
      reportsCase(`a ${kind} with names of 27 and 15 characters`, named(27, 15), `${CLUSTER}.name`);
      reportsCase(`a ${kind} with a cluster name of 16 characters`, named(1, 16), `${CLUSTER}.name`);
    }
  });

  describeRule("clickhouse-operator-rights", ({ reportsCase, acceptsCase }) => {
    const operator = object("Deployment", {
      "spec.template.spec": { serviceAccountName: "operator", containers: [{ image: "altinity/clickhouse-operator" }] },
    });
    const path = `${CLUSTER}.secret.auto`;
    for (const kind of ["Role", "ClusterRole"]) {
      const stack = (verb) => [
        operator,
        object(kind, { "metadata.name": "operator", rules: [{ resources: ["secrets"], verbs: [verb] }] }),
        clickhouse({ [path]: "true" }),
      ];
      acceptsCase(`a ${kind} that can create Secrets`, stack("create"));
      reportsCase(`a ${kind} that can only get Secrets`, stack("get"), path);
    }
  });

  describeRule("clickhouse-operator-version", ({ reportsCase, acceptsCase }) => {
    for (const [path, tooOld, first] of [
      [`${CLUSTER}.secret`, "0.19.3", "0.20.0"],
      ["spec.configuration.users.a.valueFrom", "0.22.2", "0.23.0"],
      ["spec.configuration.settings.a.valueFrom", "0.22.2", "0.23.0"],
      ["spec.configuration.files.a.valueFrom", "0.22.2", "0.23.0"],
    ]) {
      const stack = (version) => [helmRelease({ chart: CHART, version }), clickhouse({ [path]: {} })];
      reportsCase(`${path} with ${tooOld}`, stack(tooOld), path);
      acceptsCase(`${path} with ${first}`, stack(first));
    }
  });

  describeRule("clickhouse-operator-watch", ({ reportsCase, acceptsCase }) => {
    const watching = (namespaces) => ({ "values.configs.files": { "config.yaml": { watch: { namespaces } } } });
    const path = "values.configs.files.config.yaml.watch.namespaces";
    for (const { form, helm } of HELM_FORMS) {
      reportsCase(`"*" in ${form}`, helm({ chart: CHART, ...watching(["*"]) }), `${path}.0`);
      const withMap = (version) => helm({ chart: CHART, version, ...watching({ include: [".*"] }) });
      reportsCase(`a map in ${form} of 0.25.6`, withMap("0.25.6"), path);
      acceptsCase(`a map in ${form} of 0.26.0`, withMap("0.26.0"));
    }
    const operator = (namespace, fields = {}) => HELM_FORMS[0].helm({ chart: CHART, namespace, ...fields });
    for (const kind of CLICKHOUSE_KINDS)
      reportsCase(`a ${kind} in another namespace`, [operator("operator"), object(kind)], "metadata.namespace");
    for (const namespace of ["default", "kube-system"])
      acceptsCase(`an operator in ${namespace}`, [operator(namespace), clickhouse({})]);
    for (const [setting, valuesFor] of Object.entries({
      WATCH_NAMESPACES: (value) => ({ "values.operator.env": [{ name: "WATCH_NAMESPACES", value }] }),
      "watch.namespaces": (name) => watching([name]),
      "watch.namespaces.include": (name) => watching({ include: [name] }),
    }))
      acceptsCase(`a namespace in ${setting}`, [operator("operator", valuesFor("default")), clickhouse({})]);
  });

  describeRule("clickhouse-templates", ({ reportsCase, acceptsCase }) => {
    for (const kind of CLICKHOUSE_KINDS) {
      for (const [list, keys] of Object.entries({
        hostTemplates: ["hostTemplate"],
        podTemplates: ["podTemplate"],
        volumeClaimTemplates: ["volumeClaimTemplate", "dataVolumeClaimTemplate", "logVolumeClaimTemplate"],
        serviceTemplates: [
          "serviceTemplate",
          "serviceTemplates",
          "clusterServiceTemplate",
          "shardServiceTemplate",
          "replicaServiceTemplate",
        ],
      })) {
        const declaration = `spec.templates.${list}.0.name`;
        reportsCase(`unused ${list} in a ${kind}`, object(kind, { [declaration]: "a" }), declaration);
        for (const reference of keys.flatMap((key) => [
          `spec.defaults.templates.${key}`,
          `${CLUSTER}.templates.${key}`,
        ])) {
          reportsCase(`a dangling ${reference} in a ${kind}`, object(kind, { [reference]: "a" }), reference);
          acceptsCase(`a declared ${reference} in a ${kind}`, object(kind, { [reference]: "a", [declaration]: "a" }));
        }
      }
    }
    acceptsCase(
      "a volume claim template that a container mounts",
      clickhouse({
        "spec.defaults.templates.podTemplate": "pod",
        "spec.templates.podTemplates.0": { name: "pod", spec: { containers: [{ volumeMounts: [{ name: "data" }] }] } },
        "spec.templates.volumeClaimTemplates.0.name": "data",
      }),
    );
  });
});
