import { gzipSync } from "node:zlib";
import { POWERFUL_ROLES } from "../../../components/catalog/azure-ids";
import { FAILS, OPTION, PASSES } from "./case";

const AKS = "ManagedCluster";
const CONFIGURATION = "ClickHouseInstallation spec.configuration";
const LOGIN = "SlurmCluster spec.slurmNodes.login";
const OPERATOR = "Release:clickhouse-operator";
const PORTAL = "Deployment:portal spec.template.spec.containers.0";
const EGRESS = "NetworkPolicy:users spec";
const KEEP_NODES = "CronJob:keep-nodes spec.jobTemplate.spec.template.spec";
const SUPERVISORD = "ConfigMap:worker-processes data.supervisord|conf";
const OWN_SSHD_CONFIG = {
  "NodeSet:cpu spec.configMapRefSupervisord": undefined,
  "NodeSet:cpu spec.configMapRefSshd": "research-files",
  "ConfigMap:slurm-files data": { sshd_config: "Port 22\nAllowUsers root\n" },
};
const ALL_BUT_STORAGE = {
  [`${EGRESS}.egress`]: [
    { to: [{ ipBlock: { cidr: "0.0.0.0/0", except: ["10.150.128.0/24", "169.254.0.0/16", "168.63.129.16/32"] } }] },
  ],
};
const DISPOSABLE = "MariaDB metadata.annotations.azure-slurm/disposable-data";
const PUBLIC_API = { [`${AKS} apiServerAccessProfile`]: { authorizedIPRanges: ["198.18.7.0/24"] } };
const FROM_ANYWHERE = { "SecurityRule sourceAddressPrefix": "Internet", "SecurityRule destinationPortRange": "443" };
const PUBLIC_LOGIN = {
  [`${LOGIN}.sshdServiceAnnotations`]: {},
  [`${LOGIN}.sshdServiceLoadBalancerSourceRanges`]: ["198.18.7.0/24"],
};

/** The secret in the test cases, which no finding's message may contain. */
export const PASSWORD = "tr0ub4dor-and-3";

