import { breaksJail, cachesTooLongForJail } from "../../../../components/catalog/jail";
import { SOPERATOR } from "../../../../components/catalog/soperator";
import { Kind } from "../../../engine/kinds";
import type { Resource } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";
import { storageBehind, volumeSource } from "../../../reading/slurm";
import {
  attribute,
  BLOB_DRIVER,
  driverOf,
  FILE_DRIVER,
  isAzureFilesNfs,
  isNfs,
  mountOption,
  mountOptionsOf,
} from "../../../reading/storage";

// How long attributes are cached when no mount option sets it: by the Azure Files CSI driver, and by Linux.
const CSI_CACHE_SECONDS = 30;
const LINUX_CACHE_SECONDS = 60;

function* problemsOf(volume: Resource): Iterable<string> {
  const { driver, options } = driverOf(volume);
  if (driver.is(BLOB_DRIVER)) yield "is on Blob Storage, which has no file locks or hard links";
  if (driver.is(FILE_DRIVER) && attribute(volume, "protocol").isNot("nfs"))
    yield "is an SMB share, which has no POSIX permissions";
  for (const { name, text } of mountOptionsOf(volume)) if (breaksJail(text)) yield `is mounted with ${name}`;
  if (!isNfs(volume) || !options.isWhole || mountOption(volume, "noac")) return;
  const fallback = isAzureFilesNfs(volume) ? CSI_CACHE_SECONDS : LINUX_CACHE_SECONDS;
  const seconds = Number(mountOption(volume, "actimeo", "acdirmax")?.value ?? fallback);
  if (cachesTooLongForJail(`acdirmax=${seconds}`)) yield `caches file attributes for ${seconds} seconds`;
}

export const jailVolume: StackRule = {
  id: "jail-volume",
  level: "mandatory",
  severity: "high",
  reason:
    "Soperator's jail is a root file system that every node writes to. It needs POSIX permissions, file locks, " +
    "setuid programs such as sudo, and up-to-date file attributes when Slurm reloads its configuration.",
  fix:
    "Use a ReadWriteMany NFS volume, mounted with actimeo=15 or less and without nosuid, noexec, " +
    "nolock or local_lock.",
  kinds: [Kind.SlurmCluster],
  *checkAmong(cluster, inventory) {
    const source = volumeSource(cluster, SOPERATOR.jailVolume);
    const { claim, volume } = storageBehind(cluster, source, inventory);
    if (!source || !claim) return;
    const accessModes = claim.props.at("spec.accessModes").items();
    if (accessModes.every((mode) => mode.isNot("ReadWriteMany"))) {
      yield source.violation("The jail's PersistentVolumeClaim lacks the access mode ReadWriteMany.");
    }
    for (const problem of volume ? problemsOf(volume) : []) yield source.violation(`The jail's volume ${problem}.`);
  },
};
