import type { Rule } from "../../engine/rule";
import { accountingConnection } from "./accounting/accounting-connection";
import { passwordCharacters } from "./accounting/password-characters";
import { slurmAccounting } from "./accounting/slurm-accounting";
import { slurmAccountsEnforced } from "./accounting/slurm-accounts-enforced";
import { slurmdbdSnapshotIsolation } from "./accounting/slurmdbd-snapshot-isolation";
import { slurmdbdTuning } from "./accounting/slurmdbd-tuning";
import { aksAddressCapacity } from "./aks/aks-address-capacity";
import { aksApiSettings } from "./aks/aks-api-settings";
import { aksAutomaticDrains } from "./aks/aks-automatic-drains";
import { aksIdentityOrder } from "./aks/aks-identity-order";
import { aksNatGateway } from "./aks/aks-nat-gateway";
import { aksNetworkForSlurm } from "./aks/aks-network-for-slurm";
import { aksPoolDrift } from "./aks/aks-pool-drift";
import { aksPoolOrder } from "./aks/aks-pool-order";
import { aksPoolSettings } from "./aks/aks-pool-settings";
import { aksRanges } from "./aks/aks-ranges";
import { aksRedundancy } from "./aks/aks-redundancy";
import { aksSystemPool } from "./aks/aks-system-pool";
import { aksSystemPoolReserved } from "./aks/aks-system-pool-reserved";
import { aksVersion } from "./aks/aks-version";
import { aksVersionSkew } from "./aks/aks-version-skew";
import { autoNamed } from "./azure/auto-named";
import { azureNames } from "./azure/azure-names";
import { roleAssignmentUnique } from "./azure/role-assignment-unique";
import { rolePrincipalType } from "./azure/role-principal-type";
import { vaultSecretName } from "./azure/vault-secret-name";
import { vaultSecretOrder } from "./azure/vault-secret-order";
import { cacheFuseCpu } from "./caches/cache-fuse-cpu";
import { cacheHeap } from "./caches/cache-heap";
import { cacheMemory } from "./caches/cache-memory";
import { cacheMetadataSize } from "./caches/cache-metadata-size";
import { cacheSourceSync } from "./caches/cache-source-sync";
import { datasetMounts } from "./caches/dataset-mounts";
import { datasetPlacement } from "./caches/dataset-placement";
import { datasetRuntimeName } from "./caches/dataset-runtime-name";
import { fluidNames } from "./caches/fluid-names";
import { fluidValues } from "./caches/fluid-values";
import { clickhouseKeeper } from "./clickhouse/clickhouse-keeper";
import { clickhouseNames } from "./clickhouse/clickhouse-names";
import { clickhouseOperatorRights } from "./clickhouse/clickhouse-operator-rights";
import { clickhouseOperatorVersion } from "./clickhouse/clickhouse-operator-version";
import { clickhouseOperatorWatch } from "./clickhouse/clickhouse-operator-watch";
import { clickhouseSettings } from "./clickhouse/clickhouse-settings";
import { clickhouseTemplates } from "./clickhouse/clickhouse-templates";
import { driverUpgrades } from "./gpus/driver-upgrades";
import { gpuDriver } from "./gpus/gpu-driver";
import { gpuDriverVersion } from "./gpus/gpu-driver-version";
import { gpuFirstStart } from "./gpus/gpu-first-start";
import { gpuHealthCheck } from "./gpus/gpu-health-check";
import { gpuPeerMemory } from "./gpus/gpu-peer-memory";
import { gpuPodEviction } from "./gpus/gpu-pod-eviction";
import { gpuPoolSurge } from "./gpus/gpu-pool-surge";
import { gpuSockets } from "./gpus/gpu-sockets";
import { gpuTopologyLabel } from "./gpus/gpu-topology-label";
import { gresAutoDetect } from "./gpus/gres-auto-detect";
import { infinibandDriver } from "./gpus/infiniband-driver";
import { infinibandOneZone } from "./gpus/infiniband-one-zone";
import { infinibandPoolSize } from "./gpus/infiniband-pool-size";
import { ncclTopology } from "./gpus/nccl-topology";
import { nicPolicyName } from "./gpus/nic-policy-name";
import { jailFileMounts } from "./jail/jail-file-mounts";
import { jailMounts } from "./jail/jail-mounts";
import { jailMountsEverywhere } from "./jail/jail-mounts-everywhere";
import { loginHostNames } from "./jail/login-host-names";
import { loginSourceRanges } from "./jail/login-source-ranges";
import { sssdEverywhere } from "./jail/sssd-everywhere";
import { emptySettings } from "./kubernetes/empty-settings";
import { kubernetesProvider } from "./kubernetes/kubernetes-provider";
import { kubernetesProviderIdentity } from "./kubernetes/kubernetes-provider-identity";
import { misplacedField } from "./kubernetes/misplaced-field";
import { namespaceAllowsPrivilege } from "./kubernetes/namespace-allows-privilege";
import { waitMissing } from "./kubernetes/wait-missing";
import { waitNeverEnds } from "./kubernetes/wait-never-ends";
import { backupIdentity } from "./mariadb/backup-identity";
import { backupStorage } from "./mariadb/backup-storage";
import { databaseFitsPool } from "./mariadb/database-fits-pool";
import { databaseRedundancy } from "./mariadb/database-redundancy";
import { galeraConfigVolume } from "./mariadb/galera-config-volume";
import { mariadbBufferPool } from "./mariadb/mariadb-buffer-pool";
import { mariadbConnections } from "./mariadb/mariadb-connections";
import { mariadbDeprecatedHost } from "./mariadb/mariadb-deprecated-host";
import { mariadbReplicas } from "./mariadb/mariadb-replicas";
import { mariadbSecurityContext } from "./mariadb/mariadb-security-context";
import { mariadbStartupProbe } from "./mariadb/mariadb-startup-probe";
import { alertUnheard } from "./monitoring/alert-unheard";
import { collectionRuleOrder } from "./monitoring/collection-rule-order";
import { containerInsightsRule } from "./monitoring/container-insights-rule";
import { logAlertLimits } from "./monitoring/log-alert-limits";
import { bastionSecurityRules } from "./network/bastion-security-rules";
import { bastionSettings } from "./network/bastion-settings";
import { inlineChildren } from "./network/inline-children";
import { peeringOrder } from "./network/peering-order";
import { privateDnsZone } from "./network/private-dns-zone";
import { publicAddressSku } from "./network/public-address-sku";
import { subnetOrder } from "./network/subnet-order";
import { subnetRanges } from "./network/subnet-ranges";
import { nodeSetFitsPool } from "./node-sets/node-set-fits-pool";
import { nodeSetGpus } from "./node-sets/node-set-gpus";
import { nodeSetMinimum } from "./node-sets/node-set-minimum";
import { nodeSetParent } from "./node-sets/node-set-parent";
import { nodeSetResources } from "./node-sets/node-set-resources";
import { nodeSetResumeFailure } from "./node-sets/node-set-resume-failure";
import { nodeSetScaleIn } from "./node-sets/node-set-scale-in";
import { nodeSetScripts } from "./node-sets/node-set-scripts";
import { nodeSetSharedMemory } from "./node-sets/node-set-shared-memory";
import { workerHardware } from "./node-sets/worker-hardware";
import { workerUserNamespaces } from "./node-sets/worker-user-namespaces";
import { kruiseFeatureGates } from "./operators/kruise-feature-gates";
import { lustreClientVersion } from "./operators/lustre-client-version";
import { oneOwnerPerCrd } from "./operators/one-owner-per-crd";
import { operatorMissing } from "./operators/operator-missing";
import { operatorOrder } from "./operators/operator-order";
import { soperatorCrdChart } from "./operators/soperator-crd-chart";
import { soperatorFlags } from "./operators/soperator-flags";
import { soperatorMemory } from "./operators/soperator-memory";
import { soperatorValues } from "./operators/soperator-values";
import { controllerShutdown } from "./slurm/controller-shutdown";
import { oneClusterPerNamespace } from "./slurm/one-cluster-per-namespace";
import { partitionNodeSets } from "./slurm/partition-node-sets";
import { partitionPreemption } from "./slurm/partition-preemption";
import { partitionQos } from "./slurm/partition-qos";
import { slurmAcceptance } from "./slurm/slurm-acceptance";
import { slurmConfKeys } from "./slurm/slurm-conf-keys";
import { slurmContainerImporter } from "./slurm/slurm-container-importer";
import { slurmExporter } from "./slurm/slurm-exporter";
import { slurmFinishedJobs } from "./slurm/slurm-finished-jobs";
import { slurmJobDefaults } from "./slurm/slurm-job-defaults";
import { slurmLoginService } from "./slurm/slurm-login-service";
import { slurmNames } from "./slurm/slurm-names";
import { slurmNeededFields } from "./slurm/slurm-needed-fields";
import { slurmNodeLimit } from "./slurm/slurm-node-limit";
import { slurmPartitions } from "./slurm/slurm-partitions";
import { slurmProbes } from "./slurm/slurm-probes";
import { slurmReferences } from "./slurm/slurm-references";
import { slurmRights } from "./slurm/slurm-rights";
import { slurmUserNamespaces } from "./slurm/slurm-user-namespaces";
import { slurmVersionOrder } from "./slurm/slurm-version-order";
import { startUpDeadlock } from "./slurm/start-up-deadlock";
import { runCommandFailure } from "./vms/run-command-failure";
import { vmBootDiagnostics } from "./vms/vm-boot-diagnostics";
import { vmCustomDataFixed } from "./vms/vm-custom-data-fixed";
import { vmSettings } from "./vms/vm-settings";

