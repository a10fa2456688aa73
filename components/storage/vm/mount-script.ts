import { join } from "node:path";
import { PUBLIC_CLOUD } from "../../catalog/clouds";
import { scriptWith } from "../../common/scripts";
import { checkMounts, renderFstab } from "../fstab";
import { MountType, type Mount } from "../mount";

/**
 * Renders a Bash script that makes a VM mount exactly these mounts, immediately and at every boot. The script installs
 * their clients, changes only its own block of `/etc/fstab`, and fails if a mount is missing. Throws an
 * `InvalidInputError` for a malformed mount.
 */
export function renderMountScript(mounts: readonly Mount[]): string {
  const checked = checkMounts(mounts);
  const settings = { FSTAB: renderFstab(checked), AZURE_ENDPOINT_OVERRIDE: sovereignDomain(checked) ?? "" };
  return scriptWith(join(__dirname, "apply-mounts.sh"), settings);
}

/** aznfs expects the public cloud's certificates unless it is given another domain. */
function sovereignDomain(mounts: readonly Mount[]): string | undefined {
  return mounts
    .filter(({ type, server }) => type === MountType.AzNfs && !server.endsWith(PUBLIC_CLOUD.storageSuffix))
    .map(({ server }) => server.split(".file.core.")[1])
    .find(Boolean);
}
