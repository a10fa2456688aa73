// The scripts that the server runs. They contain no secrets.
import { join } from "node:path";
import { stringify } from "yaml";
import { cloudOf } from "../../catalog/clouds";
import { CYCLECLOUD } from "../../catalog/cyclecloud";
import { scriptWith } from "../../common/scripts";
import { checksum } from "../../util/checksum";
import { LOCKER_CONTAINER } from "./locker";

export interface BootstrapSettings {
  readonly version: string;
  readonly location: string;
  readonly subscriptionId: string;
  readonly clientId: string;
  readonly clusterGroupName: string;
  readonly vaultName: string;
  readonly passwordName: string;
  readonly passwordVersion: string;
  readonly publicKeyName: string;
  readonly publicKey: string;
  readonly lockerAccountName: string;
  readonly lockerIdentityId: string;
}

const BOOTSTRAP_PATH = "/usr/local/sbin/cc-bootstrap";
/** Azure stops a run command after 90 minutes. */
export const WAIT_MINUTES = 80;

export function bootstrapScript(settings: BootstrapSettings): string {
  return scriptWith(join(__dirname, "bootstrap.sh"), {
    VERSION: settings.version,
    ADMIN: CYCLECLOUD.admin,
    PORT: String(CYCLECLOUD.httpsPort),
    HEAP_MIB: String(CYCLECLOUD.heapMiB),
    CLOUD: cloudOf(settings.location).cliName,
    CLIENT_ID: settings.clientId,
    VAULT: settings.vaultName,
    PASSWORD_NAME: settings.passwordName,
    PUBLIC_KEY_NAME: settings.publicKeyName,
    ACCOUNT: JSON.stringify(azureAccount(settings)),
    // A changed script runs again, and so reads what has changed in the vault.
    VAULT_REVISION: checksum([settings.passwordVersion, settings.publicKey]),
  });
}

export function cloudConfig(bootstrap: string): string {
  const config = {
    ssh_pwauth: false,
    write_files: [{ path: BOOTSTRAP_PATH, permissions: "0700", content: bootstrap }],
    runcmd: [["bash", BOOTSTRAP_PATH]],
  };
  return `#cloud-config\n${stringify(config, { version: "1.1", lineWidth: 0 })}`;
}

export function awaitScript(bootstrap: string): string {
  const settings = { BOOTSTRAP: bootstrap, BOOTSTRAP_PATH, WAIT_MINUTES: String(WAIT_MINUTES) };
  return scriptWith(join(__dirname, "await-bootstrap.sh"), settings);
}

function azureAccount(settings: BootstrapSettings): Record<string, unknown> {
  return {
    Name: "azure",
    Provider: "azure",
    DefaultAccount: true,
    Environment: cloudOf(settings.location).cycleCloudName,
    ProviderId: settings.subscriptionId,
    AzureRMSubscriptionId: settings.subscriptionId,
    AzureRMUseManagedIdentity: true,
    AzureRMApplicationId: null,
    AzureRMApplicationSecret: null,
    AzureRMTenantId: null,
    AzureResourceGroup: settings.clusterGroupName,
    Location: settings.location,
    RMStorageAccount: settings.lockerAccountName,
    RMStorageContainer: LOCKER_CONTAINER,
    LockerAuthMode: "ManagedIdentity",
    LockerIdentity: settings.lockerIdentityId,
    AcceptMarketplaceTerms: false,
  };
}
