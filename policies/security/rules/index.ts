import type { Rule } from "../../engine/rule";
import { auditLogs } from "./access/audit-logs";
import { roleCanGrant } from "./access/role-can-grant";
import { roleScope } from "./access/role-scope";
import { aksApiAccess } from "./aks/aks-api-access";
import { aksEntraRbac } from "./aks/aks-entra-rbac";
import { aksLocalAccounts } from "./aks/aks-local-accounts";
import { aksManagedIdentity } from "./aks/aks-managed-identity";
import { aksNetworkPolicy } from "./aks/aks-network-policy";
import { aksNodePublicAddress } from "./aks/aks-node-public-address";
import { aksPrivateCluster } from "./aks/aks-private-cluster";
import { aksRetiredAddons } from "./aks/aks-retired-addons";
import { aksRunCommand } from "./aks/aks-run-command";
import { credentialsInCustomData } from "./credentials/credentials-in-custom-data";
import { credentialsInHelmValues } from "./credentials/credentials-in-helm-values";
import { credentialsInManifest } from "./credentials/credentials-in-manifest";
import { defaultPassword } from "./credentials/default-password";
import { secretInFile } from "./credentials/secret-in-file";
import { accountingTls } from "./databases/accounting-tls";
import { clickhouseDefaultService } from "./databases/clickhouse-default-service";
import { clickhouseDefaultUser } from "./databases/clickhouse-default-user";
import { clickhouseInterServerSecret } from "./databases/clickhouse-inter-server-secret";
import { clickhouseOpenNetworks } from "./databases/clickhouse-open-networks";
import { clickhouseOperatorReach } from "./databases/clickhouse-operator-reach";
import { clickhouseSecretForm } from "./databases/clickhouse-secret-form";
import { clickhouseUserPassword } from "./databases/clickhouse-user-password";
import { databaseNetworkPolicy } from "./databases/database-network-policy";
import { mariadbTls } from "./databases/mariadb-tls";
import { vaultFirewall } from "./key-vault/vault-firewall";
import { vaultPurgeProtection } from "./key-vault/vault-purge-protection";
import { vaultRbac } from "./key-vault/vault-rbac";
import { vaultSecretContentType } from "./key-vault/vault-secret-content-type";
import { vaultSoftDelete } from "./key-vault/vault-soft-delete";
import { podCapabilities } from "./kubernetes/pod-capabilities";
import { podSeccomp } from "./kubernetes/pod-seccomp";
import { roleListsSecrets } from "./kubernetes/role-lists-secrets";
import { unpinnedChart } from "./kubernetes/unpinned-chart";
import { unpinnedImage } from "./kubernetes/unpinned-image";
import { nsgAnySource } from "./network/nsg-any-source";
import { nsgOpenPorts } from "./network/nsg-open-ports";
import { privateEndpointFiltered } from "./network/private-endpoint-filtered";
import { publicLoadBalancer } from "./network/public-load-balancer";
import { subnetSecurityGroup } from "./network/subnet-security-group";
import { controllerStateHidden } from "./slurm/controller-state-hidden";
import { jailDriverToken } from "./slurm/jail-driver-token";
import { jailPodToken } from "./slurm/jail-pod-token";
import { loginProcessLimit } from "./slurm/login-process-limit";
import { slurmEgress } from "./slurm/slurm-egress";
import { workerSsh } from "./slurm/worker-ssh";
import { vmManagedDisks } from "./vms/vm-managed-disks";
import { vmPasswordSignIn } from "./vms/vm-password-sign-in";
import { vmPublicAddress } from "./vms/vm-public-address";

export const securityRules: readonly Rule[] = [
  accountingTls,
  aksApiAccess,
  aksEntraRbac,
  aksLocalAccounts,
  aksManagedIdentity,
  aksNetworkPolicy,
  aksNodePublicAddress,
  aksPrivateCluster,
  aksRetiredAddons,
  aksRunCommand,
  auditLogs,
  clickhouseDefaultService,
  clickhouseDefaultUser,
  clickhouseInterServerSecret,
  clickhouseOpenNetworks,
  clickhouseOperatorReach,
  clickhouseSecretForm,
  clickhouseUserPassword,
  controllerStateHidden,
  credentialsInCustomData,
  credentialsInHelmValues,
  credentialsInManifest,
  databaseNetworkPolicy,
  defaultPassword,
  jailDriverToken,
  jailPodToken,
  loginProcessLimit,
  mariadbTls,
  nsgAnySource,
  nsgOpenPorts,
  podCapabilities,
  podSeccomp,
  privateEndpointFiltered,
  publicLoadBalancer,
  roleCanGrant,
  roleListsSecrets,
  roleScope,
  secretInFile,
  slurmEgress,
  subnetSecurityGroup,
  unpinnedChart,
  unpinnedImage,
  vaultFirewall,
  vaultPurgeProtection,
  vaultRbac,
  vaultSecretContentType,
  vaultSoftDelete,
  vmManagedDisks,
  vmPasswordSignIn,
  vmPublicAddress,
  workerSsh,
];
