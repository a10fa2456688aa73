// Why a pod does not work.
import { groupBy } from "../../../../components/util/collections";
import { counted } from "../../../../components/util/prose";
import type { ContainerStatus, Event, Pod } from "../kubernetes/types";
import type { Observation } from "../observe";
import { containersOf, hasEnded, isReady, podName } from "../pods";
import { Unread } from "../reading";
import { problem, type Finding, type LogSource } from "../report";
import { duration, hostlist, MINUTE_MS } from "../words";

type Surroundings = Pick<Observation, "now" | "kubectl" | "events" | "claims">;

export interface PodFault {
  readonly pod: string;
  /** What follows the names of the pods, such as "crash loop in slurmctld". Pods that share it share a finding. */
  readonly symptom: string;
  readonly cause: string;
  readonly nextStep: string;
  readonly log?: LogSource;
  /** Whether a healthy pod goes through this too, as it starts or stops. */
  readonly mayPass?: boolean;
}
type Diagnosis = Omit<PodFault, "pod">;

const CRASH_LOOP = { restarts: 3, withinMs: 5 * MINUTE_MS };
const IMAGE_REASONS = /^(ErrImage|ImagePull|ImageInspect|InvalidImageName|RegistryUnavailable)/;
const AUTOSCALER_REASONS = ["TriggeredScaleUp", "NotTriggerScaleUp", "FailedScaleUp"];

export function faultOf(pod: Pod, surroundings: Surroundings): PodFault | undefined {
  const containers = containersOf(pod);
  const diagnosis =
    whyStopping(pod, surroundings) ??
    whyUnscheduled(pod, surroundings) ??
    containers.map((container) => containerFault(pod, container, surroundings)).find(Boolean) ??
    whyNotReady(pod, containers, surroundings);
  return diagnosis && { ...diagnosis, pod: podName(pod) };
}

/** One finding for each symptom, with the details of its first pod. */
export function findingsOf(faults: readonly PodFault[]): Finding[] {
  return [...groupBy(faults, ({ symptom }) => symptom).values()].flatMap((group) =>
    group.slice(0, 1).map(({ symptom, cause, nextStep, log }) => {
      return problem(`${hostlist(group.map(({ pod }) => pod))}: ${symptom}.`, cause, nextStep, log);
    }),
  );
}

/** For how long the pod has been starting or stopping. */
export function timeInTransit({ metadata }: Pod, now: Date): number {
  return now.getTime() - (metadata?.deletionTimestamp ?? metadata?.creationTimestamp ?? now).getTime();
}

export function logCommand(kubectl: string, { pod, container, previous }: LogSource): string {
  return `${kubectl} logs ${pod} -c ${container}${previous ? " --previous" : ""}`;
}

function describe(pod: Pod, { kubectl }: Surroundings): string {
  return `${kubectl} describe pod ${podName(pod)}`;
}

function whyStopping(pod: Pod, surroundings: Surroundings): Diagnosis | undefined {
  const nextStep = describe(pod, surroundings);
  if (pod.status?.reason === "Evicted")
    return { symptom: "evicted", cause: pod.status.message ?? "Its node ran short of memory or disk.", nextStep };
  if (!pod.metadata?.deletionTimestamp) return undefined;
  const cause = "It is being replaced. If that lasts, its node is gone or a mount hangs.";
  return { symptom: "terminating", cause, nextStep, mayPass: true };
}

function whyUnscheduled(pod: Pod, surroundings: Surroundings): Diagnosis | undefined {
  const scheduled = pod.status?.conditions?.find(({ type }) => type === "PodScheduled");
  if (scheduled?.status !== "False") return undefined;
  const { kubectl, claims } = surroundings;
  const message = scheduled.message?.replace(/ (no new claims to deallocate, )?preemption: .*/s, "") ?? "";

  // A claim that waits for its first consumer is unbound too, so only the scheduler can say that it is the cause.
  if (/persistentvolumeclaim/i.test(message)) {
    const isBound = (name: string): boolean =>
      !(claims instanceof Unread) && claims.some((c) => c.metadata?.name === name && c.status?.phase === "Bound");
    const names = pod.spec?.volumes?.flatMap((volume) => volume.persistentVolumeClaim?.claimName ?? []) ?? [];
    const unbound = names.filter((name) => !isBound(name));
    const nextStep = `${kubectl} describe pvc ${unbound.join(" ")}`;
    return { symptom: `waiting for the claim ${unbound.join(", ")}`, cause: message, nextStep };
  }
  const autoscaler = lastEvent(pod, surroundings, ({ reason = "" }) => AUTOSCALER_REASONS.includes(reason));
  const isRefused = autoscaler !== undefined && autoscaler.reason !== "TriggeredScaleUp";
  return {
    symptom: "unschedulable",
    cause: (isRefused ? autoscaler.message : undefined) ?? message,
    nextStep: `Check the pool's quota, size limit and spot capacity. ${describe(pod, surroundings)}`,
    mayPass: !isRefused,
  };
}

