import { posix } from "node:path";
import { NAME_LIMITS } from "../../catalog/names";
import { SOPERATOR } from "../../catalog/soperator";
import { sortedEntries } from "../../util/collections";
import type { Path } from "../../util/paths";
import { errorIf, invalid, type ValidationError } from "../../validation/errors";
import { mountClashErrors } from "../../validation/mounts";
import { nameErrors } from "../../validation/names";
import { warningIf, type Warning } from "../../validation/warnings";
import type { JailMountArgs, SlurmClusterArgs } from "../args";
import { holdsHomes } from "../users/records";

export type JailMounts = Readonly<Record<string, Omit<JailMountArgs, "claimName">>>;

/** Directories of the jail that a mount may be inside, but may not hide. */
const SYSTEM_DIRECTORIES = [
  "/",
  "/opt",
  "/root",
  "/usr",
  "/usr/include",
  "/usr/share",
  "/var",
  "/var/lib",
  "/var/spool",
];

/** Directories of the jail that a mount may neither hide nor be inside. */
const SYSTEM_TREES = [
  "/bin",
  "/boot",
  "/dev",
  "/etc",
  "/lib",
  "/lib32",
  "/lib64",
  "/mnt/memory",
  "/proc",
  "/run",
  "/sbin",
  "/sys",
  "/tmp",
  "/usr/bin",
  "/usr/lib",
  "/usr/lib32",
  "/usr/lib64",
  "/usr/libexec",
  "/usr/sbin",
  "/var/lib/dpkg",
  "/var/lock",
  "/var/log",
  "/var/run",
  "/var/spool/slurmd",
  SOPERATOR.scriptDirectory,
];

/** Directories without which the jail still runs, but loses software that it came with. */
const SOFTWARE_DIRECTORIES = ["/usr/local", "/usr/local/bin", "/usr/local/cuda", "/usr/local/lib"];

export function jailMountErrors(mounts: JailMounts | undefined): ValidationError[] {
  const entries = sortedEntries(mounts);
  const mountPoints = entries.map(([name, { mountPath, readOnly }]) => ({
    path: [name, "mountPath"],
    label: `the mount "${name}"`,
    mountPath,
    readOnly,
  }));
  return [
    ...entries.flatMap(([name]) => nameErrors([name], name, NAME_LIMITS.share)),
    ...mountPoints.flatMap(({ path, mountPath }) => jailPathErrors(path, mountPath)),
    ...mountClashErrors(mountPoints),
  ];
}

/** Checks that Soperator can mount a volume at this path in the jail, and that the mount hides no system files. */
export function jailPathErrors(path: Path, mountPath: string): ValidationError[] {
  // Soperator looks for its mounts in the output of findmnt, which escapes these characters, and skips any it misses.
  if (!mountPath.startsWith("/") || /[^ -~]|["\\`$:]/.test(mountPath)) {
    const message = 'Soperator cannot mount at this path. Use an absolute path in ASCII, without any of " \\ ` $ :.';
    return [invalid(path, mountPath, message)];
  }
  const directory = posix.resolve(mountPath);
  const hidesSystemFiles =
    SYSTEM_DIRECTORIES.includes(directory) || SYSTEM_TREES.some((tree) => `${directory}/`.startsWith(`${tree}/`));
  const message = "A mount here would hide part of the operating system. Use a path such as /mnt/data.";
  return errorIf(hidesSystemFiles, path, mountPath, message);
}

export function jailMountWarnings(mounts: JailMounts | undefined): Warning[] {
  return sortedEntries(mounts).flatMap(([name, { mountPath }]) => jailPathWarnings([name, "mountPath"], mountPath));
}

export function jailPathWarnings(path: Path, mountPath: string): Warning[] {
  const message = "A mount here hides the software that the jail has in this directory. Use a path such as /opt/apps.";
  return warningIf(SOFTWARE_DIRECTORIES.includes(posix.resolve(mountPath)), "mount-hides-software", path, message);
}

export function homeWarnings({ mounts = {}, users = {}, sssd }: SlurmClusterArgs): Warning[] {
  const hasUsers = sssd !== undefined || Object.keys(users).length > 0;
  const hasHomeMount = Object.values(mounts).some(({ mountPath }) => holdsHomes(mountPath));
  const message =
    "Nothing is mounted at /home, so the home directories are in the jail, and repopulating it erases them. " +
    "Mount a volume at /home.";
  return warningIf(hasUsers && !hasHomeMount, "homes-in-jail", ["mounts"], message);
}
