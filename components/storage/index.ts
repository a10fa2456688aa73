// The storage part's entry point: the only file of this part that the platform imports.
export { Redundancy, type ShareArgs, type SharedStorageArgs, type StorageSettings } from "./args";
export { validateSharedStorage } from "./checks";
export type { ShareMonitoring } from "./kinds/definition";
export { provisionedPerformance } from "./kinds/files/performance";
export { LustreDriver, validateLustreDriver, type LustreDriverArgs } from "./lustre-driver";
export { MountType, optionName, overrideOptions, type Mount } from "./mount";
export { MountVolumes, type VolumeArgs } from "./mount-volumes";
export {
  connectionArgsFor,
  csiDriversFor,
  dnsZonesFor,
  monitoringFor,
  sharesForSnapshotJob,
  subnetsFor,
} from "./needs";
export { SharedStorage } from "./shared-storage";
export {
  DEFAULT_KIND,
  definitionOf,
  kindOf,
  kindsWhere,
  shareMountPath,
  shareMountPoint,
  shareMountType,
  sharesInFstab,
  type Shares,
} from "./shares";
export { SNAPSHOT_JOB, ShareSnapshots } from "./snapshots/share-snapshots";
export { renderMountScript } from "./vm/mount-script";
