// The one cluster that the suites share, and what they do with it.
import assert from "node:assert/strict";
import { join } from "node:path";
import { recordPlatform } from "../../support/record";
import { SMALL } from "../../support/stacks";
import { startOperator } from "../rig/pods/soperator/operator";
import { WORKERS_NODE } from "../rig/pods/soperator/pods";
import { openNamespace } from "../rig/pods/soperator/stack";
import { fieldsOf } from "../rig/slurm";
import { fakeDisks } from "./disks";

const vmSize = "Standard_D4s_v5";

export const BASE = {
  ...SMALL,
  analytics: { enabled: false },
  accounting: { memoryGiB: 4 },
  nodeSets: {
    burst: { vmSize, maxNodes: 4 },
    fixed: { vmSize, nodes: 1 },
    gpu: { vmSize: "Standard_ND96isr_H100_v5", minNodes: 1, maxNodes: 2 },
    a100: { vmSize: "Standard_NC96ads_A100_v4", maxNodes: 1 },
    // The catalog lacks its NUMA layout.
    t4: { vmSize: "Standard_NC64as_T4_v3", maxNodes: 1 },
    mpi: { vmSize: "Standard_HB176rs_v4", maxNodes: 1 },
  },
  partitions: {
    burst: { nodeSets: ["burst"], default: true, maxTime: "1-0", defaultTime: "90", maxNodesPerJob: 2 },
    urgent: { nodeSets: ["fixed"], priority: 10, settings: { DefMemPerNode: "100" } },
    normal: { nodeSets: ["fixed"] },
    filler: { nodeSets: ["fixed"], priority: 0, preemptible: true },
    gpu: { nodeSets: ["gpu"] },
    large: { nodeSets: ["a100", "t4", "mpi"] },
  },
  slurm: { idleMinutes: 600, settings: { MaxArraySize: "10001" } },
  jobIdentity: {},
  accounts: { staff: {} },
  users: { ada: { uid: 2000, accounts: ["staff"] } },
};

export const AWAKE = /^IDLE\+CLOUD(\+MAINTENANCE\+RESERVED)?$/;

/** `BASE`, with other values in its sections, and in its node sets. */
export function stackWith({ nodeSets = {}, ...sections } = {}) {
  const merged = (base, changes) =>
    Object.fromEntries(Object.entries(changes).map(([key, value]) => [key, { ...base[key], ...value }]));
  return recordPlatform({
    ...BASE,
    ...merged(BASE, sections),
    nodeSets: { ...BASE.nodeSets, ...merged(BASE.nodeSets, nodeSets) },
  });
}

/** Does what a deployment does before it waits for the controller. */
export async function openLab(cluster, editJob?) {
  const stack = await stackWith();
  const namespace = await openNamespace(cluster, stack, editJob);
  await fakeDisks(cluster, []);
  // What the drivers' pods leave on a node.
  await cluster.onNode(
    WORKERS_NODE,
    "install -D /dev/null /run/mellanox/drivers/.driver-ready; install -D /dev/null /run/nvidia/driver/token",
  );
  await namespace.applyAll(stack, "DaemonSet");
  await Promise.all(["home", "sched", "shared"].map((share) => namespace.passJob(stack, `setup-${share}`)));
  await namespace.passJob(stack, "fill-jail");
  const folders = { jail: namespace.share("jail"), state: join(namespace.share("sched"), ".private", BASE.name) };
  const operator = await startOperator(cluster.client, stack, folders);
  return { cluster, stack, operator, ...namespace, ...slurmIn(namespace, operator) };
}

function slurmIn({ exec, attempt, until, kubectl, get, untilReady, applyAll, passJob }, operator) {
  /** Runs a script on the controller, as Slurm's administrator. */
  const admin = (script, ...args) => exec("controller-0", script, ...args);

  /** What `scontrol show` says of one thing, as a map. */
  async function show(kind, name) {
    const { stdout } = await attempt("controller-0", 'scontrol --oneliner show "$@"', kind, name);
    return fieldsOf(stdout);
  }

  async function untilShown(kind, name, key, pattern) {
    let seen;
    await until(
      () => `${kind} ${name} to have ${key} ${pattern}, not ${seen}`,
      async () => pattern.test((seen = (await show(kind, name))[key])),
      240,
    );
  }

  const untilPasses = (pod, script) =>
    until(`${pod}: ${script}`, async () => (await attempt(pod, script)).status === 0);

  /** Submits a batch job, as root unless the flags name a user with --uid. */
  const submit = (script, ...flags) =>
    admin('sbatch --parsable --chdir=/ --output=/dev/null "$@"', ...flags, `--wrap=${script}`);

  /** Has an ordinary user submit a small, long job on login. */
  const sbatchAs = (user, ...flags) =>
    attempt(
      "login-0",
      `setpriv --reuid=${user} --regid=100 --clear-groups sbatch --parsable --chdir=/ --output=/dev/null "$@"`,
      ...["--mem=100", "--cpus-per-task=1", ...flags, "--wrap=sleep 3000"],
    );

  /** Writes a stack's files and configuration, and has the controller load that. */
  async function reload(stack, edit?) {
    await applyAll(stack, "ConfigMap");
    operator.configure(stack, edit);
    await untilPasses("controller-0", "scontrol reconfigure");
  }

  return {
    admin,
    show,
    untilShown,
    untilPasses,
    submit,
    sbatchAs,
    submitAs: async (user, ...flags) => {
      const { status, stdout, output } = await sbatchAs(user, ...flags);
      assert.equal(status, 0, output);
      return stdout.trim();
    },
    reload,
    untilJob: (job, state) => untilShown("job", job, "JobState", state),
    /** Such a job keeps its memory and libraries, but `squeue --states=RUNNING` no longer lists it. */
    pause: async (job) => {
      await admin('scancel --full --signal=STOP "$1"', job);
      await untilShown("job", job, "JobState", /STOPPED/);
    },
    untilJobSays: (name, text) =>
      until(`the Job ${name} to say "${text}"`, async () =>
        (await kubectl("logs", `job/${name}`, `--container=${name}`)).output.includes(text),
      ),
    untilNode: (node, state) => untilShown("node", node, "State", state),
    occupy: (partition) => submit("sleep 3000", `--partition=${partition}`, "--exclusive", "--mem=0"),
    /** Reloads, and returns what keep-nodes then printed. */
    deploy: async (stack) => {
      await reload(stack);
      return passJob(stack, "keep-nodes");
    },
    cancelJobs: () =>
      untilPasses(
        "controller-0",
        "jobs=$(squeue --all --noheader --format=%A); [[ -z $jobs ]] || { scancel $jobs; false; }",
      ),
    /** Deletes a pod, and waits for its successor. */
    restart: async (pod) => {
      const { uid } = (await get("v1", "Pod", pod)).metadata;
      await kubectl("delete", "pod", pod, "--wait=false");
      await until(`a new ${pod}`, async () => ((await get("v1", "Pod", pod))?.metadata.uid ?? uid) !== uid);
      await untilReady(pod);
    },
  };
}
