// The changes for which pulumi-kubernetes replaces an object, according to its provider/pkg/provider/diff.go and
// helm_release.go. This list is independent of the project's table of resource types, which is tested against it.

const fieldsOfSpec = (...fields) => fields.map((field) => `spec.${field}`);

/** Besides the name and namespace. Bare Pods, and volume sources that AKS lacks, are not modelled. */
const IMMUTABLE_FIELDS = {
  "apps/v1:DaemonSet": fieldsOfSpec("selector"),
  "apps/v1:Deployment": fieldsOfSpec("selector"),
  "apps/v1:StatefulSet": fieldsOfSpec(
    "selector",
    "serviceName",
    "volumeClaimTemplates",
    "podManagementPolicy",
    "revisionHistoryLimit",
  ),
  "batch/v1:Job": fieldsOfSpec("template", "selector", "completions", "parallelism"),
  "core/v1:PersistentVolume": fieldsOfSpec(
    "csi",
    "nfs",
    "azureDisk",
    "azureFile",
    "hostPath",
    "local",
    "fc",
    "flexVolume",
    "iscsi",
  ),
  "core/v1:PersistentVolumeClaim": fieldsOfSpec("storageClassName", "volumeName", "accessModes", "selector"),
  "core/v1:Secret": ["type"],
  "core/v1:Service": fieldsOfSpec("clusterIP"),
  "rbac.authorization.k8s.io/v1:ClusterRoleBinding": ["roleRef"],
  "rbac.authorization.k8s.io/v1:RoleBinding": ["roleRef"],
  "storage.k8s.io/v1:StorageClass": ["provisioner", "parameters"],
};

/** New contents replace these objects too, unless a provider setting allows updates and the object is mutable. */
const CONTENTS = {
  "core/v1:ConfigMap": { setting: "enableConfigMapMutable", fields: ["data", "binaryData"] },
  "core/v1:Secret": { setting: "enableSecretMutable", fields: ["data", "stringData"] },
};

export function replacingFields(token, inputs, providerConfig) {
  const type = token.replace("kubernetes:", "");
  if (type === "helm.sh/v3:Release") return ["name", "namespace"];
  const { setting, fields: contents = [] } = CONTENTS[type] ?? {};
  const isMutable = String(providerConfig[setting]) === "true" && !inputs.immutable;
  return ["metadata.name", "metadata.namespace", ...(IMMUTABLE_FIELDS[type] ?? []), ...(isMutable ? [] : contents)];
}
