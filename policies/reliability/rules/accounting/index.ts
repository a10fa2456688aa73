export { accountingConnection } from "./accounting-connection";
export { slurmAccounting } from "./slurm-accounting";
export { slurmAccountsEnforced } from "./slurm-accounts-enforced";
export { slurmdbdSnapshotIsolation } from "./slurmdbd-snapshot-isolation";
export { slurmdbdTuning } from "./slurmdbd-tuning";
