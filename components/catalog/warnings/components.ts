import type { WarningRows } from "./row";

/** Warnings about the arguments of a component, which are also the keys of a stack file. */
export const COMPONENT_WARNINGS = {
  "backups-not-restored": {
    reason: "A database whose backups are adopted but not restored starts empty, and the backups then expire.",
    fix: "Set accounting.restore or analytics.restore.",
  },
  "closed-blob-share": {
    reason: "Only root can read a new Blob share, and a read-only mount cannot change that.",
    fix: "Mount the share read-write on a VM once, and run chmod 755 on it.",
  },
  "cyclecloud-not-enabled": {
    reason: "CycleCloud has settings but is not enabled, so no server is created.",
    fix: "Set cycleCloud.enabled to true, or to false to confirm.",
  },
  "default-time-above-qos": {
    reason: "A job that asks for no time gets the partition's default, and is rejected if its QOS allows less.",
    fix: "Lower or remove the partition's defaultTime, or put a longer QOS first in the account's list.",
  },
  "exceeds-nodes": {
    reason: "A job cannot run if a default or a minimum of its partition asks for more than the nodes have.",
    fix: "Lower the setting, or give the partition larger or more nodes.",
  },
  "existing-subnet-rules": {
    reason: "The security rules of an existing subnet are not changed, so a list of allowed addresses is not applied.",
    fix: "Allow those addresses, and no others, in the subnet's own network security group.",
  },
  "external-database-without-tls": {
    reason: "Without a CA bundle, job records are sent to an external database unencrypted.",
    fix: "Set accounting.external.caCertificate.",
  },
  "gpu-hours-decay": {
    reason: "Slurm holds an account to its decayed usage, so with a half-life its GPU hours are no fixed allocation.",
    fix: "Remove PriorityDecayHalfLife from the settings.",
  },
  "homes-in-jail": {
    reason: "Home directories that are in the jail are erased when it is repopulated.",
    fix: "Mount a share at /home.",
  },
  "implied-default-partition": {
    reason: "Without a default partition, the one whose name sorts first takes the jobs that name none.",
    fix: "Set default: true on one partition.",
  },
  "jobs-span-fabrics": {
    reason:
      "Some scheduling settings make Slurm ignore the topology, so a job can get nodes of two InfiniBand fabrics.",
    fix: "Remove the setting, or give each InfiniBand node set a partition of its own.",
  },
  "large-placement-group": {
    reason: "An InfiniBand pool cannot grow past the subscription's limit of VMs in one placement group.",
    fix: "Ask Azure support to raise the limit, or split the node set.",
  },
  "limit-above-parent": {
    reason: "The limits of an account also cover its children, so a child cannot reach a higher one.",
    fix: "Lower the child's limit, or raise the parent's.",
  },
  "limit-turned-off": {
    reason: "A setting replaces the generated line of slurm.conf that an account's share or cap depends on.",
    fix: "Remove the setting, or add to it what the message names.",
  },
  "lustre-import-roles": {
    reason: "Azure cannot fill a Lustre share from a storage account on which its service principal has no roles.",
    fix: "Set storage.lustrePrincipalId, or have the account's owner assign the roles and waive this warning.",
  },
  "memory-above-catalog": {
    reason: "A worker asks for all of the memory that its node set declares, and never starts on a VM that has less.",
    fix: "Remove hardware.memoryGiB, unless a node of this size shows that much.",
  },
  "memory-unit": {
    reason: "Slurm reads a bare amount of memory as megabytes, and Kubernetes reads it as bytes.",
    fix: "Write megabytes for Slurm, and a unit such as Mi or Gi for Kubernetes.",
  },
  "metrics-add-on": {
    reason: "Managed Prometheus needs the metrics add-on of AKS, which only an existing cluster's owner can enable.",
    fix: "Have the owner run az aks update --enable-azure-monitor-metrics before you deploy.",
  },
  "minutes-not-hours": {
    reason: 'Slurm reads a time of two fields as minutes and seconds, so "24:00" is 24 minutes.',
    fix: 'Write all three fields: "24:00:00" for hours, or "00:24:00" for minutes.',
  },
  "mount-hides-software": {
    reason: "A mount at a directory such as /usr/local hides the software that the jail has there.",
    fix: "Mount the share at a directory of its own, such as /opt/apps.",
  },
  "no-route-to-server": {
    reason: "Login and worker pods wait forever for a mount whose server they cannot reach.",
    fix: "Add the server's network to network.peerings, and keep Kubernetes' own ranges clear of its address.",
  },
  "no-test-job": {
    reason: "A deployment starts no GPU VM, so it runs no test job if every node set has GPUs and none must be up.",
    fix: "Add a small node set without GPUs, or set slurm.testJob to false to confirm.",
  },
  "node-set-in-no-partition": {
    reason: "No job can run on a node set that is in no partition.",
    fix: "Add the node set to a partition.",
  },
  "outdated-cyclecloud": {
    reason: "Later releases of CycleCloud fix vulnerabilities in this one.",
    fix: "Raise cycleCloud.version, or remove it to get the default.",
  },
  "partition-unknown-name": {
    reason: "Slurm skips a group or an account that does not exist, so a partition admits other users than was meant.",
    fix: "Declare the group or the account, or correct its name in the partition's settings.",
  },
  "qos-not-enforced": {
    reason: "Slurm holds jobs to a QOS only in a cluster where every job has an account.",
    fix: "Declare accounts, or declare the QOS in qos.",
  },
  "qos-unused": {
    reason: "A QOS limits only the jobs of a partition that names it, and those that an account may submit under it.",
    fix: "Name the QOS in a partition or an account, or remove it.",
  },
  "region-without-zones": {
    reason: "Azure refuses availability zones in a region that has none, and the catalog lists none for this one.",
    fix: "Remove zones, unless the region has gained them.",
  },
  "retired-kubernetes-version": {
    reason: "AKS no longer creates or patches clusters of this version, though one that exists keeps running.",
    fix: "Raise kubernetes.version. Upgrade a running cluster one minor version at a time.",
  },
  "retiring-vm-size": {
    reason: "Azure has announced the day on which it deallocates every VM of this size.",
    fix: "Add a node set of a newer size, such as HBv4 or HX, and move the jobs there before that day.",
  },
  "share-not-on-cyclecloud-nodes": {
    reason: "CycleCloud's Slurm template mounts some paths itself, so its nodes do not get a share that is under one.",
    fix: "Give the share another mountPath, or set inFstab: false.",
  },
  "slow-jail": {
    reason: "Every worker reads its programs from the jail, so jobs that start together wait for a slow share.",
    fix: "Give shares.jail the size, or the IOPS and throughput, that the warning names.",
  },
  "slurm-setting-ignored": {
    reason: "Slurm starts with a setting that is defunct, overridden or misspelt inside a list, but does not apply it.",
    fix: "Correct the setting, or remove it.",
  },
  "small-accounting-database": {
    reason: "With a small InnoDB buffer pool, slurmdbd logs a warning and purges old jobs slowly.",
    fix: "Raise accounting.memoryGiB.",
  },
  "small-controller": {
    reason: "The service pool has no room for the controller that a cluster of this size should have.",
    fix: "Add nodes to kubernetes.servicePool, or set slurm.controller to confirm the smaller size.",
  },
  "sssd-cannot-work": {
    reason:
      "With these settings, the SSSD in Soperator's pods does not find the directory's users or let them sign in.",
    fix: "Change sssd.config as the message says. docs/administrators/users.md has a configuration to start from.",
    kind: "cannot-work",
  },
  "unencrypted-mount": {
    reason: "encryptNfs does not cover every kind of share, and the others are mounted without TLS.",
    fix: "Keep data that must be encrypted in transit on a kind of share that encryptNfs covers.",
  },
  "unknown-kubernetes-version": {
    reason: "The version is newer than any that this package knows, so AKS may not offer it.",
    fix: "Use a version that az aks get-versions lists for the region.",
  },
  "unknown-numa-layout": {
    reason: "Slurm marks a node with several GPUs as invalid unless each of its NUMA nodes is a socket.",
    fix: "Set the node set's hardware.sockets to the number of NUMA nodes.",
  },
  "unknown-region": {
    reason: "The region is not in the catalog, so it is either new or misspelled.",
    fix: "Use a name that az account list-locations prints.",
  },
  "unreachable-api-server": {
    kind: "cannot-work",
    reason: "Pulumi cannot reach a private API server whose name no peered network resolves, so the update fails.",
    fix: "Add the network of your runner or VPN to network.peerings, or list your addresses in kubernetes.allowedIps.",
  },
  "unreachable-cyclecloud": {
    reason: "Nothing outside the virtual network can reach the CycleCloud server.",
    fix: "Set network.bastion, network.peerings or cycleCloud.allowedIps.",
  },
  "unsafe-sssd": {
    reason: "Whoever controls what SSSD reads from the directory decides who can sign in, and with which ids.",
    fix: "In sssd.config, use TLS with a verified certificate, an access_provider and a min_id.",
  },
  "untried-cyclecloud": {
    reason: "The bootstrap script may fail on this release of CycleCloud, and a server cannot be downgraded.",
    fix: "Try the version in another stack first.",
  },
  "unused-argument": {
    reason: "A component ignores a key that belongs to the arguments of another.",
    fix: "Remove the key.",
  },
  "unused-hardware": {
    reason: "A node set's hardware declares fewer GPUs or InfiniBand links than its VMs have, and are billed for.",
    fix: "Remove hardware.gpus or hardware.infinibandLinks.",
  },
  "upgrade-without-backup": {
    reason: "An upgrade of Slurm converts the accounting database irreversibly.",
    fix: "Take a backup first. For the platform's own database, set accounting.backup.enabled to true.",
  },
  "user-without-account": {
    reason: "Once a cluster has accounts, Slurm refuses the jobs of a user who has none.",
    fix: "Give the user an account, unless they only need to log in.",
  },
} satisfies WarningRows;
