import type { input } from "@pulumi/kubernetes/types";
import { posix } from "node:path";
import { CSI_ADDED_OPTIONS } from "../catalog/azure-files";
import { LUSTRE } from "../catalog/file-systems";
import { throwIfInvalid } from "../validation/errors";
import { mountErrors, MountType, optionName, type Mount } from "./mount";

/** What a static volume and its claim must agree on. The size is nominal, so that growing a share replaces neither. */
export const STATIC_BINDING = { accessModes: ["ReadWriteMany"], storageClassName: "" };
export const NOMINAL_SIZE = { storage: "1Gi" };

const FSTAB_ONLY_OPTIONS = ["_netdev", "nofail", "x-systemd.automount"];

export interface VolumeIdentity {
  readonly volumeName: string;
  readonly claim: { namespace: string; name: string };
  /** A folder to mount in place of the whole file system. It must exist. */
  readonly folder?: string;
}

/** Renders a mount as a static PersistentVolume that only the named claim can take. */
export function persistentVolumeSpec(mount: Mount, identity: VolumeIdentity): input.core.v1.PersistentVolumeSpec {
  throwIfInvalid(`The mount of "${identity.volumeName}"`, mountErrors(mount));
  const dropped = mount.azureFiles ? [...FSTAB_ONLY_OPTIONS, ...CSI_ADDED_OPTIONS] : FSTAB_ONLY_OPTIONS;
  return {
    ...STATIC_BINDING,
    capacity: NOMINAL_SIZE,
    persistentVolumeReclaimPolicy: "Retain",
    claimRef: identity.claim,
    mountOptions: [
      ...(mount.options ?? []).filter((option) => !dropped.includes(optionName(option))),
      ...(mount.readOnly ? ["ro"] : []),
    ],
    ...volumeSource(mount, identity),
  };
}

function volumeSource(mount: Mount, { volumeName, folder }: VolumeIdentity): input.core.v1.PersistentVolumeSpec {
  if (mount.type === MountType.Lustre) {
    const volumeAttributes = { "mgs-ip-address": mount.server, ...(folder !== undefined && { "sub-dir": folder }) };
    return { csi: { driver: LUSTRE.driver, volumeHandle: volumeName, volumeAttributes } };
  }
  const isEncrypted = mount.type === MountType.AzNfs;
  if (!mount.azureFiles) {
    if (isEncrypted) throw new Error(`"${volumeName}" is an aznfs mount, so Kubernetes needs its azureFiles as well.`);
    return { nfs: { server: mount.server, path: posix.join(mount.exportPath, folder ?? "") } };
  }
  const { resourceGroupName, accountName, shareName } = mount.azureFiles;
  return {
    csi: {
      driver: "file.csi.azure.com",
      // The kubelet takes two volumes with one handle for the same mount.
      volumeHandle: [resourceGroupName, accountName, shareName, "", volumeName].join("#"),
      volumeAttributes: {
        protocol: "nfs",
        resourceGroup: resourceGroupName,
        storageAccount: accountName,
        shareName,
        server: mount.server,
        // By default the driver makes the root 0777 on every mount, and hands every file to a pod's fsGroup.
        mountPermissions: "0",
        fsGroupChangePolicy: "None",
        ...(folder !== undefined && { folderName: folder }),
        ...(isEncrypted && { encryptInTransit: "true" }),
      },
    },
  };
}
