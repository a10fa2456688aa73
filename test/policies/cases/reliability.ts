import { FAILS, OPTION, PASSES } from "./case";

const AKS = "ManagedCluster";
const NETWORK = `${AKS} networkProfile`;
const SLURM = "SlurmCluster spec";
const ROLES = `${SLURM}.slurmNodes`;
const PARTITION = `${SLURM}.partitionConfiguration.partitions.0`;
const GPU = "NodeSet:gpu spec";
const CHI = "ClickHouseInstallation spec";
const CLUSTER = `${CHI}.configuration.clusters.0`;
const SOPERATOR = "Release:soperator values";
const WATCHED = "Release:clickhouse-operator values.configs.files.config|yaml.watch.namespaces";
const WAIT = "metadata.annotations.pulumi|com/waitFor";
const DRIVER = "Release:gpu-operator values.driver";
const PEER_MEMORY = { [`${DRIVER}.rdma.enabled`]: true };
const NCCL_FILE = "NodeSet:h100 spec.slurmd.volumes.jailSubMounts.0";
const WITHOUT_SYSCTL = { "NodeSet:cpu spec.customInitContainers": undefined };
const NO_AUTO_DETECT = Object.fromEntries(
  ["cpu", "high-mem", "gpu", "mpi", "h100"].map((set) => [
    `NodeSet:${set} spec.nodeConfig.gresConfig`,
    ["AutoDetect=off"],
  ]),
);
const SHORT_QOS = { [`${PARTITION}.config`]: "QOS=short" };
const EXISTING_QOS = "SlurmCluster metadata.annotations.azure-slurm/existing-qos";
const ONE_SPARE_SOURCE = {
  [ROLES]: {},
  [`${SLURM}.volumeSources`]: ["jail", "state", "spare"].map((name) => ({ name, emptyDir: {} })),
};
const KEEP_NODES_COMMAND = "Job:keep-nodes spec.template.spec.containers.0.command";
const DAEMON_COMMAND = "DaemonSet:gpu-scratch spec.template.spec.initContainers.0.command";
const APPARMOR_PROFILE = "NodeSet:cpu spec.slurmd.security.appArmorProfile";
const GALERA = {
  "MariaDB spec.replicas": 3,
  "MariaDB spec.galera": { enabled: true, config: { reuseStorageVolume: true } },
};
const BUILT_IN_DATABASE = { [`${ROLES}.accounting.mariadbOperator`]: { enabled: true, resources: { memory: "64Gi" } } };

