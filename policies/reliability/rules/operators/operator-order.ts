import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { chartNameOf, HELM_KINDS, operatorsNeededBy } from "../../../reading/operators";

export const operatorOrder: StackRule = {
  id: "operator-order",
  level: "mandatory",
  severity: "high",
  reason:
    "A resource that does not depend on its operator fails on a first deployment. On a destroy, it outlives the " +
    "operator that must remove its finalizer.",
  fix: "Add the operator's release to dependsOn.",
  kinds: [Kind.AnyObject, ...HELM_KINDS],
  *checkAmong(resource, inventory) {
    for (const operator of operatorsNeededBy(resource)) {
      const releases = inventory.where(Kind.Release, chartNameOf, operator.chart?.name);
      if (releases.length > 0 && !releases.some((release) => inventory.waitsFor(resource, release))) {
        yield resource.props.violation(`This resource does not depend on ${operator.title}.`);
      }
    }
  },
};
