/** How long a database backup may run. The alert for an overdue backup waits just as long. */
export const BACKUP_TIMEOUT_MINUTES = { default: 60, max: 1440 } as const;
