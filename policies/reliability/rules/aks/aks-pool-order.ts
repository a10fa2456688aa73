import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { concurrentWith, earlierSiblings } from "../../../reading/writers";

export const aksPoolOrder: StackRule = {
  id: "aks-pool-order",
  level: "advisory",
  severity: "medium",
  reason:
    "Pools that are written at once fail now and then with OperationNotAllowed or SetVNetOwnershipFailed, which the provider does not retry.",
  fix: "Chain a cluster's pools with dependsOn.",
  kinds: [Kind.AgentPool],
  *checkAmong(pool, inventory) {
    const rival = concurrentWith(pool, earlierSiblings(pool, "resourceName", inventory), inventory);
    if (rival) yield pool.props.at("resourceName").violation(`This is written at the same time as ${rival.name}.`);
  },
};
