/** A PersistentVolume's spec with a folder of the rig in place of its NFS share, for which the kernel has no client. */
exports.onHostPath = function onHostPath(spec, folderOfShare) {
  const { shareName, folderName = "" } = spec.csi.volumeAttributes;
  const hostPath = { path: `${folderOfShare(shareName)}/${folderName}`, type: "Directory" };
  return { ...spec, csi: undefined, mountOptions: undefined, hostPath };
};
