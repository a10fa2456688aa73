export { vaultFirewall } from "./vault-firewall";
export { vaultPurgeProtection } from "./vault-purge-protection";
export { vaultRbac } from "./vault-rbac";
export { vaultSecretContentType } from "./vault-secret-content-type";
export { vaultSoftDelete } from "./vault-soft-delete";
