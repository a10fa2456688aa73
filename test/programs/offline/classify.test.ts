import assert from "node:assert/strict";
import { RESOURCE_TYPES } from "../../../components/catalog/resource-types";
import { compare } from "../../../programs/offline/changes/compare";
import { declared, impactsOf, OURS } from "../../support/declared";

describe("changing a database's image", () => {
  const DATABASES = {
    "kubernetes:k8s.mariadb.com/v1alpha1:MariaDB": (image) => ({ image }),
    "kubernetes:clickhouse.altinity.com/v1:ClickHouseInstallation": (image) => ({
      templates: {
        volumeClaimTemplates: [{ name: "data" }],
        podTemplates: [{ name: "server", spec: { containers: [{ name: "clickhouse", image }] } }],
      },
    }),
  };
  const EDITS = [
    ["db:11.8", "db:10.6", "refused"],
    ["db:11.8@sha256:1abc", "db:10.6@sha256:9abc", "refused"],
    ["db:10.6@sha256:9abc", "db:11.8@sha256:1abc", "safe"],
    ["db:11.8@sha256:9abc", "db:11.8@sha256:1abc", "safe"],
    ["db:11.8", "db@sha256:1abc", "safe"],
    ["mirror:5000/db:11.8", "mirror:6000/db:10.6", "refused"],
    ["mirror:5000/db", "mirror:443/db", "safe"],
    ["db:11.8.8-ubi9", "db:11.4.5-ubi10", "refused"],
    ["db:11.8.8", "db:lts-ubi9", "safe"],
    ["db:26.3.32.14", "db:26.3.32.9", "refused"],
    ["db:11.8.8", "db:11.8", "safe"],
    ["db:11.8.8", "db:11.4", "refused"],
  ];
  for (const [old, next, impact] of EDITS) {
    it(`from ${old} to ${next} is ${impact}`, () => {
      for (const [type, specWith] of Object.entries(DATABASES)) {
        const [before, after] = [old, next].map((image) => [declared(type, { spec: specWith(image) })]);
        assert.deepEqual(impactsOf(before, after), [impact], type);
      }
    });
  }
});

describe("deleting a resource", () => {
  const CLAIM_POLICY = { persistentVolumeClaimRetentionPolicy: { whenDeleted: "Delete" } };
  const DELETIONS = [
    ["helm.sh/v3:Release", { chart: "kruise" }, "interrupts"],
    ["helm.sh/v3:Release", { chart: "oci://example.org/charts/mariadb-operator-crds" }, "loses-data"],
    ["helm.sh/v3:Release", { chart: "postgresql" }, "unclassified"],
    ["core/v1:ConfigMap", {}, "interrupts"],
    ["core/v1:ServiceAccount", {}, "interrupts"],
    ["rbac.authorization.k8s.io/v1:Role", {}, "interrupts"],
    ["core/v1:Namespace", { metadata: { name: "physics" } }, "loses-data"],
    ["core/v1:Namespace", { metadata: { name: "gpu-operator" } }, "interrupts"],
    ["core/v1:Namespace", { metadata: { name: "lustre-driver" } }, "interrupts"],
    ["core/v1:Service", { spec: { type: "LoadBalancer" } }, "interrupts"],
    ["core/v1:Service", { spec: { type: "ExternalName" } }, "interrupts"],
    ["core/v1:PersistentVolume", { spec: { persistentVolumeReclaimPolicy: "Retain" } }, "interrupts"],
    ["core/v1:PersistentVolume", { spec: { persistentVolumeReclaimPolicy: "Delete" } }, "loses-data"],
    ["core/v1:PersistentVolumeClaim", { spec: { volumeName: "home" } }, "interrupts"],
    ["core/v1:PersistentVolumeClaim", { spec: { storageClassName: "managed-csi" } }, "loses-data"],
    ["apps/v1:StatefulSet", {}, "interrupts"],
    ["apps/v1:StatefulSet", { spec: CLAIM_POLICY }, "loses-data"],
    ["rbac.authorization.k8s.io/v1:RoleBinding", { subjects: [{ kind: "ServiceAccount" }] }, "interrupts"],
    ["rbac.authorization.k8s.io/v1:RoleBinding", { subjects: [{ kind: "Group" }] }, "interrupts"],
    ["k8s.mariadb.com/v2:Database", {}, "loses-data"],
  ] as const;
  for (const [type, inputs, impact] of DELETIONS) {
    it(`is ${impact} for ${type} with ${JSON.stringify(inputs)}`, () => {
      assert.deepEqual(impactsOf([declared(`kubernetes:${type}`, inputs)], []), [impact]);
    });
  }

  it("says how to hand an operator over instead of uninstalling it", () => {
    const release = declared("kubernetes:helm.sh/v3:Release", { chart: "kruise" });
    const namespace = declared("kubernetes:core/v1:Namespace", { metadata: { name: "kruise-system" } });
    assert.deepEqual(
      compare([release, namespace], []).map(({ fix }) => fix.includes("pulumi state move")),
      [true, true],
    );
  });

  it("does not apply a row to the same kind in another API group", () => {
    const [{ reason }] = compare([declared("kubernetes:postgresql.cnpg.io/v1:Database")], []);
    assert.match(reason, /type is unknown/);
  });

  it("is refused for a protected resource, unless it loses data", () => {
    const types = ["batch/v1:CronJob", "helm.sh/v3:Release", "k8s.mariadb.com/v1alpha1:MariaDB"];
    assert.deepEqual(
      types.flatMap((type) => impactsOf([declared(`kubernetes:${type}`, {}, { protect: true })], [])),
      ["refused", "refused", "loses-data"],
    );
  });

  it("is safe for a retained resource", () => {
    assert.deepEqual(impactsOf([declared("azure-native:storage:FileShare", {}, { retainOnDelete: true })], []), [
      "safe",
    ]);
  });
});

