import { secretValue } from "../../support/pods";

const FIRST_PORT = 17_000;

export async function startMunge(machine) {
  await machine.shell("mkdir -p /run/munge /var/spool/slurm && mungekey --create --force --keyfile /run/munge/key");
  const files = ["--key-file=/run/munge/key", "--seed-file=/run/munge/seed"];
  await machine.daemon("munged", ["--foreground", "--force", ...files], "munge --no-input");
}

/** Starts slurmdbd on the database that a stack's SlurmCluster names. `prefix` is a command to run it under. */
export async function startSlurmdbd(machine, stack, authority, prefix = []) {
  const { host, port, user, passwordSecretKeyRef, tls } =
    stack.inputs("SlurmCluster").spec.slurmNodes.accounting.externalDB;
  machine.write(`/etc/slurm/${tls.serverCASecretRef}.crt`, authority);
  const settings = {
    DbdHost: "machine",
    SlurmUser: "root",
    StorageType: "accounting_storage/mysql",
    StorageLoc: "slurm_acct_db",
    StorageHost: host,
    StoragePort: port,
    StorageUser: user,
    StoragePass: secretValue(stack, passwordSecretKeyRef),
    StorageParameters: `SSL_CA=/etc/slurm/${tls.serverCASecretRef}.crt`,
  };
  machine.write("/etc/slurm/slurmdbd.conf", asConfig(settings), 0o600);
  const [command, ...args] = [...prefix, "slurmdbd", "-D"];
  return machine.daemon(command, args, "sacctmgr list clusters");
}

/** Writes a slurm.conf in which each node is a slurmd of its own on the one machine. */
export function configureSlurm(machine, clusterName, lines, { accounting = true } = {}) {
  const settings = {
    ClusterName: clusterName,
    SlurmctldHost: "machine(127.0.0.1)",
    SlurmUser: "root",
    StateSaveLocation: "/var/spool/slurm/state",
    SlurmdSpoolDir: "/var/spool/slurm/%n",
    SlurmdPidFile: "/run/slurmd-%n.pid",
    SlurmdParameters: "config_overrides",
    ...(accounting && {
      AccountingStorageType: "accounting_storage/slurmdbd",
      AccountingStorageHost: "machine",
      AccountingStorageTRES: "gres/gpu",
    }),
    GresTypes: "gpu",
    ProctrackType: "proctrack/pgid",
    TaskPlugin: "task/none",
    JobAcctGatherType: "jobacct_gather/none",
    MpiDefault: "none",
    SelectType: "select/cons_tres",
    SelectTypeParameters: "CR_Core_Memory",
    SchedulerParameters: "batch_sched_delay=0,sched_interval=1",
    ReturnToService: 2,
  };
  machine.write("/etc/slurm/slurm.conf", `${asConfig(settings)}${lines.join("\n")}\n`);
}

export function localNode(name, index, hardware) {
  return `NodeName=${name} NodeHostname=machine NodeAddr=127.0.0.1 Port=${FIRST_PORT + index} ${hardware}`;
}

export function startSlurmctld(machine) {
  return machine.daemon("slurmctld", ["-D"], "scontrol ping | grep --quiet UP");
}

export function startSlurmd(machine, node) {
  const isUp = `sinfo --noheader --nodes ${node} --format %t | grep --quiet --line-regexp idle`;
  return machine.daemon("slurmd", ["-D", "-N", node], isUp);
}

/** A line of `scontrol --oneliner show`, as a map. */
export function fieldsOf(line) {
  const fields = line.trim().matchAll(/(?:^| )([\w:/]+)=(.*?)(?= [\w:/]+=|$)/g);
  return Object.fromEntries([...fields].map(([, key, value]) => [key, value]));
}

export function asConfig(settings) {
  return Object.entries(settings)
    .map(([key, value]) => `${key}=${value}\n`)
    .join("");
}
