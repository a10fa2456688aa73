import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { role } from "../../../reading/slurm";

export const loginHostNames: StackRule = {
  id: "login-host-names",
  level: "advisory",
  severity: "medium",
  reason:
    "The controller cannot resolve a login pod's host name, so a step that has to wait in `salloc` stalls for three minutes.",
  fix: "For each login pod, add an ExternalName Service `login-N` for `login-N.CLUSTER-login-headless-svc.NAMESPACE.svc.cluster.local`.",
  kinds: [Kind.SlurmCluster],
  *checkAmong(cluster, inventory) {
    // Among manifests, the Services may be in a file that we were not given.
    if (!inventory.isWholeStack) return;
    const size = role(cluster, "login.size");
    let named = 0;
    while (inventory.referredTo(cluster, Kind.Service, `login-${named}`)) named += 1;
    const hasUnknownName = inventory.all(Kind.Service).some(({ props }) => props.at("metadata.name").isUnknown);
    if (named < size.number(0) && !hasUnknownName) yield size.violation(`No Service is called login-${named}.`);
  },
};