describe("changing an immutable field of a built-in Kubernetes object", () => {
  const EDITS = [
    ["Pod", (image) => ({ containers: [{ name: "main", image }] }), "interrupts"],
    ["PersistentVolume", (shareName) => ({ azureFile: { shareName } }), "refused"],
    ["PersistentVolume", (path) => ({ hostPath: { path } }), "refused"],
    ["PersistentVolumeClaim", (tier) => ({ selector: { matchLabels: { tier } } }), "loses-data"],
  ];
  for (const [kind, spec, impact] of EDITS) {
    it(`replaces a ${kind} whose ${Object.keys(spec("a"))} changes`, () => {
      const [before, after] = ["a", "b"].map((value) => [
        declared(`kubernetes:core/v1:${kind}`, { spec: spec(value) }),
      ]);
      assert.deepEqual(
        compare(before, after).map((change) => [change.action, change.impact]),
        [["replace", impact]],
      );
    });
  }
});

describe("a type that has no row", () => {
  const TYPES = [
    "azure:storage/share:Share",
    "azure-native:cosmosdb:DatabaseAccount",
    "kubernetes:example.org/v1:Vault",
  ];
  const editing = (type, old, next) => impactsOf([declared(type, old)], [declared(type, next)]);

  for (const type of TYPES) {
    it(`is unclassified when ${type} is deleted or updated, and safe when it is created`, () => {
      const impacts = [
        impactsOf([declared(type)], []),
        editing(type, { size: 1 }, { size: 2 }),
        impactsOf([], [declared(type)]),
      ];
      assert.deepEqual(impacts, [["unclassified"], ["unclassified"], ["safe"]]);
    });
  }

  it("may change its tags in Azure, and its labels in Kubernetes", () => {
    assert.deepEqual(editing(TYPES[1], {}, { tags: { team: "a" } }), ["safe"]);
    assert.deepEqual(editing(TYPES[2], {}, { metadata: { labels: { team: "a" } } }), ["safe"]);
  });

  it("may not change tags or annotations that can be settings", () => {
    assert.deepEqual(editing("gcp:compute/instance:Instance", { tags: ["ssh"] }, { tags: [] }), ["unclassified"]);
    const annotated = { metadata: { annotations: { "whitelist-source-range": "10.0.0.0/8" } } };
    assert.deepEqual(editing("kubernetes:networking.k8s.io/v1:Ingress", {}, annotated), ["unclassified"]);
  });
});

