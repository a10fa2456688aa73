import { groupBy } from "../../../../components/util/collections";
import { counted, figure } from "../../../../components/util/prose";
import { shellWord } from "../../../../components/util/shell";
import type { NodeSet } from "../expected";
import type { Pod } from "../kubernetes/types";
import type { Observation } from "../observe";
import { podName, podsWith } from "../pods";
import { Unread } from "../reading";
import { check, problem, type Check, type Finding } from "../report";
import type { SlurmNode } from "../slurm";
import { hostlist, MINUTE_MS } from "../words";
import { adviceFor } from "./node-reasons";
import { faultOf, findingsOf, logCommand, timeInTransit, type PodFault } from "./pod-faults";

/** The first row with one of a node's flags names its state. A node that starts is also not responding. */
const STATES = [
  ["invalid", ["invalid_reg"]],
  ["down", ["down", "error"]],
  ["drained", ["drain", "fail"]],
  ["starting", ["powering_up", "power_up", "reboot_issued"]],
  ["powered down", ["powered_down", "powering_down"]],
  ["not responding", ["not_responding", "unknown"]],
  ["in maintenance", ["maintenance"]],
  ["allocated", ["allocated", "completing"]],
  ["mixed", ["mixed"]],
  ["idle", ["idle"]],
] as const;
type State = (typeof STATES)[number][0] | "draining" | "unrecognized";

