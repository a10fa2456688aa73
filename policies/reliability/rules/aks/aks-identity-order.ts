import { ROLES } from "../../../../components/catalog/azure-ids";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { concurrentWith } from "../../../reading/writers";

const CHECKED_ROLES = [ROLES.networkContributor, ROLES.privateDnsZoneContributor];

export const aksIdentityOrder: StackRule = {
  id: "aks-identity-order",
  level: "advisory",
  severity: "medium",
  reason: "AKS checks its identity's access to the network and the DNS zone before it accepts a cluster.",
  fix: "Let the cluster depend on those role assignments, and give new ones two minutes to propagate.",
  kinds: [Kind.ManagedCluster],
  *checkAmong(cluster, inventory) {
    const identities = inventory.all(Kind.Identity).filter((id) => inventory.takesFrom(cluster, "identity", id));
    const grants = inventory
      .all(Kind.RoleAssignment)
      .filter((grant) => identities.some((identity) => inventory.takesFrom(grant, "principalId", identity)))
      .filter(({ props }) => CHECKED_ROLES.some((role) => props.at("roleDefinitionId").text()?.endsWith(role)));
    const late = concurrentWith(cluster, grants, inventory);
    if (late) yield cluster.props.at("identity").violation(`The cluster does not wait for ${late.name}.`);
  },
};
