import { isHostName } from "../catalog/names";
import type { Path } from "../util/paths";
import { normalPath } from "../util/posix";
import { errorIf, invalid, type ValidationError } from "../validation/errors";

/** The file system type, as `mount` knows it. `aznfs` is NFS inside TLS. */
export enum MountType {
  Nfs = "nfs",
  AzNfs = "aznfs",
  Lustre = "lustre",
}

/** The share behind a mount, as the Azure Files CSI driver wants it named. */
export interface AzureFilesSource {
  /** The storage account's resource group. */
  resourceGroupName: string;
  /** The storage account. */
  accountName: string;
  /** The share. */
  shareName: string;
}

/** A file system and how to mount it. It renders to an fstab line and to a Kubernetes volume. */
export interface Mount {
  /** The server's host name or IPv4 address; for Lustre, the management server's. */
  server: string;
  /** The absolute path that the server exports. */
  exportPath: string;
  /** The absolute path at which it is mounted. */
  mountPath: string;
  /** Default: `nfs`. */
  type?: MountType;
  /** Mount options, one to an entry, such as `nconnect=4`. Default: none. */
  options?: string[];
  /** Default: false. */
  readOnly?: boolean;
  /** Set for an Azure Files share, which Kubernetes then mounts through its CSI driver. */
  azureFiles?: AzureFilesSource;
}

const MAX_PATH_BYTES = 1024;
const MAX_PATH_STEP_BYTES = 255;

export function mountErrors({
  server,
  exportPath,
  mountPath,
  type = MountType.Nfs,
  options = [],
}: Mount): ValidationError[] {
  const types: string[] = Object.values(MountType);
  return [
    ...errorIf(!isHostName(server), ["server"], server, "Give a host name or an IPv4 address."),
    ...absolutePathErrors(["exportPath"], exportPath),
    ...mountPathErrors(["mountPath"], mountPath),
    ...errorIf(!types.includes(type), ["type"], type, `Choose from: ${types.join(", ")}.`),
    ...options.flatMap((option, index) => mountOptionErrors(["options", index], option)),
  ];
}

export function mountPathErrors(path: Path, text: string): ValidationError[] {
  if (normalPath(text) === "/") return [invalid(path, text, "This would hide the root file system. Give a folder.")];
  return absolutePathErrors(path, text);
}

export function absolutePathErrors(path: Path, text: string): ValidationError[] {
  const steps = text.split("/");
  if (!text.startsWith("/")) return [invalid(path, text, "Give an absolute path, starting with a slash.")];
  if (/[^\P{Cc}\t]|[\p{Zl}\p{Zp}\p{Cs}]/u.test(text)) {
    return [invalid(path, text, "This holds a line break or another control character. Remove it.")];
  }
  if (steps.includes("..")) return [invalid(path, text, 'Write the path without "..".')];
  const isTooLong =
    Buffer.byteLength(text) > MAX_PATH_BYTES || steps.some((step) => Buffer.byteLength(step) > MAX_PATH_STEP_BYTES);
  return errorIf(
    isTooLong,
    path,
    text,
    `Use at most ${MAX_PATH_BYTES} bytes, and ${MAX_PATH_STEP_BYTES} for a folder.`,
  );
}

export function mountOptionErrors(path: Path, option: string): ValidationError[] {
  const fix = "Give one option to an entry, as name or name=value, without commas, quotes or spaces.";
  return errorIf(!/^\w[\w.-]*(=[\w.:/@+-]+)?$/.test(option), path, option, `This is not one mount option. ${fix}`);
}

export { normalPath };

export function optionName(option: string): string {
  return option.replace(/=.*/, "");
}

/** Both lists as one, in which an override takes the place of the default of its name. */
export function overrideOptions(defaults: readonly string[], overrides: readonly string[]): string[] {
  return [...new Map([...defaults, ...overrides].map((option) => [optionName(option), option])).values()];
}
