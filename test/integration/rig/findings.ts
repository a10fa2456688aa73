import { allRules } from "../../../policies";
import { azureSlurm } from "../../support/cli";
import { withEvents } from "./engine";

/** Runs a Pulumi command, and returns the violations that the engine reported, each as a line, and its count of changes. */
export async function findingsOfEngine(stack, ...args) {
  const { events, ...result } = await withEvents(stack.attempt, ...args);
  const findings = events
    .flatMap(({ policyEvent }) => policyEvent ?? [])
    // The first line of a message is the rule's reason.
    .map(
      ({ enforcementLevel, policyName, resourceUrn, message }) =>
        `${enforcementLevel} ${policyName} ${resourceUrn} ${message.split("\n")[1].replace(/<\{%\w+%\}>/g, "")}`,
    );
  const changes = events.findLast(({ summaryEvent }) => summaryEvent)?.summaryEvent.resourceChanges;
  return { ...result, findings: findings.sort(), changes };
}

export function offlinePlan(stack, name) {
  return JSON.parse(azureSlurm(["plan", "--cwd", stack.root, "--stack", name, "--format", "json"]).stdout);
}

/** An offline plan's findings of the same rules, in the same form. */
export function findingsOfPlan({ findings, errors }) {
  if (errors.length > 0) throw new Error(JSON.stringify(errors));
  return findings
    .filter(({ rule }) => allRules.some(({ id }) => id === rule))
    .map(({ level, rule, resource, path, message }) => `${level} ${rule} ${resource} ${path && `${path}: `}${message}`)
    .sort();
}
