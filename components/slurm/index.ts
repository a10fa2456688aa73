// Everything that components/platform may import from this part.
export type {
  IsolationSettings,
  JailMountArgs,
  LoginSettings,
  PartitionArgs,
  SlurmSettings,
  WorkerSettings,
} from "./args";
export { validateSlurmCluster, type SlurmClusterSettings } from "./checks";
export { jailPathErrors } from "./checks/mounts";
export { workerLabelsAndTaints } from "./node-set-manifest";
export { CertManager } from "./operators/cert-manager";
export { FeatureDiscovery } from "./operators/feature-discovery";
export { GpuOperator } from "./operators/gpu-operator";
export { Kruise } from "./operators/kruise";
export { NetworkOperator } from "./operators/network-operator";
export { PrometheusDefinitions } from "./operators/prometheus-definitions";
export { Soperator } from "./operators/soperator";
export { CONTAINERS, controlPlaneWorkloads, workerContainer } from "./sizing";
export { SlurmCluster } from "./slurm-cluster";
export { upgradeBackupName } from "./upgrades";
export type { UsersAndAccountsArgs } from "./users/args";
