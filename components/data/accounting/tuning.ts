import { serverCapacity, type DatabaseSettings } from "../database";

/** Slurm recommends a buffer pool of up to half the memory, and a redo log of a quarter of the buffer pool. */
export function innoDbSizes(settings: DatabaseSettings): { bufferPoolMiB: number; logMiB: number } {
  const bufferPoolMiB = serverCapacity(settings).memoryMiB / 2;
  return { bufferPoolMiB, logMiB: bufferPoolMiB / 4 };
}

/** The MariaDB settings that slurmdbd needs. The operator adds the settings for Galera and TLS. */
export function myCnf(settings: DatabaseSettings, more: readonly string[] = []): string {
  const { bufferPoolMiB, logMiB } = innoDbSizes(settings);
  return [
    "[mariadb]",
    "default_storage_engine=InnoDB",
    "innodb_default_row_format=dynamic",
    `innodb_buffer_pool_size=${bufferPoolMiB}M`,
    `innodb_log_file_size=${logMiB}M`,
    "innodb_lock_wait_timeout=900",
    // This is on by default since MariaDB 11.6.2, and slurmdbd exits at the first conflict that it reports.
    "innodb_snapshot_isolation=OFF",
    "max_allowed_packet=64M",
    ...more,
    "",
  ].join("\n");
}
