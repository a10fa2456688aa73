import { CYCLECLOUD } from "../../catalog/cyclecloud";
import { findVmSize } from "../../catalog/vm-sizes";
import { scopeErrors, type AzureScope } from "../../common/azure-scope";
import { isOlder } from "../../util/versions";
import { allowedIpErrors } from "../../validation/addresses";
import { errorIf, type ValidationError } from "../../validation/errors";
import { versionErrors } from "../../validation/password-version";
import { publicKeyErrors } from "../../validation/ssh-keys";
import { validation, type Validation } from "../../validation/validation";
import type { Warning } from "../../validation/warnings";
import type { CycleCloudSettings } from "./args";

export function validateCycleCloudServer(args: CycleCloudSettings & Pick<AzureScope, "name">): Validation {
  return validation([...scopeErrors(args), ...cycleCloudErrors(args)], () => cycleCloudVersionWarnings(args));
}

export function cycleCloudErrors(settings: CycleCloudSettings): ValidationError[] {
  const { version = CYCLECLOUD.version, vmSize = CYCLECLOUD.vmSize, allowedIps = [], sshPublicKey } = settings;
  const notRelease = `Give a release of CycleCloud 8 without its build, such as ${CYCLECLOUD.version}.`;
  return [
    ...errorIf(!/^8\.\d{1,3}\.\d{1,3}$/.test(version), ["version"], version, notRelease),
    ...sizeErrors(vmSize),
    ...allowedIpErrors(allowedIps, "CycleCloud server"),
    ...(sshPublicKey === undefined ? [] : keyErrors(sshPublicKey)),
    ...versionErrors(["passwordVersion"], settings.passwordVersion),
  ];
}

export function cycleCloudVersionWarnings({ version = CYCLECLOUD.version }: CycleCloudSettings): Warning[] {
  if (isOlder(version, CYCLECLOUD.version)) {
    const message = `Later releases fix vulnerabilities in this one. Raise it to ${CYCLECLOUD.version}.`;
    return [{ rule: "outdated-cyclecloud", path: ["version"], message }];
  }
  if (isOlder(version, CYCLECLOUD.firstUntriedVersion)) return [];
  const message = `CycleCloud ${CYCLECLOUD.firstUntriedVersion} changed how a server is first set up, so the bootstrap may fail, and there is no downgrade. Try it in another stack first.`;
  return [{ rule: "untried-cyclecloud", path: ["version"], message }];
}

/** Any size will do that has the memory, so one that the catalog lacks is taken on trust. */
function sizeErrors(vmSize: string): ValidationError[] {
  const { minMemoryGiB } = CYCLECLOUD;
  const { memoryGiB = minMemoryGiB, premiumDisks = true } = findVmSize(vmSize) ?? {};
  return [
    ...errorIf(!/^Standard_[A-Z][\w-]+$/.test(vmSize), ["vmSize"], vmSize, `Give a size such as ${CYCLECLOUD.vmSize}.`),
    ...errorIf(memoryGiB < minMemoryGiB, ["vmSize"], vmSize, `Choose a size with at least ${minMemoryGiB} GiB.`),
    ...errorIf(!premiumDisks, ["vmSize"], vmSize, "Choose a size that takes Premium disks."),
  ];
}

function keyErrors(key: string): ValidationError[] {
  const errors = publicKeyErrors(["sshPublicKey"], key);
  const isTaken = /^\s*ssh-(rsa|ed25519) /.test(key);
  return errors.length > 0
    ? errors
    : errorIf(!isTaken, ["sshPublicKey"], key, "Azure's VMs take only RSA and Ed25519 keys.");
}
