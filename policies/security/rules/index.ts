import type { Rule } from "../../engine/rule";
import { accountingTls } from "./accounting-tls";
import { aksApiAccess } from "./aks-api-access";
import { aksEntraRbac } from "./aks-entra-rbac";
import { aksLocalAccounts } from "./aks-local-accounts";
import { aksManagedIdentity } from "./aks-managed-identity";
import { aksNetworkPolicy } from "./aks-network-policy";
import { aksNodePublicAddress } from "./aks-node-public-address";
import { aksPrivateCluster } from "./aks-private-cluster";
import { aksRetiredAddons } from "./aks-retired-addons";
import { aksRunCommand } from "./aks-run-command";
import { auditLogs } from "./audit-logs";
import { clickhouseDefaultService } from "./clickhouse-default-service";
import { clickhouseDefaultUser } from "./clickhouse-default-user";
import { clickhouseInterServerSecret } from "./clickhouse-inter-server-secret";
import { clickhouseOpenNetworks } from "./clickhouse-open-networks";
import { clickhouseOperatorReach } from "./clickhouse-operator-reach";
import { clickhouseSecretForm } from "./clickhouse-secret-form";
import { clickhouseUserPassword } from "./clickhouse-user-password";
import { controllerStateHidden } from "./controller-state-hidden";
import { credentialsInCustomData } from "./credentials-in-custom-data";
import { credentialsInHelmValues } from "./credentials-in-helm-values";
import { credentialsInManifest } from "./credentials-in-manifest";
import { databaseNetworkPolicy } from "./database-network-policy";
import { defaultPassword } from "./default-password";
import { jailDriverToken } from "./jail-driver-token";
import { jailPodToken } from "./jail-pod-token";
import { loginProcessLimit } from "./login-process-limit";
import { mariadbTls } from "./mariadb-tls";
import { nsgAnySource } from "./nsg-any-source";
import { nsgOpenPorts } from "./nsg-open-ports";
import { podCapabilities } from "./pod-capabilities";
import { podSeccomp } from "./pod-seccomp";
import { privateEndpointFiltered } from "./private-endpoint-filtered";
import { publicLoadBalancer } from "./public-load-balancer";
import { roleCanGrant } from "./role-can-grant";
import { roleListsSecrets } from "./role-lists-secrets";
import { roleScope } from "./role-scope";
import { secretInFile } from "./secret-in-file";
import { slurmEgress } from "./slurm-egress";
import { subnetSecurityGroup } from "./subnet-security-group";
import { unpinnedChart } from "./unpinned-chart";
import { unpinnedImage } from "./unpinned-image";
import { vaultFirewall } from "./vault-firewall";
import { vaultPurgeProtection } from "./vault-purge-protection";
import { vaultRbac } from "./vault-rbac";
import { vaultSecretContentType } from "./vault-secret-content-type";
import { vaultSoftDelete } from "./vault-soft-delete";
import { vmManagedDisks } from "./vm-managed-disks";
import { vmPasswordSignIn } from "./vm-password-sign-in";
import { vmPublicAddress } from "./vm-public-address";
import { workerSsh } from "./worker-ssh";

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
