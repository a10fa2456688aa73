/** Azure's limits on a log search alert. */
export const LOG_ALERT = {
  /** A query sees no rows older than this, whatever its own filters ask for. */
  maxLookbackHours: 48,
  /** An alert that resolves itself must be evaluated at least this often. */
  maxStatefulFrequencyHours: 12,
};