function containerFault(pod: Pod, status: ContainerStatus, surroundings: Surroundings): Diagnosis | undefined {
  const { name, state, image } = status;
  const reason = state?.waiting?.reason ?? "";
  const message = state?.waiting?.message ?? reason;
  if (IMAGE_REASONS.test(reason)) {
    const nextStep = "Check that the registry or your mirror has it, and that the nodes may reach that.";
    return { symptom: `cannot pull ${image}`, cause: message, nextStep };
  }
  if (/^(Create|Run)Container/.test(reason))
    return { symptom: `cannot start ${name}`, cause: message, nextStep: describe(pod, surroundings) };

  const ending = crashOf(pod, status, surroundings.now);
  if (!ending) return undefined;
  if (ending.reason === "OOMKilled") {
    const spec = [...(pod.spec?.initContainers ?? []), ...(pod.spec?.containers ?? [])].find((c) => c.name === name);
    const limit = spec?.resources?.limits?.memory;
    return {
      symptom: `out of memory in ${name}`,
      cause: `The kernel killed it${limit === undefined ? "" : ` at its limit of ${limit}`}.`,
      nextStep: `Give it more memory in the stack file, or find what uses it. ${describe(pod, surroundings)}`,
    };
  }
  const log = { pod: podName(pod), container: name, previous: !state?.terminated };
  const restarts = status.restartCount > 0 ? `, and has restarted ${counted(status.restartCount, "time")}` : "";
  return {
    symptom: `${status.restartCount > 0 ? "crash loop" : "failure"} in ${name}`,
    cause: `It ended with the exit code ${ending.exitCode}${restarts}.`,
    nextStep: logCommand(surroundings.kubectl, log),
    log,
  };
}

/** The end of a container that is down, or that is up only between two crashes. */
function crashOf(pod: Pod, status: ContainerStatus, now: Date): { exitCode: number; reason?: string } | undefined {
  const { state, lastState, restartCount, name } = status;
  if (state?.terminated) {
    // Soperator pipes each daemon into tee, so one that has failed may end with 0.
    const init = pod.spec?.initContainers?.find((container) => container.name === name);
    const mayEnd = init ? init.restartPolicy !== "Always" : pod.spec?.restartPolicy === "Never";
    return mayEnd && state.terminated.exitCode === 0 ? undefined : state.terminated;
  }
  const last = lastState?.terminated;
  if (!last || state?.waiting?.reason === "CrashLoopBackOff") return last;
  const isRecent = (time: Date | undefined, limit: number): boolean => now.getTime() - (time?.getTime() ?? 0) < limit;
  if (!isRecent(last.finishedAt, CRASH_LOOP.withinMs)) return undefined;
  const wasBrief = isRecent(last.startedAt, 3 * CRASH_LOOP.withinMs);
  return last.reason === "OOMKilled" || (restartCount >= CRASH_LOOP.restarts && wasBrief) ? last : undefined;
}

function whyNotReady(pod: Pod, containers: ContainerStatus[], surroundings: Surroundings): Diagnosis | undefined {
  if (isReady(pod)) return undefined;
  const nextStep = describe(pod, surroundings);
  if (hasEnded(pod))
    return { symptom: "ended", cause: pod.status?.message ?? "Its containers have stopped.", nextStep };
  if (containers.length > 0 && containers.every(({ ready }) => ready))
    return {
      symptom: "not ready",
      cause: "Its containers were ready, so its node may be lost.",
      nextStep,
      mayPass: true,
    };

  const warning = lastEvent(
    pod,
    surroundings,
    ({ type, reason }) => type === "Warning" && reason !== "FailedScheduling",
  );
  const running = containers.find(({ state, ready }) => state?.running && !ready);
  const age = duration(timeInTransit(pod, surroundings.now));
  if (running) {
    const log = { pod: podName(pod), container: running.name };
    const cause = warning?.reason === "Unhealthy" ? warning.message : undefined;
    return {
      symptom: `waiting for ${running.name}`,
      cause: cause ?? `That container runs, but is not ready. The pod is ${age} old.`,
      nextStep: logCommand(surroundings.kubectl, log),
      log,
      mayPass: true,
    };
  }
  const symptom = /^Failed(Mount|AttachVolume)$/.test(warning?.reason ?? "") ? "cannot mount a volume" : "not started";
  const cause = warning?.message ?? `The pod is ${age} old, and may be pulling its images.`;
  return { symptom, cause, nextStep, mayPass: true };
}

/** An earlier pod of the same name has events too. */
function lastEvent(pod: Pod, { events }: Surroundings, matches: (event: Event) => boolean): Event | undefined {
  const timeOf = (event: Event): number => new Date(event.lastTimestamp ?? event.eventTime ?? 0).getTime();
  return events
    .filter((event) => event.involvedObject.uid === pod.metadata?.uid && matches(event))
    .sort((a, b) => timeOf(a) - timeOf(b))
    .at(-1);
}
