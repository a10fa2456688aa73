// Builders of the small resources that the tables of the storage and security packs are made of.
import { kubernetes, nested, resource } from "./support";

const API_VERSIONS = {
  AlluxioRuntime: "data.fluid.io/v1alpha1",
  Backup: "k8s.mariadb.com/v1alpha1",
  ClickHouseInstallation: "clickhouse.altinity.com/v1",
  ClickHouseKeeperInstallation: "clickhouse-keeper.altinity.com/v1",
  ClusterRole: "rbac.authorization.k8s.io/v1",
  ClusterRoleBinding: "rbac.authorization.k8s.io/v1",
  CronJob: "batch/v1",
  CustomResourceDefinition: "apiextensions.k8s.io/v1",
  DaemonSet: "apps/v1",
  Database: "k8s.mariadb.com/v1alpha1",
  Deployment: "apps/v1",
  Job: "batch/v1",
  MariaDB: "k8s.mariadb.com/v1alpha1",
  NetworkPolicy: "networking.k8s.io/v1",
  NicClusterPolicy: "mellanox.com/v1alpha1",
  NodeSet: "slurm.nebius.ai/v1alpha1",
  PhysicalBackup: "k8s.mariadb.com/v1alpha1",
  Role: "rbac.authorization.k8s.io/v1",
  RoleBinding: "rbac.authorization.k8s.io/v1",
  SlurmCluster: "slurm.nebius.ai/v1",
  StatefulSet: "apps/v1",
  StorageClass: "storage.k8s.io/v1",
};

export const CLICKHOUSE = "ClickHouseInstallation";
export const KEEPER = "ClickHouseKeeperInstallation";
export const HELM_TYPES = ["helm.sh/v3:Release", "helm.sh/v4:Chart"];

/** A Kubernetes object of a kind, in the core API group unless the kind is known to be in another. */
export function object(kind, body = {}, name = "test") {
  return kubernetes(API_VERSIONS[kind] ?? "v1", kind, { metadata: { name }, ...body });
}

/** A Kubernetes object with one value at a dotted path. */
export function objectWith(kind, path, value) {
  return object(kind, nested(path, value));
}

/** A Helm release or chart, of one of the `HELM_TYPES`. */
export function helm(type, inputs) {
  return resource(`kubernetes:${type}`, inputs);
}

export function clickHouseWithUsers(users) {
  return objectWith(CLICKHOUSE, "spec.configuration.users", users);
}

/** A PersistentVolume or a StorageClass of a CSI driver. The default is an NFS share in Azure Files. */
export function volume(kind, settings = {}) {
  const { driver = "file.csi.azure.com", attributes = { protocol: "nfs" }, mountOptions } = settings;
  const { volumeHandle = "group#account#share" } = settings;
  return kind === "StorageClass"
    ? object(kind, { provisioner: driver, parameters: attributes, mountOptions })
    : object(kind, { spec: { csi: { driver, volumeHandle, volumeAttributes: attributes }, mountOptions } });
}

/** The PersistentVolumeClaim `data`, which is bound to the PersistentVolume `test`. */
export function claim(accessModes = ["ReadWriteMany"]) {
  return object("PersistentVolumeClaim", { spec: { accessModes, volumeName: "test" } }, "data");
}

/** A SlurmCluster whose one volume source has this name and uses the claim `data`. */
export function slurmClusterOnClaim(sourceName, slurmNodes = {}) {
  const volumeSources = [{ name: sourceName, persistentVolumeClaim: { claimName: "data" } }];
  return object("SlurmCluster", { spec: { volumeSources, slurmNodes } });
}
