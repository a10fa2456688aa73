export { databaseEphemeral } from "./database-ephemeral";
export { databaseOnFileShare } from "./database-on-file-share";
export { databaseStorageClass } from "./database-storage-class";
export { databaseVolumeRetained } from "./database-volume-retained";
