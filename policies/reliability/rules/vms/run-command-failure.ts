import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const runCommandFailure: ResourceRule = {
  id: "run-command-failure",
  level: "advisory",
  severity: "medium",
  reason: "By default Azure reports a VM run command as succeeded even when its script fails.",
  fix: "Set treatFailureAsDeploymentFailure to true.",
  kinds: [Kind.RunCommand],
  remediable: true,
  *check({ props }) {
    const failsDeployment = props.at("treatFailureAsDeploymentFailure");
    if (failsDeployment.isNotOn && props.at("asyncExecution").isNotOn)
      yield failsDeployment.violation("The deployment succeeds even if this script fails.", true);
  },
};
