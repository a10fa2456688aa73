import { MARIADB } from "../../../../components/catalog/databases";
import { MIB } from "../../../../components/util/quantities";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { myCnfBytes, myCnfSetting, ownMyCnf, servesSlurm } from "../../../reading/databases";

/** Each setting, MariaDB's default, and the least that slurmdbd accepts without complaint. */
const FLOORS: [name: string, fallback: string, floor: number][] = [
  ["innodb_buffer_pool_size", "128M", MARIADB.minBufferPoolMiB * MIB],
  ["innodb_log_file_size", "96M", MARIADB.minLogMiB * MIB],
  ["innodb_lock_wait_timeout", "50", MARIADB.minLockWaitSeconds],
  ["max_allowed_packet", "16M", 16 * MIB],
];

export const slurmdbdTuning: StackRule = {
  id: "slurmdbd-tuning",
  level: "advisory",
  severity: "medium",
  reason: "With MariaDB's defaults slurmdbd complains, and purges and upgrades of its tables time out.",
  fix: "Set a buffer pool of 4G or more, a log file of a quarter of that, and innodb_lock_wait_timeout=900.",
  kinds: [Kind.MariaDb],
  *checkAmong(server, inventory) {
    const myCnf = ownMyCnf(server);
    if (!myCnf || !servesSlurm(server, inventory)) return;
    for (const [name, fallback, floor] of FLOORS) {
      if (myCnfBytes(myCnfSetting(myCnf, name) ?? fallback) < floor)
        yield myCnf.violation(`${name} is too low for slurmdbd.`);
    }
  },
};
