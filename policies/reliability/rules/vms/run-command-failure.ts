import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const runCommandFailure: ResourceRule = {
  id: "run-command-failure",
  level: "advisory",
  severity: "medium",
  reason: "By default a run command whose script fails still counts as a success.",
  fix: "Set treatFailureAsDeploymentFailure to true.",
  kinds: [Kind.RunCommand],
  remediable: true,
  *check({ props }) {
    const fails = props.at("treatFailureAsDeploymentFailure");
    if (fails.isNotOn && props.at("asyncExecution").isNotOn)
      yield fails.violation("A failed script goes unnoticed.", true);
  },
};
