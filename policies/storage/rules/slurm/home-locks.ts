import { LOCAL_LOCK_OPTIONS } from "../../../../components/catalog/file-systems";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { sourceOf, storageBehind, subMountsOf } from "../../../reading/slurm";
import { BLOB_DRIVER, driverOf, mountOption } from "../../../reading/storage";

export const homeLocks: StackRule = {
  id: "home-locks",
  level: "mandatory",
  severity: "medium",
  reason: "Conda, pip, SQLite and Git lock files in a home, and damage them where a lock does not hold across nodes.",
  fix: "Keep homes on Azure Files, NetApp Files or Lustre, mounted without nolock or local_lock.",
  kinds: [Kind.SlurmCluster],
  *checkAmong(cluster, inventory) {
    for (const mount of subMountsOf(cluster).filter((candidate) => candidate.at("mountPath").is("/home", "/home/"))) {
      const { volume } = storageBehind(cluster, sourceOf(cluster, mount), inventory);
      if (volume && (driverOf(volume).driver.is(BLOB_DRIVER) || mountOption(volume, ...LOCAL_LOCK_OPTIONS)))
        yield mount.violation("This volume has no locks across nodes.");
    }
  },
};