const IN_SERVICE: readonly State[] = ["allocated", "mixed", "idle", "in maintenance"];
const HEALTHY: readonly State[] = [...IN_SERVICE, "starting", "powered down"];
/** A new VM has to boot, pull the images, and perhaps build its drivers. Slurm waits at least this long for one. */
const START_MS = 30 * MINUTE_MS;
const SLURMD_EXITS = { line: /\bexited: slurmd \(/g, limit: 3 };

interface Node extends Omit<SlurmNode, "state"> {
  readonly state: State;
}

export function checkNodes(observation: Observation): Check {
  const { nodes: listed } = observation;
  const nodes = listed instanceof Unread ? [] : listed.map((node) => ({ ...node, state: stateOf(node) }));
  const faults = workerFaults(nodes, observation);
  const unreadLog = [...observation.workerLogs.values()].find((log) => log instanceof Unread);
  const ofPods = [...findingsOf(faults), ...(unreadLog ? [unreadLog.finding("A worker's log")] : [])];
  if (listed instanceof Unread) return check("nodes", "not read", [...ofPods, listed.finding("The nodes' states")]);

  // A pod's fault says more than Slurm's view of its node does, unless somebody has drained that.
  const explained = new Set(faults.map(({ pod }) => pod));
  const unexplained = nodes.filter(({ name, state }) => !explained.has(name) || state.startsWith("drain"));
  const findings = [...ofPods, ...stateFindings(unexplained, observation), ...absences(nodes, observation)];
  const counts = [...groupBy(nodes, ({ state }) => state)]
    .map(([state, { length }]) => [state, length] as const)
    .sort(([, a], [, b]) => b - a);
  const states = counts.map(([state, count]) => `${figure(count)} ${state}`).join(", ");
  const summary = [counted(nodes.length, "node"), states].filter(Boolean).join(": ");
  return check("nodes", summary, findings, { states: Object.fromEntries(counts), nodes });
}

function stateOf({ state: flags }: SlurmNode): State {
  const [state] = STATES.find(([, any]) => any.some((flag) => flags.includes(flag))) ?? ["unrecognized" as const];
  const hasJobs = ["allocated", "mixed", "completing"].some((flag) => flags.includes(flag));
  return state === "drained" && hasJobs ? "draining" : state;
}

function workerFaults(nodes: readonly Node[], observation: Observation): PodFault[] {
  const { pods, expected, now, workerLogs, kubectl } = observation;
  const states = new Map(nodes.map(({ name, state }) => [name, state]));
  const mayWait = (pod: Pod): boolean => {
    const state = states.get(podName(pod)) ?? "starting";
    // Slurm goes on sending jobs to a node whose pod was replaced, until it notices.
    const isMissed = IN_SERVICE.includes(state) && pod.status?.phase === "Pending";
    return timeInTransit(pod, now) < START_MS && !isMissed && state !== "down" && state !== "not responding";
  };
  return podsWith(pods, expected.workerLabels).flatMap((pod): PodFault[] => {
    const name = podName(pod);
    const fault = faultOf(pod, observation);
    if (fault) return fault.mayPass && mayWait(pod) ? [] : [fault];
    const text = workerLogs.get(name);
    const exits = typeof text === "string" ? (text.match(SLURMD_EXITS.line)?.length ?? 0) : 0;
    if (exits < SLURMD_EXITS.limit) return [];
    const log = { pod: name, container: "slurmd" };
    const cause = `It has ended at least ${exits} times in the last minute, inside a pod that stays ready.`;
    return [{ pod: name, symptom: "crash loop of slurmd", cause, nextStep: logCommand(kubectl, log), log }];
  });
}

/** Nodes with the same state and reason share a finding, and the largest group comes first. */
function stateFindings(nodes: readonly Node[], { kubectl }: Observation): Finding[] {
  const unhealthy = nodes.filter(({ state }) => !HEALTHY.includes(state));
  const groups = groupBy(unhealthy, ({ state, reason }) => (reason === undefined ? state : `${state}, "${reason}"`));
  return [...groups]
    .sort(([, a], [, b]) => b.length - a.length)
    .flatMap(([symptom, group]) =>
      group.slice(0, 1).map(({ name, state, reason }) => {
        const names = hostlist(group.map((node) => node.name));
        const resume = `${kubectl} exec controller-0 -- scontrol update ${shellWord(`NodeName=${names}`)} State=RESUME`;
        const logs = logCommand(kubectl, { pod: name, container: "slurmd" });
        const { cause, nextStep } = adviceFor(state, reason, { resume, logs });
        return problem(`${names}: ${symptom}.`, cause, nextStep);
      }),
    );
}

function namesOf(sets: readonly NodeSet[], count: "size" | "alwaysOn"): string[] {
  return sets.flatMap((set) => Array.from({ length: set[count] }, (_, index) => `${set.name}-${index}`));
}

/** What the node sets declare, and Slurm or Kubernetes lacks. */
function absences(nodes: readonly Node[], { expected, pods, kubectl }: Observation): Finding[] {
  const states = new Map(nodes.map(({ name, state }) => [name, state]));
  const workers = new Set(podsWith(pods, expected.workerLabels).map(podName));
  const about = (names: string[], symptom: string, cause: string, nextStep: string): Finding[] =>
    names.length > 0 ? [problem(`${hostlist(names)}: ${symptom}.`, cause, nextStep)] : [];
  return [
    ...about(
      namesOf(expected.nodeSets, "size").filter((name) => !states.has(name)),
      "declared, but in none of Slurm's partitions",
      "The stack file's last change has not been deployed, or the controller has not loaded it.",
      `Run pulumi up, or read: ${kubectl} logs deployment/sconfigcontroller`,
    ),
    ...about(
      namesOf(expected.nodeSets, "alwaysOn").filter((name) => states.get(name) === "powered down"),
      "powered down, but should always be on",
      "The CronJob keep-nodes powers such a node up within five minutes, if the stack file has been deployed.",
      `If it stays down, run pulumi up, or read: ${kubectl} describe cronjob keep-nodes`,
    ),
    ...about(
      nodes.filter(({ name, state }) => IN_SERVICE.includes(state) && !workers.has(name)).map(({ name }) => name),
      "in service, but without a pod",
      "The pod was deleted or its VM was lost, and Slurm has not noticed yet.",
      `${kubectl} get events --field-selector type=Warning`,
    ),
  ];
}
