// The storage part's entry point: the only file of it that the platform imports.
export { Redundancy, ShareKind, type ShareArgs, type SharedStorageArgs, type StorageSettings } from "./args";
export { LustreDriver, type LustreDriverArgs } from "./lustre-driver";
export { MountType, optionName, overrideOptions, type Mount } from "./mount";
export { MountVolumes } from "./mount-volumes";
export { SharedStorage } from "./shared-storage";
export { shareMountPath, shareMountPoint, sharesInFstab, type Shares } from "./shares";
export { ShareSnapshots, SNAPSHOT_JOB } from "./snapshots/share-snapshots";
export { renderMountScript } from "./vm/mount-script";
