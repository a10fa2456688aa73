export { partitionNodeSets } from "./partition-node-sets";
export { partitionPreemption } from "./partition-preemption";
export { partitionQos } from "./partition-qos";
export { slurmConfKeys } from "./slurm-conf-keys";
export { slurmFinishedJobs } from "./slurm-finished-jobs";
export { slurmJobDefaults } from "./slurm-job-defaults";
export { slurmNodeLimit } from "./slurm-node-limit";
export { slurmPartitions } from "./slurm-partitions";
