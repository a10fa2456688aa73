import { startMachine } from "../../integration/rig/machine";
import { startMariaDb } from "../../integration/rig/mariadb";
import { startMunge } from "../../integration/rig/slurm";
import { recordPlatform } from "../../support/record";

/** These depend on how Soperator's images build Slurm. */
const IMAGE_SPECIFIC_SETTINGS = /^(PluginDir|MpiDefault)=.*$/gm;

/** Starts slurmdbd and slurmctld from the files that Soperator rendered, on a real MariaDB. */
export async function startRenderedSlurm(args, files) {
  const machine = await startMachine();
  try {
    // A server of production's size would take long to allocate its redo log.
    const database = await startMariaDb(
      machine,
      await recordPlatform({ ...args, accounting: { ...args.accounting, memoryGiB: 4 } }),
    );
    for (const [file, text] of Object.entries<string>(files))
      machine.write(`/etc/slurm/${file}`, text.replace(IMAGE_SPECIFIC_SETTINGS, ""), 0o600);
    const valueOf = (key) => new RegExp(`^${key}=(.*)`, "m").exec(files["slurm.conf"])[1];
    const hosts = [...valueOf("SlurmctldHost").split(/[()]/), valueOf("AccountingStorageHost"), "accounting"];
    machine.append("/etc/hosts", `127.0.0.1 ${hosts.join(" ")}`);
    await machine.shell(
      `mkdir -p /mnt/slurmdbd-ssl-ca-cert /var/spool/slurm{ctld,dbd} /var/log/slurm
      printf %s "$1" >/mnt/slurmdbd-ssl-ca-cert/ca.crt
      for daemon in ctld dbd; do
        install -m 600 <(echo a key of the tests) "/var/spool/slurm$daemon/jwt_hs256.key"
      done`,
      database.authority,
    );
    await startMunge(machine);
    const startAs = (host, daemon, probe) =>
      machine.daemon("unshare", ["--uts", "sh", "-c", `hostname ${host} && exec ${daemon} -D`], probe, {
        SLURM_CONF: "/etc/slurm/slurm.conf",
      });
    await startAs("accounting", "slurmdbd", "sacctmgr list clusters");
    await startAs(hosts[0], "slurmctld", "scontrol ping | grep --quiet UP");
    return machine;
  } catch (error) {
    await machine.stop();
    throw error;
  }
}
