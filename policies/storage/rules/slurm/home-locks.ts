import { makesLocksLocal } from "../../../../components/catalog/file-systems";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { sourceOf, storageBehind, subMountsOf } from "../../../reading/slurm";
import { BLOB_DRIVER, driverOf, mountOptionsOf } from "../../../reading/storage";

export const homeLocks: StackRule = {
  id: "home-locks",
  level: "mandatory",
  severity: "medium",
  reason:
    "Conda, pip, SQLite and Git lock files in home directories, " +
    "and can corrupt them when locks are not shared between nodes.",
  fix: "Put /home on Azure Files, Azure NetApp Files or Lustre, and mount it without nolock or local_lock.",
  kinds: [Kind.SlurmCluster],
  *checkAmong(cluster, inventory) {
    for (const mount of subMountsOf(cluster).filter((candidate) => candidate.at("mountPath").is("/home", "/home/"))) {
      const { volume } = storageBehind(cluster, sourceOf(cluster, mount), inventory);
      if (!volume) continue;
      if (driverOf(volume).driver.is(BLOB_DRIVER) || mountOptionsOf(volume).some(({ text }) => makesLocksLocal(text)))
        yield mount.violation("The volume mounted at /home does not share file locks between nodes.");
    }
  },
};