export const reliabilityCases = {
  "accounting-connection": [
    ["MariaDB spec.replicas", 3, PASSES],
    [`${ROLES}.accounting.externalDB.host`, "accounting-db-primary.research.svc", PASSES],
    ["User:slurm spec.require.x509", true, PASSES],
  ],
  "aks-address-capacity": [
    [`${NETWORK}.podCidr`, "10.244.0.0/18", PASSES],
    ["Subnet:nodes addressPrefix", "10.150.0.0/25", PASSES],
    [`${NETWORK}.networkPluginMode`, "", FAILS, { "Subnet:nodes addressPrefix": "10.150.0.0/22" }],
  ],
  "aks-api-settings": [
    [`${AKS} apiServerAccessProfile.authorizedIPRanges`, ["198.18.7.7"], PASSES],
    [`${AKS} apiServerAccessProfile.privateDNSZone`, "none", PASSES],
    [`${AKS} identity.type`, "SystemAssigned", PASSES],
  ],
  "aks-automatic-drains": [
    [`${AKS} autoUpgradeProfile.nodeOSUpgradeChannel`, "SecurityPatch", FAILS],
    [`${AKS} autoUpgradeProfile.upgradeChannel`, "patch", PASSES],
  ],
  "aks-identity-order": [[`${AKS} @dependencies`, [], OPTION]],
  "aks-nat-gateway": [
    ["Subnet:nodes natGateway", {}, FAILS],
    [
      `${AKS} apiServerAccessProfile.authorizedIPRanges`,
      ["198.18.7.7"],
      PASSES,
      { [`${AKS} @dependencies`]: [], [`${AKS} @waitsFor`]: "Subnet:nodes" },
    ],
  ],
  "aks-network-for-slurm": [[`${NETWORK}.networkDataplane`, "azure", FAILS]],
  "aks-pool-drift": [
    [`${AKS} @ignoreChanges`, [], OPTION],
    ["AgentPool:high-mem enableAutoScaling", true, PASSES],
  ],
  "aks-pool-order": [["AgentPool:gpu @dependencies", [], OPTION]],
  "aks-pool-settings": [
    [
      `${AKS} agentPoolProfiles.1.maxPods`,
      300,
      PASSES,
      {
        [`${AKS} @ignoreChanges`]: [],
        [`${AKS} agentPoolProfiles.1`]: { name: "second", powerState: { code: "Running" } },
      },
    ],
    ["AgentPool:cpu capacityReservationGroupID", "/x", PASSES],
    ["AgentPool:gpu upgradeSettings.maxUnavailable", "0", FAILS],
    ["AgentPool:gpu osDiskSizeGB", 20, PASSES],
    ["AgentPool:cpu maxCount", 1001, FAILS],
    ["AgentPool:high-mem minCount", 1, PASSES],
    ["AgentPool:cpu spotMaxPrice", 0, PASSES],
    ["AgentPool:gpu maxPods", 300, PASSES],
    ["AgentPool:gpu nodeLabels", { "kubernetes.azure.com/role": "x" }, PASSES],
  ],
  "aks-ranges": [
    [`${NETWORK}.serviceCidr`, "10.150.0.0/20", FAILS],
    [`${NETWORK}.podCidr`, "172.16.0.0/12", PASSES],
    [`${NETWORK}.dnsServiceIP`, "100.80.0.1", FAILS],
  ],
  "aks-redundancy": [
    [`${AKS} sku.tier`, "Free", FAILS],
    [`${AKS} agentPoolProfiles.0.availabilityZones`, ["1"], FAILS],
  ],
  "aks-system-pool": [
    [`${AKS} agentPoolProfiles.0.count`, 1, FAILS],
    [`${AKS} agentPoolProfiles.0.vmSize`, "Standard_B4ms", PASSES],
  ],
  "aks-system-pool-reserved": [[`${AKS} agentPoolProfiles.0.nodeTaints`, [], FAILS]],
  "aks-version": [[`${AKS} kubernetesVersion`, "1.30.4", PASSES]],
  "aks-version-skew": [
    ["AgentPool:gpu orchestratorVersion", "1.37", PASSES],
    [`${AKS} kubernetesVersion`, "1.40.1", PASSES],
  ],
  "alert-unheard": [
    ["MetricAlert:home-full actions", [], FAILS],
    ["ScheduledQueryRule:controller-down actions.actionGroups", [], FAILS],
  ],
  "auto-named": [
    ["NodeSet:cpu metadata", { name: "cpu-1a2b", annotations: { "pulumi.com/autonamed": "true" } }, FAILS],
  ],
  "azure-names": [
    ["AgentPool:cpu agentPoolName", "high-mem", PASSES],
    ["FileShare:home shareName", "my--share", PASSES],
  ],
  "backup-identity": [
    ["PhysicalBackup spec.podMetadata.labels", { team: "hpc" }, FAILS],
    ["ServiceAccount:accounting-backup metadata.annotations", {}, FAILS],
  ],
  "backup-storage": [
    ["PhysicalBackup spec.storage", { s3: {}, volume: {} }, FAILS],
    ["Release:mariadb-operator version", "25.10.2", PASSES],
    ["PhysicalBackup spec.stagingStorage", { volume: { emptyDir: {} } }, PASSES],
  ],
  "bastion-security-rules": [
    ["NetworkSecurityGroup:bastion securityRules.1.sourceAddressPrefix", "VirtualNetwork", FAILS],
    ["NetworkSecurityGroup:bastion securityRules.5.destinationPortRanges", ["22"], FAILS],
  ],
  "bastion-settings": [
    ["BastionHost sku.name", "Basic", PASSES],
    [
      "Subnet:endpoints addressPrefix",
      "10.150.128.0/27",
      PASSES,
      { "Subnet:endpoints subnetName": "AzureBastionSubnet" },
    ],
  ],
  "cache-fuse-cpu": [["AlluxioRuntime spec.fuse.resources.requests.cpu", "10m", PASSES]],
  "cache-heap": [["AlluxioRuntime spec.fuse.jvmOptions", ["-XX:+UseG1GC"], FAILS]],
  "cache-memory": [
    [
      "AlluxioRuntime spec.tieredstore.levels.0.quota",
      "9G",
      PASSES,
      { "AlluxioRuntime spec.tieredstore.levels.0": { mediumtype: "MEM", quota: "1Gi" } },
    ],
  ],
  "cache-metadata-size": [
    ["AlluxioRuntime spec.properties.alluxio|master|metastore|inode|cache|max|size", "1000000", FAILS],
    ["AlluxioRuntime spec.properties.alluxio|user|metadata|cache|max|size", "200000", FAILS],
    ["AlluxioRuntime spec.fuse.properties.alluxio|user|metadata|cache|max|size", "200000", PASSES],
    ["AlluxioRuntime spec.master.jvmOptions", ["-Xmx8G", "-Xmx256M"], PASSES],
    [
      "AlluxioRuntime spec.master.jvmOptions",
      ["-Xmx8g"],
      PASSES,
      {
        "AlluxioRuntime spec.master.jvmOptions": ["-Xmx16G"],
        "AlluxioRuntime spec.properties.alluxio|master|metastore|inode|cache|max|size": undefined,
      },
    ],
  ],
  "cache-source-sync": [
    ["AlluxioRuntime spec.properties.alluxio|user|file|metadata|sync|interval", "-1", FAILS],
    ["AlluxioRuntime spec.fuse.properties.alluxio|user|file|metadata|sync|interval", "-1", PASSES],
    ["AlluxioRuntime spec.fuse.args", ["fuse", "--fuse-opts=kernel_cache,ro"], FAILS],
  ],
  "clickhouse-keeper": [[`${CLUSTER}.layout.replicasCount`, 2, PASSES]],
  "clickhouse-names": [
    [`${CLUSTER}.name`, "main_cluster", PASSES],
    ["ClickHouseInstallation metadata.name", "a".repeat(38), PASSES],
  ],
  "clickhouse-operator-rights": [
    [
      "Role:sconfigcontroller rules.0.verbs",
      ["get", "list"],
      FAILS,
      {
        [`${CLUSTER}.secret`]: { auto: "yes" },
        "Release:clickhouse-operator @gone": true,
        "Deployment:portal spec.template.spec": {
          serviceAccountName: "research-sconfigcontroller",
          containers: [{ image: "altinity/clickhouse-operator:0.25.6" }],
        },
        "Role:sconfigcontroller rules.0": { resources: ["secrets"], verbs: ["*"] },
      },
    ],
  ],
  "clickhouse-operator-version": [
    ["Release:clickhouse-operator version", "0.22.2", PASSES],
    ["Release:clickhouse-operator values.operator.image.tag", "0.19.1", PASSES],
  ],
  "clickhouse-operator-watch": [
    [WATCHED, ["other"], FAILS],
    [WATCHED, ["*"], FAILS],
    [WATCHED, { include: ["research"] }, FAILS],
    ["Release:clickhouse-operator values.operator.env", [{ name: "WATCH_NAMESPACES", value: "a1,b2" }], PASSES],
  ],
  "clickhouse-settings": [
    [`${CLUSTER}.secure`, true, PASSES],
    [
      `${CHI}.configuration.users.admin/allow_databases/database`,
      ["slurm"],
      PASSES,
      { [`${CHI}.configuration.users`]: { "admin/grants/query": ["GRANT SELECT ON slurm.*"] } },
    ],
  ],
  "clickhouse-templates": [
    [`${CHI}.defaults.templates.podTemplate`, "sever", FAILS],
    [`${CHI}.templates.serviceTemplates`, [{ name: "spare" }], PASSES],
  ],
  "collection-rule-order": [["DataCollectionRule @dependencies", [], OPTION]],
  "container-insights-rule": [["DataCollectionRuleAssociation @gone", true, OPTION]],
  "controller-shutdown": [
    [`${ROLES}.controller.volumes.customMounts`, [{ mountPath: "/opt/bin/slurm/other.sh" }], FAILS],
    [
      `${ROLES}.controller.slurmctld.image`,
      "mirror.example.org/controller_slurmctld:4.1.7",
      PASSES,
      { [`${ROLES}.controller.volumes.customMounts`]: [], [`${ROLES}.controller.slurmctld.image`]: "our-controller:1" },
    ],
  ],
  "database-fits-pool": [
    ["MariaDB spec.replicas", 5, PASSES, { "MariaDB spec.affinity.antiAffinityEnabled": true }],
    [`${CLUSTER}.layout.replicasCount`, 4, PASSES],
    ["MariaDB spec.resources.requests.memory", "64Gi", PASSES],
    ["AgentPool:services vmSize", "Standard_D16d_v5", PASSES],
    [
      "AgentPool:services availabilityZones",
      [],
      FAILS,
      { "StorageClass:analytics-premium-zrs parameters.skuName": "PremiumV2_LRS" },
    ],
  ],
  "database-redundancy": [["MariaDB spec.replicas", 1, FAILS, { ...GALERA, [`${CLUSTER}.layout.replicasCount`]: 2 }]],
  "dataset-mounts": [
    ["Dataset spec.mounts.0.mountPoint", "https://lab/genomes?a=1&b=2", PASSES],
    ["Dataset spec.mounts.0.mountPoint", "pvc://genomes/reference", PASSES, { "Dataset metadata.name": "genomes" }],
    ["Dataset spec.mounts.0.encryptOptions.0.valueFrom.secretKeyRef.name", "s3.keys", PASSES],
  ],
  "dataset-placement": [["Dataset spec.placement", "Exclusive", FAILS]],
  "dataset-runtime-name": [["AlluxioRuntime metadata.name", "genomes-cache", PASSES]],
  "driver-upgrades": [
    ["Release:gpu-operator values.driver.upgradePolicy.autoUpgrade", true, FAILS],
    ["NicClusterPolicy spec.ofedDriver.upgradePolicy.autoUpgrade", true, PASSES],
  ],
  "empty-settings": [
    [`${ROLES}.accounting.slurmdbdConfig`, {}, PASSES],
    [`${GPU}.gpu`, {}, PASSES],
    ["MariaDB spec.updateStrategy", {}, PASSES],
  ],
  "fluid-names": [["Dataset metadata.name", "1000-genomes", PASSES]],
  "fluid-values": [
    ["Release:fluid values.runtime.mountRoot", "/opt/runtime.mnt", PASSES],
    ["Release:fluid values.csi", {}, FAILS],
    ["Release:fluid namespace", "caches", FAILS],
  ],
  "galera-config-volume": [["MariaDB spec.galera.config.reuseStorageVolume", false, FAILS, GALERA]],
  "gpu-driver": [
    ["AgentPool:gpu gpuProfile.driver", "Install", FAILS],
    ["Release:gpu-operator @gone", true, OPTION],
  ],
  "gpu-driver-version": [
    [`${DRIVER}.version`, "", FAILS],
    [`${DRIVER}.enabled`, true, FAILS, { [DRIVER]: { enabled: false } }],
    ["Release:gpu-operator valueYamlFiles", [], FAILS, { [DRIVER]: {}, "Release:gpu-operator valueYamlFiles": [{}] }],
  ],
  "gpu-first-start": [[`${GPU}.initialNumberEphemeralNodes`, 0, PASSES, { "NodeSet:h100 @gone": true }]],
  "gpu-health-check": [
    [
      `${SLURM}.customSlurmConfig`,
      "# HealthCheckProgram=/x",
      FAILS,
      { [`${SLURM}.healthCheckConfig`]: undefined, [`${SLURM}.customSlurmConfig`]: "healthcheckprogram=/x" },
    ],
    [`${SLURM}.healthCheckConfig`, null, FAILS],
  ],
  "gpu-peer-memory": [["Release:gpu-operator values.driver.rdma.enabled", true, PASSES]],
  "gpu-pod-eviction": [
    [`${DRIVER}.manager.env.0.value`, "true", FAILS, PEER_MEMORY],
    [`${DRIVER}.rdma.enabled`, true, PASSES, { [`${DRIVER}.manager`]: {} }],
    [`${DRIVER}.upgradePolicy.autoUpgrade`, false, PASSES, { [DRIVER]: { rdma: { enabled: true } } }],
    [
      "AgentPool:gpu enableAutoScaling",
      true,
      PASSES,
      { ...PEER_MEMORY, [`${DRIVER}.manager`]: {}, "AgentPool:gpu enableAutoScaling": false },
    ],
  ],
  "gpu-pool-surge": [
    ["AgentPool:gpu upgradeSettings.maxSurge", "1", FAILS],
    ["AgentPool:high-mem capacityReservationGroupID", "/x", PASSES],
  ],
  "gpu-sockets": [
    [`${GPU}.nodeConfig.static`, "Boards=1 SocketsPerBoard=2 CoresPerSocket=48 Gres=gpu:4", PASSES],
    [
      `${GPU}.nodeConfig.static`,
      "sockets=8 CoresPerSocket=12",
      PASSES,
      { [`${GPU}.nodeConfig.static`]: "Boards=2 SocketsPerBoard=2" },
    ],
    [
      `${GPU}.nodeConfig.gresConfig`,
      ["Name=gpu Type=a100"],
      FAILS,
      { [`${GPU}.nodeConfig`]: { static: "Sockets=2", gresConfig: ["AutoDetect=off Name=gpu File=/dev/nvidia[0-3]"] } },
    ],
    [`${GPU}.nodeSelector`, { "node.kubernetes.io/instance-type": "Standard_NC48ads_A100_v4" }, PASSES],
  ],
  "gpu-topology-label": [["AgentPool:gpu nodeLabels", { team: "ml" }, FAILS]],
  "gres-auto-detect": [
    [`${GPU}.nodeConfig.gresConfig`, ["AutoDetect=off Name=gpu File=/dev/nvidia[0-3]"], PASSES],
    [
      `${GPU}.nodeConfig.gresConfig`,
      ["Name=gpu Type=a100", "autodetect=nvml"],
      PASSES,
      { [`${GPU}.nodeConfig.gresConfig`]: ["AutoDetect=NVIDIA"] },
    ],
    [`${GPU}.nodeConfig.gresConfig`, ["AutoDetect=nvml"], FAILS, NO_AUTO_DETECT],
    [`${GPU}.nodeConfig.gresConfig`, ["AutoDetect=nvml", "AutoDetect=off"], FAILS, NO_AUTO_DETECT],
    ["NodeSet:cpu spec.nodeConfig.gresConfig", [], FAILS, NO_AUTO_DETECT],
    [
      "NodeSet:mpi spec.gpu.enabled",
      true,
      PASSES,
      { ...NO_AUTO_DETECT, "NodeSet:mpi spec.nodeConfig.gresConfig": undefined },
    ],
    [
      "NodeSet:cpu spec.replicas",
      1,
      FAILS,
      { ...NO_AUTO_DETECT, "NodeSet:cpu spec.nodeConfig.gresConfig": undefined, "NodeSet:cpu spec.replicas": 0 },
    ],
  ],
  "infiniband-driver": [
    ["NicClusterPolicy @gone", true, OPTION],
    ["NicClusterPolicy spec.tolerations", [{ key: "other", operator: "Exists" }], FAILS],
  ],
  "infiniband-one-zone": [
    ["AgentPool:cpu vmSize", "Standard_HB176rs_v4", PASSES, { "AgentPool:cpu availabilityZones": ["1", "2"] }],
  ],
  "infiniband-pool-size": [
    ["AgentPool:mpi maxCount", 273, PASSES, { "AgentPool:mpi enableAutoScaling": true, "AgentPool:mpi maxCount": 272 }],
    ["AgentPool:h100 count", 301, PASSES, { "AgentPool:h100 enableAutoScaling": false, "AgentPool:h100 count": 300 }],
  ],
  "inline-children": [["VirtualNetwork subnets", [], PASSES]],
  "jail-file-mounts": [
    [
      `${NCCL_FILE}.volumeSource.configMap.items`,
      [{ key: "nccl.conf" }, { key: "node-sets" }],
      FAILS,
      {
        [NCCL_FILE]: {
          subPath: "nccl.conf",
          volumeSource: { configMap: { name: "research-files", items: [{ key: "nccl.conf" }] } },
        },
      },
    ],
    [
      "ConfigMap:slurm-files immutable",
      false,
      FAILS,
      {
        [NCCL_FILE]: { subPath: "nccl.conf", volumeSource: { configMap: { name: "research-files" } } },
        "ConfigMap:slurm-files immutable": true,
      },
    ],
    [
      `${NCCL_FILE}.volumeSource.configMap.name`,
      "research-files",
      PASSES,
      { [NCCL_FILE]: { subPath: "nccl.conf", volumeSource: { configMap: { name: "elsewhere" } } } },
    ],
  ],
  "jail-mounts": [
    [`${GPU}.slurmd.volumes.jailSubMounts.0.name`, "boot", PASSES],
    [`${ROLES}.login.volumes.jailSubMounts.0.mountPath`, "/shared", PASSES],
  ],
  "jail-mounts-everywhere": [[`${GPU}.slurmd.volumes.jailSubMounts`, [{ mountPath: "/home" }], FAILS]],
  "kruise-feature-gates": [["Release:kruise values.featureGates", "ImagePullJobGate=true", FAILS]],
  "kubernetes-provider": [
    ["kubernetes kubeconfig", "args: [get-token, --login, devicecode]", PASSES],
    ["kubernetes deleteUnreachable", "true", PASSES],
  ],
  "kubernetes-provider-identity": [["kubernetes clusterIdentifier", null, FAILS]],
  "log-alert-limits": [
    ["ScheduledQueryRule:controller-down windowSize", "P7D", PASSES],
    ["ScheduledQueryRule:controller-down overrideQueryTimeRange", "PT49H", PASSES],
    ["ScheduledQueryRule:controller-down evaluationFrequency", "P1D", PASSES],
    ["ScheduledQueryRule:controller-down criteria.allOf.0.query", "T | where At > ago(7d)", PASSES],
  ],
  "login-host-names": [
    [`${ROLES}.login.size`, 3, PASSES],
    ["Service:login-0 metadata.name", "login", FAILS],
    ["Service:login-1 metadata.namespace", "other", PASSES],
  ],
  "login-source-ranges": [[`${ROLES}.login.sshdServiceLoadBalancerSourceRanges`, ["198.18.7.0/24"], PASSES]],
  "lustre-client-version": [
    ["DaemonSet:noble spec.template.spec.initContainers.0.env.1.value", "2.16.1", PASSES],
    ["DaemonSet:jammy spec.template.spec.containers.0.env.1.value", "2.15.7", PASSES],
  ],
  "mariadb-buffer-pool": [
    ["MariaDB spec.myCnf", "[mysqld]\ninnodb-buffer-pool-size = 32g # plenty\n", PASSES],
    [
      "MariaDB spec.myCnf",
      "[mariadb]\nloose_innodb_buffer_pool_size=34359738368\n[client]\ninnodb_buffer_pool_size=1M",
      PASSES,
    ],
    ["MariaDB spec.resources.limits.memory", "8G", PASSES],
    [`${ROLES}.accounting.mariadbOperator.resources.memory`, "16Gi", PASSES, BUILT_IN_DATABASE],
  ],
  "mariadb-connections": [
    ["User:slurm spec.maxUserConnections", 20, FAILS],
    ["MariaDB spec.username", "slurm", PASSES],
  ],
  "mariadb-deprecated-host": [
    ["MariaDB spec.image", "docker-registry1.mariadb.com/library/mariadb:11.8.8", PASSES],
    ["Release:mariadb-operator repositoryOpts.repo", "https://helm.mariadb.com/mariadb-operator", PASSES],
  ],
  "mariadb-startup-probe": [
    ["MariaDB spec.startupProbe.failureThreshold", 10, FAILS, { "MariaDB spec.galera.enabled": true }],
  ],
  "mariadb-replicas": [
    ["MariaDB spec.replicas", 3, PASSES],
    ["MariaDB spec.replicas", 4, FAILS, GALERA],
    ["MariaDB spec.replication.enabled", true, PASSES, GALERA],
    ["MariaDB spec.galera.primary.podIndex", 3, PASSES, GALERA],
  ],
  "mariadb-security-context": [["MariaDB spec.podSecurityContext", {}, PASSES]],
  "misplaced-field": [
    [`${CHI}.templates.serviceTemplates.0.spec.securityContext`, { fsGroup: 101 }, PASSES],
    [`${CHI}.templates.podTemplates.0.spec.securityContext.capabilities`, { drop: ["ALL"] }, PASSES],
    [`${CHI}.templates.volumeClaimTemplates.0.spec.reclaimPolicy`, "Retain", PASSES],
    [`${ROLES}.controller.slurmctld.resources.requests`, { cpu: 1 }, PASSES],
    ["Dataset spec.mounts.0.options.encryptOptions", [], PASSES],
    ["AlluxioRuntime spec.worker.tolerations", [], PASSES],
  ],
  "namespace-allows-privilege": [
    ["Namespace:platform metadata.labels.pod-security|kubernetes|io/enforce", "baseline", PASSES],
  ],
  "nccl-topology": [["NodeSet:h100 spec.slurmd.volumes.jailSubMounts", [], FAILS]],
  "nic-policy-name": [["NicClusterPolicy metadata.name", "policy", FAILS]],
  "node-set-fits-pool": [
    [`${GPU}.slurmd.resources.cpu`, 96, PASSES],
    [`${GPU}.slurmd.resources.nvidia|com/gpu`, 8, PASSES],
    [`${GPU}.replicas`, 9, PASSES],
    ["NodeSet:cpu spec.tolerations", [{ key: "azure-slurm/node-set" }], FAILS],
  ],
  "node-set-gpus": [
    [`${GPU}.nodeConfig.static`, "CPUs=96 Gres=gpu:a100:2", FAILS],
    [`${GPU}.slurmd.resources.nvidia|com/gpu`, 0, FAILS],
    [`${GPU}.gpu.enabled`, false, FAILS],
  ],
  "node-set-minimum": [
    [`${SLURM}.customSlurmConfig`, "SuspendExcNodes=h100-[0-1],high-mem-[0-1]", FAILS],
    [`${SLURM}.customSlurmConfig`, "SuspendExcNodes=gpu:1,h100-[0-1]", FAILS],
  ],
  "node-set-parent": [["NodeSet:cpu metadata.annotations", {}, FAILS]],
  "node-set-resources": [
    [`${GPU}.nodeConfig.static`, "Boards=1", FAILS],
    [`${GPU}.nodeConfig.static`, "CPUs=96 Feature=a100", FAILS],
    [`${GPU}.slurmd.resources.memory`, "0", FAILS],
  ],
  "node-set-resume-failure": [[`${SLURM}.customSlurmConfig`, "# ResumeFailProgram=/x", FAILS]],
  "node-set-scale-in": [
    [`${SLURM}.slurmConfig.suspendTime`, 1_000_000_000, FAILS],
    [`${GPU}.workerAnnotations`, {}, FAILS],
  ],
  "node-set-scripts": [["NodeSet:cpu spec.slurmd.volumes", { jail: {} }, FAILS]],
  "node-set-shared-memory": [
    [
      `${GPU}.slurmd.volumes.sharedMemorySize`,
      "32Gi",
      FAILS,
      { [`${GPU}.slurmd.resources.memory`]: "30Gi", [`${GPU}.slurmd.volumes.sharedMemorySize`]: "8Gi" },
    ],
  ],
  "one-cluster-per-namespace": [
    [
      "SlurmCluster:portal metadata.namespace",
      "research",
      PASSES,
      { "Deployment:portal @type": "kubernetes:slurm.nebius.ai/v1:SlurmCluster" },
    ],
  ],
  "one-owner-per-crd": [
    ["Release:gpu-operator values.nfd.enabled", true, FAILS],
    ["Release:network-operator values.nfd.enabled", true, FAILS],
    ["Release:mariadb-operator values.crds.enabled", true, PASSES],
    [
      "Release:soperator skipCrds",
      false,
      FAILS,
      { "Release:soperator skipCrds": true, "Release:fluid chart": "helm-soperator-crds" },
    ],
    ["Release:fluid chart", "mariadb-operator/mariadb-operator-crds", PASSES],
  ],
  "operator-missing": [
    ["Release:kruise chart", "other", FAILS],
    ["Release:mariadb-operator @gone", true, OPTION],
  ],
  "operator-order": [["NicClusterPolicy @dependencies", [], OPTION]],
  "partition-node-sets": [
    [`${PARTITION}.nodeSetRefs`, "cpus", PASSES],
    [`${GPU}.replicas`, 0, PASSES],
  ],
  "partition-preemption": [
    [
      `${PARTITION}.config`,
      "Default=YES",
      FAILS,
      { [`${SLURM}.partitionConfiguration.partitions.1`]: { name: "urgent", isAll: true, config: "prioritytier=2" } },
    ],
  ],
  "partition-qos": [
    [`${PARTITION}.config`, "Default=YES qos=short", PASSES, { [`${PARTITION}.config`]: 'QOS="Normal" AllowQos=ALL' }],
    [`${SLURM}.partitionConfiguration.rawConfig`, ["PartitionName=a AllowQos=normal,long"], PASSES],
    [`${SLURM}.customSlurmConfig`, "PartitionName=a DenyQos=low\nPartitionName=b DenyQos=normal", PASSES],
    [EXISTING_QOS, "long", FAILS, { ...SHORT_QOS, [EXISTING_QOS]: "long, Short" }],
  ],
  "password-characters": [
    ["Secret:platform-accounting-slurm stringData.password", "a#b", PASSES],
    [
      "Secret:platform-analytics-admin data.password",
      btoa("a<b"),
      PASSES,
      { "Secret:platform-analytics-admin stringData": undefined },
    ],
  ],
  "private-dns-zone": [
    [
      "PrivateDnsZoneGroup:storage privateDnsZoneConfigs.0.privateDnsZoneId",
      "/x/privateDnsZones/privatelink.blob.core.windows.net",
      FAILS,
    ],
  ],
  "public-address-sku": [["PublicIPAddress:egress sku.name", "Basic", PASSES]],
  "role-assignment-unique": [
    [
      "RoleAssignment:aks-dns scope",
      "/x",
      PASSES,
      {
        "RoleAssignment:aks-network scope": "/X",
        "RoleAssignment:aks-network roleDefinitionId": "a",
        "RoleAssignment:aks-dns roleDefinitionId": "a",
      },
    ],
  ],
  "role-principal-type": [["RoleAssignment:aks-network principalType", "User", FAILS]],
  "run-command-failure": [
    ["VirtualMachineRunCommandByVirtualMachine:wait treatFailureAsDeploymentFailure", false, FAILS],
  ],
  "slurm-acceptance": [
    ["Job:acceptance @gone", true, OPTION],
    ["Job:acceptance @dependencies", [], OPTION],
    ["Job:acceptance metadata.annotations.pulumi|com/skipAwait", "true", PASSES],
    [
      KEEP_NODES_COMMAND,
      ["sinfo"],
      FAILS,
      { "Job:acceptance @gone": true, [KEEP_NODES_COMMAND]: ["sh", "-c", "srun true"] },
    ],
  ],
  "slurm-accounting": [
    [`${ROLES}.rest.enabled`, false, FAILS],
    [`${ROLES}.accounting.mariadbOperator.enabled`, true, PASSES],
    [`${ROLES}.accounting.externalDB.user`, "", FAILS],
  ],
  "slurm-accounts-enforced": [[`${SLURM}.customSlurmConfig`, "PriorityWeightFairshare=10", FAILS]],
  "slurm-conf-keys": [
    [`${SLURM}.customSlurmConfig`, "KillWait=1\n MaxArrySize=9", PASSES],
    [`${PARTITION}.config`, "Default=YES MaxTim=60", PASSES],
  ],
  "slurm-container-importer": [
    [
      `${SLURM}.plugStackConfig.pyxis.importerPath`,
      "/opt/slurm_scripts/importer.sh",
      FAILS,
      {
        [`${SLURM}.plugStackConfig.pyxis.importerPath`]: "/usr/local/bin/importer",
        [`${ROLES}.login.volumes`]: {},
      },
    ],
  ],
  "slurm-exporter": [[`${ROLES}.exporter.enabled`, true, PASSES, { [`${ROLES}.exporter`]: {} }]],
  "slurm-finished-jobs": [
    [`${SLURM}.slurmConfig.minJobAge`, 28_800, FAILS],
    [`${SLURM}.slurmConfig.minJobAge`, 0, FAILS],
    [`${SLURM}.slurmConfig.maxJobCount`, 20_000, FAILS, { [`${SLURM}.slurmConfig`]: { maxJobCount: 500_000 } }],
    [
      `${SLURM}.customSlurmConfig`,
      "KillWait=1",
      FAILS,
      { [`${SLURM}.slurmConfig`]: {}, [`${SLURM}.customSlurmConfig`]: "MinJobAge=300" },
    ],
  ],
  "slurm-job-defaults": [
    [`${PARTITION}.config`, "DefMemPerCPU=1000", FAILS],
    [`${PARTITION}.config`, "default=yes", FAILS],
  ],
  "slurm-login-service": [
    [`${ROLES}.login.sshdServiceType`, "ClusterIP", FAILS],
    [`${ROLES}.login.sshdServiceType`, "NodePort", FAILS],
  ],
  "slurm-names": [
    ["NodeSet:cpu metadata.name", "login", PASSES],
    ["NodeSet:cpu metadata.name", "a".repeat(43), PASSES],
    ["SlurmCluster metadata.name", "Research", PASSES],
  ],
  "slurm-needed-fields": [
    [`${ROLES}.controller.slurmctld.port`, 0, FAILS],
    [`${SLURM}.sConfigController.node.size`, 0, FAILS],
    [`${ROLES}.accounting.slurmdbdConfig`, null, FAILS],
  ],
  "slurm-node-limit": [["NodeSet:cpu spec.replicas", 1020, PASSES]],
  "slurm-partitions": [
    [`${SLURM}.partitionConfiguration.configType`, "default", FAILS],
    [`${PARTITION}.nodeSetRefs`, [], FAILS],
    [`${PARTITION}.config`, "State=UP\nSlurmUser=nobody", PASSES],
  ],
  "slurm-probes": [[`${ROLES}.login.sshd.readinessProbe`, {}, FAILS]],
  "slurm-references": [
    [`${SLURM}.sConfigController.node.k8sNodeFilterName`, "system", PASSES],
    [`${SLURM}.volumeSources.0.name`, "root", FAILS],
    [`${SLURM}.volumeSources.2`, { name: "nothing" }, PASSES, ONE_SPARE_SOURCE],
  ],
  "slurm-rights": [
    ["Role:sconfigcontroller rules.0.resources", ["secrets"], FAILS],
    ["Role:sconfigcontroller rules.6.verbs", ["list", "watch"], FAILS],
    ["Role:sconfigcontroller rules.6.resourceNames", ["other-rest-jwt-key"], PASSES],
    ["Role:exporter rules.0.resources", ["configmaps"], FAILS],
    [
      `${ROLES}.exporter.exporterContainer.args`,
      [],
      FAILS,
      { "Role:exporter rules": [], [`${ROLES}.exporter.exporterContainer.args`]: ["--standalone"] },
    ],
    [`${ROLES}.controller.serviceAccountName`, "", FAILS],
  ],
  "slurm-user-namespaces": [
    [`${GPU}.enableHostUserNamespace`, false, FAILS],
    [`${ROLES}.login.hostUsers`, false, PASSES],
  ],
  "slurm-version-order": [
    [`${ROLES}.controller.slurmctld.image`, "ctld:5.0.0-slurm26.05.1", PASSES],
    [`${GPU}.slurmd.image.tag`, "1.0.0-slurm23.11.1", PASSES],
  ],
  "slurmdbd-snapshot-isolation": [
    ["MariaDB spec.myCnf", "[mariadb]\ninnodb-snapshot-isolation", FAILS],
    [
      "MariaDB spec.image",
      "mariadb:11.6.2",
      FAILS,
      { "MariaDB spec.myCnf": "", "MariaDB spec.image": "mariadb:11.4.5" },
    ],
  ],
  "slurmdbd-tuning": [
    ["MariaDB spec.myCnf", "[mariadb]\ninnodb_buffer_pool_size=4G\ninnodb_lock_wait_timeout=60", FAILS],
  ],
  "soperator-crd-chart": [
    ["Release:soperator chart", "oci://mirror.example.org/helm-soperator-crds", PASSES],
    ["Release:fluid version", "1.23.0", FAILS, { "Release:fluid chart": "helm-soperator-crds" }],
  ],
  "soperator-flags": [
    [
      `${SOPERATOR}.controllerManager.manager.env.isMariadbCrdInstalled`,
      "false",
      FAILS,
      { ...BUILT_IN_DATABASE, [`${SOPERATOR}.controllerManager.manager.env.isMariadbCrdInstalled`]: true },
    ],
  ],
  "soperator-memory": [[`${SOPERATOR}.controllerManager.manager.resources.limits.memory`, "128Mi", FAILS]],
  "soperator-values": [
    [`${SOPERATOR}.serviceMonitor.enabled`, true, FAILS, { "Release:prometheus-crds @gone": true }],
    [`${SOPERATOR}.certManager.enabled`, false, PASSES],
    [`${SOPERATOR}.controllerManager.manager.env.slurmOperatorWatchNamespaces`, "a,b", PASSES],
  ],
  "sssd-everywhere": [
    [`${GPU}.sssd`, null, FAILS],
    [`${ROLES}.controller.sssd`, null, FAILS],
  ],
  "start-up-deadlock": [
    ["NodeSet:cpu @waitsFor", "SlurmCluster", OPTION],
    ["SlurmCluster @waitsFor", "NodeSet:high-mem", OPTION],
    ["AlluxioRuntime @waitsFor", "Dataset", OPTION],
  ],
  "peering-order": [["Subnet:nodes @dependencies", [], OPTION]],
  "subnet-order": [["Subnet:endpoints @dependencies", [], OPTION]],
  "subnet-ranges": [
    ["Subnet:endpoints addressPrefix", "10.150.1.0/24", PASSES],
    ["Subnet:endpoints addressPrefixes", ["10.151.0.0/24"], PASSES],
  ],
  "vault-secret-name": [
    [
      "Secret:vault-accounting-root secretName",
      "platform-vault-accounting-root",
      FAILS,
      { "Vault @gone": true, "Secret:vault-accounting-root @ignoreChanges": [] },
    ],
  ],
  "vault-secret-order": [["Secret:vault-accounting-root @dependencies", [], OPTION]],
  "vm-boot-diagnostics": [["VirtualMachine diagnosticsProfile.bootDiagnostics.enabled", false, FAILS]],
  "vm-custom-data-fixed": [["VirtualMachine @ignoreChanges", [], OPTION]],
  "vm-settings": [["VirtualMachine osProfile.adminUsername", "Admin", PASSES]],
  "wait-missing": [["MariaDB metadata.annotations", {}, FAILS]],
  "wait-never-ends": [
    [`SlurmCluster ${WAIT}`, "jsonpath={.status.phase}=Available", PASSES],
    [`NodeSet:cpu ${WAIT}`, "condition=PodsReady", PASSES],
    [
      `NodeSet:cpu ${WAIT}`,
      "jsonpath={.status.phase}=Ready",
      PASSES,
      { [`NodeSet:cpu ${WAIT}`]: "jsonpath={.status.phase}" },
    ],
    [`ClickHouseInstallation ${WAIT}`, "condition=Ready", PASSES],
    [`PhysicalBackup ${WAIT}`, "condition=Complete", PASSES, { "PhysicalBackup spec.schedule.immediate": false }],
  ],
  "worker-hardware": [
    ["AgentPool:gpu vmSize", "Standard_ND96isr_MI300X_v5", PASSES],
    [`${GPU}.nodeSelector`, { "node.kubernetes.io/instance-type": "Standard_D16pds_v5" }, PASSES],
  ],
  "worker-user-namespaces": [
    ["NodeSet:cpu spec.customInitContainers.0.command", ["sysctl", "kernel.unprivileged_userns_clone=1"], FAILS],
    ["AgentPool:cpu osSKU", "Ubuntu2404", FAILS, { ...WITHOUT_SYSCTL, "AgentPool:cpu osSKU": "Ubuntu2204" }],
    [
      "AgentPool:cpu orchestratorVersion",
      "1.35",
      FAILS,
      { ...WITHOUT_SYSCTL, "AgentPool:cpu orchestratorVersion": "1.34.9" },
    ],
    [
      DAEMON_COMMAND,
      ["true"],
      FAILS,
      { ...WITHOUT_SYSCTL, [DAEMON_COMMAND]: ["sysctl", "kernel.apparmor_restrict_unprivileged_userns=0"] },
    ],
    [APPARMOR_PROFILE, "unconfined", FAILS, { ...WITHOUT_SYSCTL, [APPARMOR_PROFILE]: "localhost/enroot" }],
  ],
};
