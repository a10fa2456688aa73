import { groupBy } from "../../../../components/util/collections";
import { counted, figure } from "../../../../components/util/prose";
import type { Observation } from "../observe";
import { Unread } from "../reading";
import { check, problem, type Check, type Finding } from "../report";
import type { QueuedJob } from "../slurm";
import { duration } from "../words";

/** The reasons of a job that the cluster failed to start, and that never starts by itself. */
const LAUNCH_FAILED = /^(launch failed|launch failure limit exceeded|user env retrieval failed) requeued held$/;
const PARTITION_OUT_OF_SERVICE = /^Partition(Down|Inactive)$/;
/** A job with any other reason waits for its user, a limit or a date. */
const WAITING_FOR_NODES = /^(Resources|Priority|ReqNodeNotAvail|Nodes required)/;
const REASONS_SHOWN = 3;

export function checkQueue({ queue, now, kubectl }: Observation): Check {
  if (queue instanceof Unread) return check("queue", "not read", [queue.finding("The queue")]);
  const pending = queue.filter(({ state }) => state === "pending");
  const states = countsOf(queue, ({ state }) => state);
  // After a comma, Slurm lists nodes.
  const reasons = countsOf(pending, ({ reason }) =>
    reason.replace(/^Nodes required .*/s, "ReqNodeNotAvail").replace(/,.*/s, ""),
  );
  const longestWaitMs = pending
    .filter(({ reason }) => WAITING_FOR_NODES.test(reason))
    .reduce((longest, { submitted }) => Math.max(longest, now.getTime() - submitted.getTime()), 0);

  const listed = (counts: [string, number][]): string => counts.map(([name, n]) => `${figure(n)} ${name}`).join(", ");
  const summary = [
    listed(states) || "empty",
    ...(pending.length > 0 ? [`waiting for: ${listed(reasons.slice(0, REASONS_SHOWN))}`] : []),
    ...(longestWaitMs > 0 ? [`longest wait ${duration(longestWaitMs)}`] : []),
  ];
  return check("queue", summary.join("; "), stuckJobs(queue, kubectl), {
    states: Object.fromEntries(states),
    pendingReasons: Object.fromEntries(reasons),
    longestWaitSeconds: Math.floor(longestWaitMs / 1000),
  });
}

function stuckJobs(queue: readonly QueuedJob[], kubectl: string): Finding[] {
  const count = (pattern: RegExp): number =>
    queue.filter(({ reason }) => pattern.test(reason.replaceAll("_", " "))).length;
  const held = count(LAUNCH_FAILED);
  const shutOut = count(PARTITION_OUT_OF_SERVICE);
  const failedLaunches = problem(
    `Slurm holds ${counted(held, "job")} that it could not launch.`,
    "A prolog failed, or a worker could not start the job.",
    `Repair the node, and then use scontrol release. ${kubectl} exec controller-0 -- squeue --states=PENDING`,
  );
  const closedPartition = problem(
    `A partition that is down or inactive keeps ${counted(shutOut, "job")} waiting.`,
    "An administrator has taken it out of service.",
    `When that is over, give it State=UP with scontrol update. ${kubectl} exec controller-0 -- sinfo --summarize`,
  );
  return [...(held > 0 ? [failedLaunches] : []), ...(shutOut > 0 ? [closedPartition] : [])];
}

/** The largest count comes first. */
function countsOf(jobs: readonly QueuedJob[], keyOf: (job: QueuedJob) => string): [string, number][] {
  return [...groupBy(jobs, keyOf)]
    .map(([key, { length }]): [string, number] => [key, length])
    .sort(([, a], [, b]) => b - a);
}
