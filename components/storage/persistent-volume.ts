import type { input } from "@pulumi/kubernetes/types";
import { CSI_ADDED_OPTIONS } from "../catalog/azure-files";
import { errorIf, throwIfInvalid, type ValidationError } from "../validation/errors";
import { MountType, optionName, type Mount } from "./mount";
import { MOUNT_CLIENTS, type VolumeTarget } from "./mount-clients";
import { readMount } from "./read-mount";

/** The fields on which a static PersistentVolume and its claim must agree. */
export const STATIC_BINDING = { accessModes: ["ReadWriteMany"], storageClassName: "" };
/** Not the share's real size, so that growing a share replaces neither its volume nor its claim. */
export const NOMINAL_SIZE = { storage: "1Gi" };

const FSTAB_ONLY_OPTIONS = ["_netdev", "nofail", "x-systemd.automount"];

interface VolumeIdentity extends VolumeTarget {
  readonly claim: { namespace: string; name: string };
}

/** Renders a mount as a static PersistentVolume that only the named claim can bind. */
export function persistentVolumeSpec(given: Mount, identity: VolumeIdentity): input.core.v1.PersistentVolumeSpec {
  const { value: mount, errors } = readMount(given);
  throwIfInvalid(`The mount of "${identity.volumeName}"`, [...errors, ...encryptedVolumeErrors(mount)]);
  const { type = MountType.Nfs, options = [], readOnly, azureFiles } = mount;
  const dropped = azureFiles ? [...FSTAB_ONLY_OPTIONS, ...CSI_ADDED_OPTIONS] : FSTAB_ONLY_OPTIONS;
  const kept = options.filter((option) => !dropped.includes(optionName(option)));
  return {
    ...STATIC_BINDING,
    capacity: NOMINAL_SIZE,
    persistentVolumeReclaimPolicy: "Retain",
    claimRef: identity.claim,
    mountOptions: readOnly ? [...kept, "ro"] : kept,
    ...MOUNT_CLIENTS[type].volumeSource(mount, identity),
  };
}

/** Kubernetes' own NFS client would mount the share without TLS. */
export function encryptedVolumeErrors({ type, azureFiles }: Mount): ValidationError[] {
  const message = "This is required for an aznfs mount, which Kubernetes makes through the Azure Files CSI driver.";
  return errorIf(type === MountType.AzNfs && !azureFiles, ["azureFiles"], undefined, message);
}
