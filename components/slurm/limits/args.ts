/**
 * A quality of service (QOS): a priority and a set of limits. It applies to the jobs of a partition that names it, and to
 * the jobs that are submitted under it. A job that could never fit its limits is rejected.
 */
export interface QosArgs {
  /**
   * The longest time limit that a job may have, as a quoted Slurm time such as "90" (minutes), "12:00:00" or
   * "2-00:00:00" (two days). Default: no limit.
   */
  maxTime?: string;
  /**
   * The priority of the jobs that are submitted under this QOS. A higher number puts them further ahead in the queue.
   * It has no effect when the QOS applies only through a partition's `qos`. Default: 0.
   */
  priority?: number;
  /** The maximum number of jobs that one user may have running. Further jobs wait. Default: no limit. */
  maxJobsPerUser?: number;
  /** The maximum number of CPUs that one user's running jobs may use together. Default: no limit. */
  maxCpusPerUser?: number;
  /** The maximum number of GPUs that one user's running jobs may use together. Default: no limit. */
  maxGpusPerUser?: number;
}

/** The limits that Slurm places on jobs, besides those of partitions and accounts. */
export interface LimitsArgs {
  /**
   * The qualities of service (QOS), by name, for partitions and accounts to refer to. Declare `normal` to limit the
   * jobs of every account that has no `qos`. A job that could never fit the limits of its QOS is rejected. Removing a
   * QOS cancels its jobs. Default: none.
   */
  qos?: Record<string, QosArgs>;
  /**
   * The number of seats of each software license, such as `solver: 20`. A job asks for seats with `--licenses=solver:2`,
   * and waits until they are free. Default: none.
   */
  licenses?: Record<string, number>;
}
