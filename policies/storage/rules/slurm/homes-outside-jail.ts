import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { role, subMountsOf } from "../../../reading/slurm";

export const homesOutsideJail: ResourceRule = {
  id: "homes-outside-jail",
  level: "advisory",
  severity: "medium",
  reason:
    "Without a volume of their own, home directories are in Soperator's jail (the shared root file system), and are " +
    "erased whenever it is repopulated.",
  fix: "Mount a separate share at /home through jailSubMounts, on the login nodes and on every NodeSet.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    if (subMountsOf(cluster).every((mount) => mount.at("mountPath").isNot("/home", "/home/"))) {
      yield role(cluster, "login.volumes.jailSubMounts").violation("No volume is mounted at /home.");
    }
  },
};
