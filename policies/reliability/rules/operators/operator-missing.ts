import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { HELM_KINDS, installationsOf, operatorsNeededBy, seesWholeCluster } from "../../../reading/operators";

export const operatorMissing: StackRule = {
  id: "operator-missing",
  level: "mandatory",
  severity: "high",
  reason: "Without its operator, a resource is rejected, or is accepted and never becomes ready.",
  fix: "Install the operator in this stack.",
  kinds: [Kind.AnyObject, ...HELM_KINDS],
  *checkAmong(resource, inventory) {
    for (const operator of operatorsNeededBy(resource)) {
      if (installationsOf(operator, inventory).length === 0 && seesWholeCluster(inventory)) {
        yield resource.props.violation(`The stack creates the cluster but does not install ${operator.title}.`);
      }
    }
  },
};
