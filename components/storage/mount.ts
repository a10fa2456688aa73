import { isHostName } from "../catalog/names";
import type { Path } from "../util/paths";
import { normalPath } from "../util/posix";
import { errorIf, invalid, type ValidationError } from "../validation/errors";

/** A file system type, as given to `mount -t`. `aznfs` is NFS over TLS. */
export enum MountType {
  Nfs = "nfs",
  AzNfs = "aznfs",
  Lustre = "lustre",
}

/** Identifies an Azure Files share to the Azure Files CSI driver. */
export interface AzureFilesSource {
  /** The name of the storage account's resource group. */
  resourceGroupName: string;
  /** The name of the storage account. */
  accountName: string;
  /** The name of the file share. */
  shareName: string;
}

/** A file system and how to mount it, from which an fstab line or a Kubernetes PersistentVolume is rendered. */
export interface Mount {
  /** The host name or IPv4 address of the NFS server, or of Lustre's management server (MGS). */
  server: string;
  /** The absolute path that the server exports, such as `/exports/lab`. */
  exportPath: string;
  /** The absolute path of the directory at which the file system is mounted, such as `/data`. */
  mountPath: string;
  /** The file system type. Default: `nfs`. */
  type?: MountType;
  /** The mount options, one per entry, such as `nconnect=4`. Default: none. */
  options?: string[];
  /** Whether the file system is mounted read-only. Default: false. */
  readOnly?: boolean;
  /** The Azure Files share behind the mount, which Kubernetes then mounts through its CSI driver. Default: none. */
  azureFiles?: AzureFilesSource;
}

const MAX_PATH_BYTES = 1024;
const MAX_NAME_BYTES = 255;
/** Mounting over one of these directories would break the operating system. */
const ESSENTIAL_DIRECTORIES = ["/bin", "/dev", "/etc", "/lib", "/lib64", "/proc", "/run", "/sbin", "/sys", "/usr"];

export function mountErrors({ server, exportPath, mountPath, options = [] }: Mount): ValidationError[] {
  return [
    ...nfsServerErrors(server),
    ...absolutePathErrors(["exportPath"], exportPath),
    ...mountPathErrors(["mountPath"], mountPath),
    ...options.flatMap((option, index) => mountOptionErrors(["options", index], option)),
  ];
}

export function nfsServerErrors(server: string | undefined): ValidationError[] {
  return errorIf(!isHostName(server ?? ""), ["server"], server, "Expected the server's host name or IPv4 address.");
}

export function mountPathErrors(path: Path, text: string): ValidationError[] {
  const directory = normalPath(text);
  if (directory === "/")
    return [invalid(path, text, "This would hide the root file system. Use a directory below it.")];
  const hidesSystem = "A mount here would hide part of the operating system. Use a path such as /mnt/data.";
  return ESSENTIAL_DIRECTORIES.includes(directory)
    ? [invalid(path, text, hidesSystem)]
    : absolutePathErrors(path, text);
}

export function absolutePathErrors(path: Path, text: string): ValidationError[] {
  const refuse = (message: string): ValidationError[] => [invalid(path, text, message)];
  const names = text.split("/");
  if (!text.startsWith("/")) return refuse("Expected an absolute path, starting with a slash.");
  if (/[^\P{Cc}\t]|[\p{Zl}\p{Zp}\p{Cs}]/u.test(text)) {
    return refuse("This contains a line break or another control character. Remove it.");
  }
  if (names.includes("..")) return refuse('Write the path without "..".');
  if (Buffer.byteLength(text) > MAX_PATH_BYTES || names.some((name) => Buffer.byteLength(name) > MAX_NAME_BYTES)) {
    return refuse(`Use at most ${MAX_PATH_BYTES} bytes in total, and ${MAX_NAME_BYTES} for a directory's name.`);
  }
  return [];
}

export function mountOptionErrors(path: Path, option: string): ValidationError[] {
  const message = "Expected one mount option per entry, as name or name=value, without commas, quotes or spaces.";
  return errorIf(!/^\w[\w.-]*(=[\w.:/@+-]+)?$/.test(option), path, option, message);
}

export function optionName(option: string): string {
  return option.replace(/=.*/, "");
}

/** Merges two lists of mount options. An override takes the place of the default with the same name. */
export function overrideOptions(defaults: readonly string[], overrides: readonly string[]): string[] {
  return [...new Map([...defaults, ...overrides].map((option) => [optionName(option), option])).values()];
}
