// The pods that should always run, and whether their daemons answer.
import { SOPERATOR } from "../../../../components/catalog/soperator";
import { counted } from "../../../../components/util/prose";
import type { Workload } from "../expected";
import type { Output } from "../kubernetes/client";
import type { Pod } from "../kubernetes/types";
import type { Observation } from "../observe";
import { daemonIn, hasEnded, podsWith } from "../pods";
import { Unread, type Reading } from "../reading";
import { check, problem, type Check, type Finding, type LogSource } from "../report";
import { lastLine, MINUTE_MS } from "../words";
import { faultOf, findingsOf, logCommand, timeInTransit } from "./pod-faults";

interface WorkloadState {
  readonly summary: string;
  readonly findings: Finding[];
  readonly working: Pod[];
}

/** How long a pod may take to replace one that still works. */
const ROLLOUT_MS = 10 * MINUTE_MS;
/** The exit codes with which `timeout`, `env` and `chroot` say that they could not run the command. */
const NOT_RUN = [125, 126, 127];

function stateOf({ name, labels, replicas, operator }: Workload, observation: Observation): WorkloadState {
  const { pods, now, kubectl } = observation;
  const all = podsWith(pods, labels).map((pod) => ({ pod, fault: faultOf(pod, observation) }));
  const working = all.filter(({ fault }) => !fault).map(({ pod }) => pod);
  const faults = all.flatMap(({ pod, fault }) => {
    const isLeftOver = hasEnded(pod) || (fault?.mayPass && timeInTransit(pod, now) < ROLLOUT_MS);
    return !fault || (isLeftOver && working.length >= replicas) ? [] : [fault];
  });
  const findings = findingsOf(faults);
  if (all.length < replicas)
    findings.push(
      problem(
        `${name} has ${counted(all.length, "pod")}, and should have ${replicas}.`,
        `The stack file's last change has not been deployed, or ${operator} cannot create the pod.`,
        `Run pulumi up, or read the events and the operator's log. ${kubectl} get events --field-selector type=Warning`,
      ),
    );
  return { summary: `${name} ${working.length} of ${replicas} ready`, findings, working };
}

export function checkWorkloads(id: string, workloads: readonly Workload[], observation: Observation): Check {
  const states = workloads.map((workload) => stateOf(workload, observation));
  const findings = states.flatMap((state) => state.findings);
  return check(id, states.map(({ summary }) => summary).join(", "), findings);
}

interface Probe {
  readonly daemon: string;
  readonly log: LogSource;
  readonly answer: Reading<Output>;
  readonly isRight: (stdout: string) => boolean;
  /** Why it may stay silent. */
  readonly whySilent: string;
}

function probeFindings({ daemon, log, answer, isRight, whySilent }: Probe, { kubectl }: Observation): Finding[] {
  const what = `The answer of ${daemon}`;
  if (answer instanceof Unread) return [answer.finding(what)];
  const said = lastLine(answer.stderr) || (answer.stdout.split("\n")[0] ?? "");
  if (NOT_RUN.includes(answer.exitCode))
    return [new Unread(said, "Check that the pod runs Soperator's image.").finding(what)];
  if (answer.exitCode === 0 && isRight(answer.stdout)) return [];
  const cause = answer.isTimedOut || said === "" ? whySilent : said;
  return [problem(`${log.pod} is up, but ${daemon} does not answer.`, cause, logCommand(kubectl, log), log)];
}

function probed(id: string, daemon: string, state: WorkloadState, probes: Finding[]): Check {
  const findings = [...state.findings, ...probes];
  const silence = probes.some(({ health }) => health === "problem") ? ", but not answering" : "";
  return check(id, findings.length === 0 ? `${daemon} answers` : state.summary + silence, findings);
}

export function checkController(observation: Observation): Check {
  const state = stateOf(observation.expected.controller, observation);
  const probes = state.working.flatMap((pod) => {
    const probe = {
      daemon: "slurmctld",
      log: daemonIn(pod, "slurmctld"),
      answer: observation.ping,
      isRight: (stdout: string) => stdout.includes(" is UP"),
      whySilent: "It is loading its state, is overloaded, or waits for a share that hangs.",
    };
    return probeFindings(probe, observation);
  });
  return probed("controller", "slurmctld", state, probes);
}

export function checkAccounting(observation: Observation): Check {
  const state = stateOf(observation.expected.slurmdbd, observation);
  const probes = state.working.slice(0, 1).flatMap((pod) => {
    const probe = {
      daemon: "slurmdbd",
      log: daemonIn(pod, "accounting"),
      answer: observation.accounting,
      isRight: (stdout: string) => stdout.trim() !== "",
      whySilent: "It is overloaded, or waits for its database.",
    };
    return probeFindings(probe, observation);
  });
  return probed("accounting", "slurmdbd", state, probes);
}

export function checkDatabase(observation: Observation): Check {
  const { database } = observation.expected;
  if (database.length > 0) return checkWorkloads("database", database, observation);
  if (checkAccounting(observation).health === "ok") return check("database", "external, answers through slurmdbd", []);
  const unread = new Unread(
    "It is reached only through slurmdbd, which gave no answer.",
    "Check that server yourself.",
  );
  return check("database", "external", [unread.finding("The external database")]);
}

export function checkLogin(observation: Observation): Check {
  const { login } = observation.expected;
  const state = stateOf(login, observation);
  const probes = state.working.flatMap((pod) => {
    const log = daemonIn(pod, "sshd");
    const probe = {
      daemon: "sshd",
      log,
      answer: observation.greetings.get(log.pod) ?? new Unread("The pod was not asked.", "Run this again."),
      isRight: (stdout: string) => stdout.startsWith("SSH-"),
      whySilent: "It is overloaded, or waits for a share that hangs.",
    };
    return probeFindings(probe, observation);
  });
  const { addresses, findings } = loadBalancers(observation);
  const answering = state.working.length - probes.length;
  const at = addresses.length > 0 ? `, at ${addresses.join(" and ")}` : "";
  const summary = `sshd answers on ${answering} of ${counted(login.replicas, "node")}${at}`;
  return check("login", summary, [...state.findings, ...probes, ...findings], { addresses });
}

function loadBalancers({ services, kubectl }: Observation): { addresses: string[]; findings: Finding[] } {
  if (services instanceof Unread) return { addresses: [], findings: [services.finding("Login's address")] };
  const balancers = services
    .filter(({ spec }) => spec?.type === "LoadBalancer")
    .filter(({ spec }) =>
      Object.entries(SOPERATOR.loginLabels).every(([key, value]) => spec?.selector?.[key] === value),
    )
    .map(({ metadata, status }) => ({ name: metadata?.name ?? "", address: status?.loadBalancer?.ingress?.[0]?.ip }));
  const findings = balancers
    .filter(({ address }) => address === undefined)
    .map(({ name }) =>
      problem(
        `The Service ${name} has no address.`,
        "Azure has not set up its load balancer. The address may be taken, or the cluster may lack rights to the subnet.",
        `${kubectl} describe service ${name}`,
      ),
    );
  if (balancers.length === 0)
    findings.push(
      problem("Login has no load balancer.", "Soperator has not created its Service.", "Read Soperator's log."),
    );
  return { addresses: balancers.flatMap(({ address }) => address ?? []), findings };
}