describe("changing a field", () => {
  const STATEFUL_SET = "kubernetes:apps/v1:StatefulSet";
  const DELETES_SPARE_CLAIMS = { persistentVolumeClaimRetentionPolicy: { whenScaled: "Delete" } };
  const clickHouse = (layout) => ({ spec: { configuration: { clusters: [{ name: "main", layout }] } } });
  const release = (chart, values) => ({ chart, values });
  const dns = (Corefile) => ({ metadata: { namespace: "kube-system" }, data: { Corefile } });
  const EDITS = [
    ["azure-native:storage:FileShare", {}, { fieldOfTheFuture: 1 }, "unclassified"],
    ["azure-native:compute:Disk", { diskName: "a" }, { diskName: "b" }, "loses-data"],
    ["azure-native:dbforpostgresql:Database", { serverName: "a" }, { serverName: "b" }, "loses-data"],
    ["azure-native:resources:Deployment", { properties: {} }, { properties: { mode: "Complete" } }, "loses-data"],
    ["azure-native:containerservice:AgentPool", { count: 0, maxCount: 8 }, { count: 4 }, "interrupts"],
    [
      "azure-native:network:VirtualNetwork",
      { addressSpace: { addressPrefixes: ["10.0.0.0/16"] } },
      { addressSpace: { addressPrefixes: ["10.0.0.0/15"] } },
      "safe",
    ],
    ["random:index/randomId:RandomId", { keepers: { a: 1 } }, { keepers: { a: 2 } }, "unclassified"],
    ["kubernetes:core/v1:ConfigMap", dns("a"), dns("b"), "unclassified"],
    ["kubernetes:apps/v1:Deployment", { spec: { replicas: 3 } }, { spec: { replicas: 2 } }, "safe"],
    ["kubernetes:apps/v1:Deployment", { spec: {} }, { spec: { replicas: 0 } }, "interrupts"],
    [STATEFUL_SET, { spec: { replicas: 3 } }, { spec: {} }, "interrupts"],
    [STATEFUL_SET, { spec: { ...DELETES_SPARE_CLAIMS, replicas: 3 } }, { spec: DELETES_SPARE_CLAIMS }, "loses-data"],
    [
      "kubernetes:clickhouse.altinity.com/v1:ClickHouseInstallation",
      clickHouse({ shardsCount: 2 }),
      clickHouse({}),
      "loses-data",
    ],
    ["kubernetes:helm.sh/v3:Release", release("postgresql", {}), release("postgresql", { size: 1 }), "unclassified"],
    ["kubernetes:helm.sh/v3:Release", release("kruise", {}), release("oci://mirror/kruise", { size: 1 }), "safe"],
    [
      "kubernetes:helm.sh/v3:Release",
      release("kruise", {}),
      release("kruise", { crds: { managed: false } }),
      "loses-data",
    ],
    [
      "kubernetes:helm.sh/v3:Release",
      release("gpu-operator", {}),
      release("gpu-operator", { driver: { enabled: false } }),
      "interrupts",
    ],
    ...[true, false].flatMap((autoUpgrade) => {
      const driver = (repository) => ({ repository, upgradePolicy: { autoUpgrade } });
      const gpu = (repository) => release("gpu-operator", { driver: driver(repository) });
      const nic = (repository) => ({ spec: { ofedDriver: driver(repository) } });
      const impact = autoUpgrade ? "interrupts" : "safe";
      return [
        ["kubernetes:helm.sh/v3:Release", gpu("old"), gpu("new"), impact],
        ["kubernetes:mellanox.com/v1alpha1:NicClusterPolicy", nic("old"), nic("new"), impact],
      ];
    }),
    [
      "kubernetes:helm.sh/v3:Release",
      release("helm-soperator", {}),
      release("helm-soperator", { controllerManager: { manager: { image: { tag: "5.0.0" } } } }),
      "interrupts",
    ],
    [
      "kubernetes:clickhouse.altinity.com/v1:ClickHouseInstallation",
      clickHouse({ replicasCount: 2 }),
      clickHouse({ replicasCount: 1 }),
      "loses-data",
    ],
    ["kubernetes:k8s.mariadb.com/v1alpha1:PhysicalBackup", {}, { spec: { priorityClassName: "low" } }, "refused"],
  ];
  for (const [type, old, next, impact] of EDITS) {
    it(`is ${impact} for ${type} that becomes ${JSON.stringify(next)}`, () => {
      assert.equal(impactsOf([declared(type, old)], [declared(type, next)])[0], impact);
    });
  }

  it("gives a verdict whatever a saved plan holds in a field that a row reads", () => {
    const holding = (path, value) => path.split(".").reduceRight((inner, key) => ({ [key]: inner }), value);
    for (const { token, fields = [] } of Object.values(RESOURCE_TYPES)) {
      for (const path of fields.flatMap(({ paths }) => paths)) {
        const [before, after] = [[{ toString: 1 }, null], 7].map((it) => [declared(token, holding(path, it), OURS)]);
        assert.ok(impactsOf(before, after).length > 0 && impactsOf(after, before).length > 0, `${token} ${path}`);
      }
    }
  });
});

describe("a resource's options", () => {
  const SHARE = "azure-native:storage:FileShare";
  const adviceFor = (type, options) => compare([declared(type, {}, { protect: true, ...options })], [])[0].fix;

  it("do not make a replacement safe by retaining the old resource", () => {
    const [before, after] = ["a", "b"].map((shareName) => [declared(SHARE, { shareName }, { retainOnDelete: true })]);
    assert.deepEqual(impactsOf(before, after), ["loses-data"]);
  });

  it("do not let a protected resource go by retaining it", () => {
    assert.deepEqual(impactsOf([declared(SHARE, {}, { protect: true, retainOnDelete: true })], []), ["refused"]);
  });

  it("are named in the advice as the resource's own program sets them", () => {
    assert.match(adviceFor(SHARE, OURS), /protectData: false/);
    assert.match(adviceFor(SHARE, {}), /protect: false/);
  });

  it("are never to be lifted from a resource group", () => {
    assert.doesNotMatch(adviceFor("azure-native:resources:ResourceGroup", OURS), /protect/);
  });
});
