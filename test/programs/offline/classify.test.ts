import assert from "node:assert/strict";
import { compare } from "../../../programs/offline/changes/compare";

const resource = (type, inputs = {}, options = {}) => ({
  urn: `urn:pulumi:test::test::${type}::test`,
  type,
  name: "test",
  custom: true,
  inputs,
  protect: false,
  retainOnDelete: false,
  ignoreChanges: [],
  ...options,
});

const impactsOf = (before, after) => compare(before, after).map(({ impact }) => impact);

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
        const [before, after] = [old, next].map((image) => [resource(type, { spec: specWith(image) })]);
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
      assert.deepEqual(impactsOf([resource(`kubernetes:${type}`, inputs)], []), [impact]);
    });
  }

  it("does not apply a row to the same kind in another API group", () => {
    const [{ reason }] = compare([resource("kubernetes:postgresql.cnpg.io/v1:Database")], []);
    assert.match(reason, /type is unknown/);
  });

  it("is refused for a protected resource, unless it loses data", () => {
    const types = ["core/v1:ConfigMap", "helm.sh/v3:Release", "k8s.mariadb.com/v1alpha1:MariaDB"];
    assert.deepEqual(
      types.flatMap((type) => impactsOf([resource(`kubernetes:${type}`, {}, { protect: true })], [])),
      ["refused", "refused", "loses-data"],
    );
  });

  it("is safe for a retained resource", () => {
    assert.deepEqual(impactsOf([resource("azure-native:storage:FileShare", {}, { retainOnDelete: true })], []), [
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
        resource(`kubernetes:core/v1:${kind}`, { spec: spec(value) }),
      ]);
      assert.deepEqual(
        compare(before, after).map((change) => [change.action, change.impact]),
        [["replace", impact]],
      );
    });
  }
});
