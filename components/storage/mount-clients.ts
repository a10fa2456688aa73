import type { input } from "@pulumi/kubernetes/types";
import { posix } from "node:path";
import { FILE_DRIVER } from "../catalog/csi-drivers";
import { LUSTRE } from "../catalog/file-systems";
import { MountType, type AzureFilesSource, type Mount } from "./mount";

type VolumeSource = Pick<input.core.v1.PersistentVolumeSpec, "csi" | "nfs">;

export interface VolumeTarget {
  readonly volumeName: string;
  /** An existing directory to mount instead of the whole file system. */
  readonly directory?: string;
}

/** How a type of file system is mounted. Several kinds of share can use one type. */
interface MountClient {
  /** On a VM: the first field of the fstab line, before escaping. */
  readonly device: (mount: Mount) => string;
  /** In Kubernetes: the source of the PersistentVolume. */
  readonly volumeSource: (mount: Mount, target: VolumeTarget) => VolumeSource;
}

const NFS_CLIENT: MountClient = {
  device: ({ server, exportPath }) => `${server}:${exportPath}`,
  volumeSource: (mount, target) =>
    mount.azureFiles
      ? azureFilesVolume(mount, mount.azureFiles, target)
      : { nfs: { server: mount.server, path: posix.join(mount.exportPath, target.directory ?? "") } },
};

/** On VMs, `vm/apply-mounts.sh` installs each type's packages. */
export const MOUNT_CLIENTS: Readonly<Record<MountType, MountClient>> = {
  nfs: NFS_CLIENT,
  aznfs: NFS_CLIENT,
  lustre: { device: ({ server, exportPath }) => `${server}@tcp:${exportPath}`, volumeSource: lustreVolume },
};

function azureFilesVolume(mount: Mount, source: AzureFilesSource, target: VolumeTarget): VolumeSource {
  const { resourceGroupName, accountName, shareName } = source;
  const { volumeName, directory } = target;
  return {
    csi: {
      driver: FILE_DRIVER,
      // The kubelet treats two volumes with one handle as the same mount.
      volumeHandle: [resourceGroupName, accountName, shareName, "", volumeName].join("#"),
      volumeAttributes: {
        protocol: "nfs",
        resourceGroup: resourceGroupName,
        storageAccount: accountName,
        shareName,
        server: mount.server,
        // By default the driver sets the root to 0777 on every mount, and gives every file to a pod's fsGroup.
        mountPermissions: "0",
        fsGroupChangePolicy: "None",
        ...(directory !== undefined && { folderName: directory }),
        ...(mount.type === MountType.AzNfs && { encryptInTransit: "true" }),
      },
    },
  };
}

function lustreVolume({ server }: Mount, { volumeName, directory }: VolumeTarget): VolumeSource {
  const volumeAttributes = { "mgs-ip-address": server, ...(directory !== undefined && { "sub-dir": directory }) };
  return { csi: { driver: LUSTRE.driver, volumeHandle: volumeName, volumeAttributes } };
}
