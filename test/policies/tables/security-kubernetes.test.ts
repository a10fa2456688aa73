import { CLICKHOUSE, helm, HELM_TYPES, KEEPER, object, objectWith } from "./resources";
import { describeRule } from "./rows";
import { helmRelease } from "./support";

const POD_SPECS = [
  ["Pod", "spec"],
  ["Deployment", "spec.template.spec"],
  ["StatefulSet", "spec.template.spec"],
  ["DaemonSet", "spec.template.spec"],
  ["Job", "spec.template.spec"],
  ["CronJob", "spec.jobTemplate.spec.template.spec"],
  [CLICKHOUSE, "spec.templates.podTemplates.0.spec"],
  [KEEPER, "spec.templates.podTemplates.0.spec"],
];
const MARIADB_KINDS = ["MariaDB", "Backup", "PhysicalBackup"];
const withContainer = ([kind, path]) => objectWith(kind, path, { containers: [{ name: "main" }] });

describeRule("pod-capabilities", ({ reports }) => {
  const DROP = "securityContext.capabilities.drop";
  reports("a container in", POD_SPECS, withContainer, ([, path]) => `${path}.containers.0.${DROP}`);
  reports("the defaults of a", MARIADB_KINDS, (kind) => object(kind), `spec.${DROP}`);
  reports(
    "an entry of",
    ["containers", "initContainers"],
    (list) => objectWith("Pod", `spec.${list}.0.name`, "main"),
    (list) => `spec.${list}.0.${DROP}`,
  );
});

describeRule("pod-seccomp", ({ reports, accepts }) => {
  const TYPE = "seccompProfile.type";
  reports("a container in", POD_SPECS, withContainer, ([, path]) => `${path}.securityContext.${TYPE}`);
  reports("the defaults of a", MARIADB_KINDS, (kind) => object(kind), `spec.podSecurityContext.${TYPE}`);

  const PATH = `spec.containers.0.securityContext.${TYPE}`;
  const withProfile = (type) => objectWith("Pod", PATH, type);
  accepts("the profile", ["RuntimeDefault", "Localhost"], withProfile);
  reports("the profile", ["Unconfined"], withProfile, PATH);
});

describeRule("role-lists-secrets", ({ reports, accepts }) => {
  const role = (changes, kind = "Role") =>
    object(kind, { rules: [{ apiGroups: [""], resources: ["secrets"], verbs: ["list"], ...changes }] });
  reports("a", ["Role", "ClusterRole"], (kind) => role({}, kind), "rules.0.verbs");
  reports(
    "a rule with",
    [{ verbs: ["list"] }, { verbs: ["watch"] }, { verbs: ["*"] }, { resources: ["*"] }, { apiGroups: ["*"] }],
    role,
    "rules.0.verbs",
  );
  accepts(
    "a rule with",
    [{ verbs: ["get"] }, { resources: ["pods"] }, { apiGroups: ["apps"] }, { resourceNames: ["one"] }],
    role,
  );
});

describeRule("unpinned-chart", ({ reports, accepts }) => {
  reports("no version in a", HELM_TYPES, (type) => helm(type, { chart: "app" }), "version");

  const withChart = (chart) => helmRelease({ chart });
  const OCI = "oci://registry.example/app";
  accepts("no version for", ["./app", "/charts/app", "app-1.2.3.tgz", `${OCI}@sha256:abc`, `${OCI}:1.2.3`], withChart);
  reports("no version for", ["repo/app", OCI, `${OCI}:latest`], withChart, "version");

  const withVersion = (version) => helmRelease({ chart: "app", version });
  accepts("the version", ["1.2.3", "v1.2.3", "1.2.3-rc.1", "1.2.3+build"], withVersion);
  reports("the version", ["1.2", "^1.2.3", "1.2.x"], withVersion, "version");
});

describeRule("unpinned-image", ({ reports, accepts }) => {
  const IMAGE = "spec.containers.0.image";
  const withTag = (tag) => objectWith("Pod", IMAGE, `app:${tag}`);
  const FLOATING = ["latest", "stable", "main", "master", "head", "nightly", "edge", "lts", "latest-alpine"];
  reports("the tag", FLOATING, withTag, IMAGE);
  accepts("the tag", ["1.2", "1.2-alpine", "latest@sha256:abc"], withTag);

  reports("a floating tag in a", HELM_TYPES, (type) => helm(type, { values: { image: "app:latest" } }), "values.image");
  reports("the default image of a", [CLICKHOUSE, KEEPER], (kind) => object(kind), "spec.templates.podTemplates");
  accepts("an image without a tag in a", ["CustomResourceDefinition", "NicClusterPolicy", "AlluxioRuntime"], (kind) =>
    objectWith(kind, "spec.image", "app"),
  );

  const operator = (version) => helmRelease({ chart: "altinity-clickhouse-operator", version });
  reports("the CRD hook of the ClickHouse operator", ["0.25.6"], operator, "values.crdHook.image.tag");
  accepts("the ClickHouse operator", ["0.25.5"], operator);
});