export const reliabilityRules: readonly Rule[] = [
  accountingConnection,
  aksAddressCapacity,
  aksApiSettings,
  aksAutomaticDrains,
  aksIdentityOrder,
  aksNatGateway,
  aksNetworkForSlurm,
  aksPoolDrift,
  aksPoolOrder,
  aksPoolSettings,
  aksRanges,
  aksRedundancy,
  aksSystemPool,
  aksSystemPoolReserved,
  aksVersion,
  aksVersionSkew,
  alertUnheard,
  autoNamed,
  azureNames,
  backupIdentity,
  backupStorage,
  bastionSecurityRules,
  bastionSettings,
  cacheFuseCpu,
  cacheHeap,
  cacheMemory,
  cacheMetadataSize,
  cacheSourceSync,
  clickhouseKeeper,
  clickhouseNames,
  clickhouseOperatorRights,
  clickhouseOperatorVersion,
  clickhouseOperatorWatch,
  clickhouseSettings,
  clickhouseTemplates,
  collectionRuleOrder,
  containerInsightsRule,
  controllerShutdown,
  databaseFitsPool,
  databaseRedundancy,
  datasetMounts,
  datasetPlacement,
  datasetRuntimeName,
  driverUpgrades,
  emptySettings,
  fluidNames,
  fluidValues,
  galeraConfigVolume,
  gpuDriver,
  gpuDriverVersion,
  gpuFirstStart,
  gpuHealthCheck,
  gpuPeerMemory,
  gpuPodEviction,
  gpuPoolSurge,
  gpuSockets,
  gpuTopologyLabel,
  gresAutoDetect,
  infinibandDriver,
  infinibandOneZone,
  infinibandPoolSize,
  inlineChildren,
  jailFileMounts,
  jailMounts,
  jailMountsEverywhere,
  kruiseFeatureGates,
  kubernetesProvider,
  kubernetesProviderIdentity,
  logAlertLimits,
  loginHostNames,
  loginSourceRanges,
  lustreClientVersion,
  mariadbBufferPool,
  mariadbConnections,
  mariadbDeprecatedHost,
  mariadbReplicas,
  mariadbSecurityContext,
  mariadbStartupProbe,
  misplacedField,
  namespaceAllowsPrivilege,
  ncclTopology,
  nicPolicyName,
  nodeSetFitsPool,
  nodeSetGpus,
  nodeSetMinimum,
  nodeSetParent,
  nodeSetResources,
  nodeSetResumeFailure,
  nodeSetScaleIn,
  nodeSetScripts,
  nodeSetSharedMemory,
  oneClusterPerNamespace,
  oneOwnerPerCrd,
  operatorMissing,
  operatorOrder,
  partitionNodeSets,
  partitionPreemption,
  partitionQos,
  passwordCharacters,
  peeringOrder,
  privateDnsZone,
  publicAddressSku,
  roleAssignmentUnique,
  rolePrincipalType,
  runCommandFailure,
  slurmAcceptance,
  slurmAccounting,
  slurmAccountsEnforced,
  slurmConfKeys,
  slurmContainerImporter,
  slurmExporter,
  slurmFinishedJobs,
  slurmJobDefaults,
  slurmLoginService,
  slurmNames,
  slurmNeededFields,
  slurmNodeLimit,
  slurmPartitions,
  slurmProbes,
  slurmReferences,
  slurmRights,
  slurmUserNamespaces,
  slurmVersionOrder,
  slurmdbdSnapshotIsolation,
  slurmdbdTuning,
  soperatorCrdChart,
  soperatorFlags,
  soperatorMemory,
  soperatorValues,
  sssdEverywhere,
  startUpDeadlock,
  subnetOrder,
  subnetRanges,
  vaultSecretName,
  vaultSecretOrder,
  vmBootDiagnostics,
  vmCustomDataFixed,
  vmSettings,
  waitMissing,
  waitNeverEnds,
  workerHardware,
  workerUserNamespaces,
];
