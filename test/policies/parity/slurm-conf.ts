import { noRule, OUR_OWN_INPUT, OUR_OWN_LIMIT } from "./no-rule";

const UPGRADE = noRule("It compares with the version that runs now, which no resource shows.");

export const slurmConfParity = {
  "slurm/checks/extra-settings": {
    "value, reason)": "slurm-conf-wiring",
    notOneWord: "slurm-conf-values",
    "so this repeats": "slurm-conf-ignored",
  },
  "slurm/checks/job-submit": {
    "missing.length > 0": "job-submit-script",
    lacksLua: noRule("Other people's resources may hold a script that is meant to be off."),
  },
  "slurm/checks/partitions": {
    MAX_PARTITIONS: OUR_OWN_LIMIT,
    "is the default too": "slurm-conf-ignored",
    hasNone: "slurm-job-defaults",
    "NAME_LIMITS.partition": "slurm-partitions",
    "nodeSets.length === 0": "slurm-partitions",
    "There is no such node set": "partition-node-sets",
    exceedsQos: noRule("No resource shows the limits of a QOS, which is a row of the accounting database."),
    exceedsMaxTime: "slurm-conf-ignored",
    maxNodesPerJob: "slurm-conf-values",
    "as the priority tier": "slurm-conf-values",
    otherTopology: noRule("Which topologies exist is in a file of the jail, which no resource shows."),
    isSetTwice: OUR_OWN_INPUT,
    "node-set-in-no-partition": "partition-capacity",
    "implied-default-partition": "slurm-job-defaults",
  },
  "slurm/checks/setting-values": {
    "own(source.settings, key)": ["slurm-conf-keys", "slurm-conf-values", "slurm-conf-wiring"],
    "slurm-setting-ignored": ["slurm-conf-ignored", "partition-capacity"],
    "partition-unknown-name": noRule(
      "Groups are in the jail and accounts in the database, and no resource shows them.",
    ),
  },
  "slurm/checks/slurm-settings": {
    idleMinutes: "slurm-conf-values",
    notQos: OUR_OWN_INPUT,
    "invalid(path, version, message)": OUR_OWN_INPUT,
    "isDowngrade(previous, next)": UPGRADE,
    tooFar: UPGRADE,
  },
  "slurm/checks/software": {
    "listed twice": OUR_OWN_INPUT,
    patchLevel: OUR_OWN_INPUT,
    MOUNTED_PACKAGES: noRule("Soperator's resources do not show what is installed in a jail."),
    notPackage: OUR_OWN_INPUT,
    "missing.length > 0": OUR_OWN_INPUT,
  },
  "slurm/checks/times": {
    "TIME_LIMIT.test(time)": "slurm-conf-values",
    "minutes-not-hours": "slurm-conf-ignored",
  },
};
