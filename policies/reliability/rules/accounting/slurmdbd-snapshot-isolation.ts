import { isOlder, parseImage } from "../../../../components/util/versions";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { myCnfSetting, ownMyCnf, servesSlurm } from "../../../reading/databases";

export const slurmdbdSnapshotIsolation: StackRule = {
  id: "slurmdbd-snapshot-isolation",
  level: "mandatory",
  severity: "high",
  reason:
    "Snapshot isolation is on by default from MariaDB 11.6.2, and slurmdbd stops at the first conflict that it reports.",
  fix: "Set innodb_snapshot_isolation=OFF in myCnf.",
  kinds: [Kind.MariaDb],
  *checkAmong(server, inventory) {
    const [myCnf, image] = [ownMyCnf(server), server.props.at("spec.image")];
    if (!myCnf || !servesSlurm(server, inventory)) return;
    const isOnByDefault =
      !image.isUnknown &&
      !isOlder(parseImage(image.text() ?? "").tag, "11.6.2") &&
      !myCnfSetting(myCnf, "skip_innodb_snapshot_isolation");
    const setting = myCnfSetting(myCnf, "innodb_snapshot_isolation");
    if (setting === undefined ? isOnByDefault : !/^(off|0|false)$/i.test(setting))
      yield myCnf.violation("Snapshot isolation is on.");
  },
};
