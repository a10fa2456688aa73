import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { role, subMountsOf } from "../../../reading/slurm";

export const homesOutsideJail: ResourceRule = {
  id: "homes-outside-jail",
  level: "advisory",
  severity: "medium",
  reason: "Homes that lie in the jail are erased whenever it is refreshed.",
  fix: "Mount a share of its own at /home, on login and on every node set.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    if (subMountsOf(cluster).every((mount) => mount.at("mountPath").isNot("/home", "/home/"))) {
      yield role(cluster, "login.volumes.jailSubMounts").violation("Nothing is mounted at /home.");
    }
  },
};