export const securityCases = {
  "accounting-tls": [["SlurmCluster spec.slurmNodes.accounting.externalDB.tls", {}, FAILS]],
  "aks-api-access": [
    [`${AKS} apiServerAccessProfile.enablePrivateCluster`, false, FAILS],
    [`${AKS} apiServerAccessProfile.authorizedIPRanges`, ["198.18.7.7", "128.0.0.0/1"], FAILS, PUBLIC_API],
  ],
  "aks-entra-rbac": [
    [`${AKS} enableRBAC`, false, PASSES],
    [`${AKS} aadProfile.enableAzureRBAC`, false, FAILS],
  ],
  "aks-local-accounts": [[`${AKS} disableLocalAccounts`, false, FAILS]],
  "aks-managed-identity": [[`${AKS} identity.type`, "None", FAILS]],
  "aks-network-policy": [[`${AKS} networkProfile`, { networkPlugin: "kubenet", networkPolicy: "calico" }, FAILS]],
  "aks-node-public-address": [
    ["AgentPool:cpu enableNodePublicIP", true, PASSES],
    [`${AKS} agentPoolProfiles.0.enableNodePublicIP`, true, PASSES],
    [
      `${AKS} agentPoolProfiles.1.enableNodePublicIP`,
      true,
      PASSES,
      { [`${AKS} agentPoolProfiles.1`]: { name: "second", powerState: { code: "Running" } } },
    ],
  ],
  "aks-private-cluster": [[`${AKS} apiServerAccessProfile.enablePrivateCluster`, false, FAILS]],
  "aks-retired-addons": [[`${AKS} addonProfiles.kubedashboard.enabled`, true, PASSES]],
  "aks-run-command": [[`${AKS} apiServerAccessProfile.disableRunCommand`, false, FAILS]],
  "audit-logs": [
    ["DiagnosticSetting:aks @gone", true, OPTION],
    ["DiagnosticSetting:vault @gone", true, OPTION],
    ["DiagnosticSetting:bastion @gone", true, OPTION],
  ],
  "clickhouse-default-service": [[`${OPERATOR} version`, "0.23.3", PASSES]],
  "clickhouse-default-user": [[`${CONFIGURATION}.users.default/password`, "", FAILS]],
  "clickhouse-inter-server-secret": [
    [
      `${CONFIGURATION}.clusters.0.secret`,
      { auto: "no" },
      FAILS,
      { [`${CONFIGURATION}.clusters.0.layout.shardsCount`]: "2" },
    ],
    [
      `${CONFIGURATION}.clusters.0.layout`,
      { shards: [{ replicasCount: 2 }] },
      PASSES,
      { [`${CONFIGURATION}.clusters.0.secret`]: undefined },
    ],
  ],
  "clickhouse-open-networks": [
    [`${CONFIGURATION}.users.admin/networks/ip`, "::/0", PASSES],
    [`${CONFIGURATION}.users.admin/networks/ip`, ["10.0.0.0/8", "0.0.0.0/0"], PASSES],
    [`${CONFIGURATION}.users.admin/networks/host_regexp`, ".*", PASSES],
  ],
  "clickhouse-operator-reach": [
    [`${OPERATOR} values.rbac.namespaceScoped`, false, FAILS, { [`${OPERATOR} values.rbac.namespaceScoped`]: true }],
  ],
  "clickhouse-secret-form": [[`${CONFIGURATION}.users.admin/k8s_secret_password`, "secret/key", PASSES]],
  "clickhouse-user-password": [
    [`${CONFIGURATION}.users.admin/password`, "", FAILS],
    [`${CONFIGURATION}.users.amdin/profile`, "reader", PASSES],
  ],
  "controller-state-hidden": [[`${LOGIN}.volumes.jailSubMounts.0.volumeSourceName`, "controller-state", PASSES]],
  "credentials-in-custom-data": [
    ["VirtualMachine osProfile.customData", btoa(`#cloud-config\npassword: ${PASSWORD}\n`), PASSES],
    ["VirtualMachine osProfile.customData", gzipSync(`tool --password ${PASSWORD}`).toString("base64"), PASSES],
    ["VirtualMachineRunCommandByVirtualMachine:wait parameters", [{ name: "ADMIN_PASSWORD", value: PASSWORD }], PASSES],
  ],
  "credentials-in-helm-values": [["Release:kruise values.registry.password", PASSWORD, PASSES]],
  "credentials-in-manifest": [
    [`${CONFIGURATION}.users.admin/password`, PASSWORD, PASSES],
    [`${CONFIGURATION}.users.admin/password_sha256_hex`, PASSWORD, PASSES],
    [`${CONFIGURATION}.clusters.0.secret.value`, PASSWORD, PASSES],
    [`${PORTAL}.env.0`, { name: "DB_PASSWORD", value: PASSWORD }, PASSES],
    ["Dataset spec.mounts.0.options.fs|azure|account|key|lab|blob|core|windows|net", PASSWORD, PASSES],
    ["SlurmCluster spec.customSlurmConfig", `JobCompLoc=http://slurm:${PASSWORD}@analytics:8123`, PASSES],
  ],
  "database-network-policy": [
    ["NetworkPolicy:accounting spec.podSelector.matchLabels.app|kubernetes|io/instance", "other", PASSES],
    ["NetworkPolicy:analytics spec.ingress.1.from", [], FAILS],
    ["NetworkPolicy:analytics @gone", true, OPTION],
  ],
  "default-password": [
    [`${OPERATOR} values.secret.create`, true, FAILS],
    ["Secret:clickhouse-operator stringData.password", "clickhouse_operator_password", PASSES],
    ["MariaDB spec.rootEmptyPassword", true, PASSES],
  ],
  "jail-driver-token": [
    ["NodeSet:gpu spec.slurmd.volumes.jailSubMounts", [{ mountPath: "/run/nvidia-other" }], FAILS],
    [
      "Release:gpu-operator values.driver.enabled",
      true,
      FAILS,
      { "NodeSet:gpu spec.slurmd.volumes.jailSubMounts": [], "Release:gpu-operator values.driver.enabled": false },
    ],
  ],
  "jail-pod-token": [
    ["NodeSet:cpu spec.slurmd.volumes.customVolumeMounts", [{ mountPath: "/var/run/secrets/azure" }], FAILS],
    [
      `${LOGIN}.volumes.customMounts`,
      [],
      FAILS,
      { [`${LOGIN}.volumes.customMounts`]: [{ mountPath: "/run/secrets/" }] },
    ],
    [
      "ServiceAccount:exporter automountServiceAccountToken",
      true,
      FAILS,
      {
        [`${LOGIN}.volumes.customMounts`]: [],
        "ServiceAccount:exporter metadata.name": "default",
        "ServiceAccount:exporter automountServiceAccountToken": false,
      },
    ],
  ],
  "login-process-limit": [
    [`${LOGIN}.sshd.securityLimitsConfig`, "* soft nproc 4096\n* hard nproc unlimited\n#* hard nproc 64", FAILS],
  ],
  "mariadb-tls": [["MariaDB spec.tls.enabled", false, PASSES]],
  "nsg-any-source": [["SecurityRule destinationPortRange", "80", PASSES, FROM_ANYWHERE]],
  "nsg-open-ports": [
    ["SecurityRule sourceAddressPrefix", "*", PASSES],
    ["SecurityRule destinationPortRange", "6000-7000", PASSES, FROM_ANYWHERE],
    ["SecurityRule destinationPortRanges", ["80", "8080,3306"], PASSES, FROM_ANYWHERE],
    ["NetworkSecurityGroup:endpoints securityRules.0.sourceAddressPrefixes", ["10.0.0.0/8", "0.0.0.0/0"], PASSES],
    // A Deny rule with a lower priority number closes the port.
    [
      "NetworkSecurityGroup:nodes securityRules.0.priority",
      300,
      PASSES,
      {
        "NetworkSecurityGroup:nodes securityRules": [
          ["Deny", 100],
          ["Allow", 200],
        ].map(([access, priority]) => ({
          access,
          priority,
          direction: "Inbound",
          protocol: "*",
          sourceAddressPrefix: "*",
          destinationAddressPrefix: "*",
          destinationPortRange: "22",
        })),
      },
    ],
  ],
  "pod-capabilities": [
    [`${PORTAL}.securityContext.capabilities.drop`, [], FAILS],
    [`${KEEP_NODES}.initContainers.0.securityContext`, { runAsUser: 0 }, FAILS],
    ["DaemonSet:gpu-scratch spec.template.spec.initContainers.0.securityContext.privileged", false, FAILS],
    ["MariaDB spec.securityContext", {}, FAILS],
  ],
  "pod-seccomp": [
    [`${KEEP_NODES}.securityContext.seccompProfile.type`, "Unconfined", FAILS],
    [`${PORTAL}.securityContext.seccompProfile`, { type: "Unconfined" }, PASSES],
    ["ClickHouseInstallation spec.templates.podTemplates.0.spec.securityContext", { runAsUser: 101 }, FAILS],
    ["PhysicalBackup spec.podSecurityContext", { fsGroup: 999 }, FAILS],
    [DISPOSABLE, "false", FAILS, { "MariaDB spec.podSecurityContext": undefined, [DISPOSABLE]: "true" }],
  ],
  "private-endpoint-filtered": [["Subnet:endpoints privateEndpointNetworkPolicies", "Disabled", FAILS]],
  "public-load-balancer": [
    [`${LOGIN}.sshdServiceAnnotations`, { "service.beta.kubernetes.io/azure-load-balancer-internal": "false" }, FAILS],
    [`${LOGIN}.sshdServiceLoadBalancerSourceRanges`, ["0.0.0.0/0"], FAILS, PUBLIC_LOGIN],
    ["Service:gateway spec.ports.0.port", 3306, FAILS],
    ["MariaDB spec.primaryService.type", "LoadBalancer", PASSES],
    ["ClickHouseInstallation spec.templates.serviceTemplates", [{ name: "a", spec: { type: "LoadBalancer" } }], PASSES],
  ],
  "role-can-grant": [
    ["RoleDefinition:operator permissions.0.actions", ["Microsoft.Authorization/roleAssignments/*"], PASSES],
    [
      "RoleDefinition:operator permissions.0.notActions",
      [],
      FAILS,
      { "RoleDefinition:operator permissions.0": { actions: "*", notActions: ["Microsoft.Authorization/*/Write"] } },
    ],
  ],
  "role-lists-secrets": [
    ["Role:sconfigcontroller rules.0.resources", ["configmaps", "secrets"], PASSES],
    ["Role:exporter rules.0.resourceNames", [], FAILS, { "Role:exporter rules.0.verbs": ["*"] }],
    [
      "Role:exporter rules.0.apiGroups",
      ["*"],
      PASSES,
      { "Role:exporter rules.0": { apiGroups: ["example.org"], resources: ["*"], verbs: ["watch"] } },
    ],
  ],
  "role-scope": [
    [
      "RoleAssignment:aks-network scope",
      "/subscriptions/abc/",
      PASSES,
      { "RoleAssignment:aks-network roleDefinitionId": `/x/${POWERFUL_ROLES.Contributor}` },
    ],
  ],
  "secret-in-file": [["Secret:clickhouse-operator @asManifest", true, OPTION]],
  "slurm-egress": [
    ["NetworkPolicy:users @gone", true, OPTION],
    [`${EGRESS}.policyTypes`, ["Ingress"], PASSES],
    [`${EGRESS}.podSelector.matchExpressions.0.values`, ["login"], FAILS],
    [`${EGRESS}.podSelector.matchLabels`, { "app.kubernetes.io/instance": "other" }, PASSES],
    [`${EGRESS}.egress.0`, {}, PASSES],
    [`${EGRESS}.egress.1.ports`, [{ port: 2000, endPort: 3000 }], FAILS],
    [`${EGRESS}.egress.2.to.0.ipBlock.except`, ["169.254.169.254/32"], FAILS],
    [`${EGRESS}.egress.0.to.0.ipBlock.except.0`, "198.18.7.0/24", FAILS, ALL_BUT_STORAGE],
  ],
  "subnet-security-group": [["Subnet:nodes networkSecurityGroup", {}, FAILS]],
  "unpinned-chart": [["Release:kruise version", "1.8.*", FAILS]],
  "unpinned-image": [
    [`${PORTAL}.image`, "registry.example.org:5000/portal", PASSES],
    ["NodeSet:cpu spec.slurmd.image.tag", "latest", PASSES],
    [
      "ClickHouseInstallation spec.templates.podTemplates.0.spec.containers.0.image",
      "clickhouse/clickhouse-server:latest",
      FAILS,
    ],
    [`${OPERATOR} values.crdHook.enabled`, true, FAILS],
  ],
  "vault-firewall": [
    [
      "Vault properties.networkAcls.defaultAction",
      "Allow",
      FAILS,
      { "Vault properties.publicNetworkAccess": "enabled" },
    ],
  ],
  "vault-purge-protection": [["Vault properties.enablePurgeProtection", false, FAILS]],
  "vault-rbac": [["Vault properties.enableRbacAuthorization", false, FAILS]],
  "vault-secret-content-type": [["Secret:vault-accounting-root properties.contentType", "", FAILS]],
  "vault-soft-delete": [
    ["Vault properties.enableSoftDelete", false, PASSES],
    ["Vault properties.softDeleteRetentionInDays", 365, PASSES],
  ],
  "vm-managed-disks": [["VirtualMachine storageProfile.osDisk.vhd", { uri: "https://x/disk.vhd" }, PASSES]],
  "vm-password-sign-in": [["VirtualMachine osProfile.linuxConfiguration.disablePasswordAuthentication", false, FAILS]],
  "vm-public-address": [["NetworkInterface ipConfigurations.0.publicIPAddress", { id: "address" }, PASSES]],
  "worker-ssh": [
    ["NodeSet:cpu spec.configMapRefSupervisord", "", FAILS],
    [SUPERVISORD, "[program:sshd]\ncommand=/usr/sbin/sshd -D -e -f /mnt/ssh-configs/sshd_config\n", PASSES],
    ["ConfigMap:slurm-files data.sshd_config", "Port 22\n# AllowUsers root\n", FAILS, OWN_SSHD_CONFIG],
    [
      "NodeSet:cpu spec.configMapRefSshd",
      "",
      FAILS,
      { ...OWN_SSHD_CONFIG, "NodeSet:cpu spec.configMapRefSshd": "elsewhere" },
    ],
  ],
};
