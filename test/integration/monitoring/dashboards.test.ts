import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, temporaryFolder } from "../../support/files";
import { MONITORED } from "../../support/monitored";
import { recordPlatform } from "../../support/record";
import { tool } from "../rig/environment";
import { controlPlane, gpu, SLURM_DIAGNOSTICS, slurmJob, slurmNode } from "../rig/exporters";
import { run } from "../rig/processes";
import { startPrometheus } from "../rig/prometheus";

const FOLDER = join(ROOT, "programs/monitoring/dashboards");
const DASHBOARDS = readdirSync(FOLDER).map((file) => JSON.parse(readFileSync(join(FOLDER, file), "utf8")));
const PANELS = DASHBOARDS.flatMap(({ panels }) => panels);

/** Longer than Azure allows a label's value to be. */
const LONG = "é".repeat(2000);

const NODES = [
  slurmNode("gpu-0", "ALLOCATED", { cpus: 16, gib: 32 }),
  slurmNode("cpu-0", "MIXED+CLOUD", { cpus: 8, gib: 16 }),
  slurmNode("cpu-1", "IDLE+CLOUD"),
  slurmNode("gpu-1", "MIXED+DRAIN", { reason: "health check: XID 79", cpus: 2 }),
  slurmNode("cpu-2", "DOWN+NOT_RESPONDING", { reason: "Not responding" }),
  slurmNode("cpu-3", "ALLOCATED+CLOUD+NOT_RESPONDING+POWERING_UP", { cpus: 16 }),
  slurmNode("cpu-4", "IDLE+CLOUD+POWERED_DOWN"),
  slurmNode("cpu-5", "IDLE+CLOUD+DRAIN+POWERED_DOWN", { reason: "retired" }),
  slurmNode("cpu-6", "IDLE+CLOUD+POWERING_DOWN", { reason: LONG }),
  slurmNode("cpu-7", "DOWN+CLOUD+POWERED_DOWN", { reason: "ResumeTimeout reached" }),
].flat();

const JOBS = [
  slurmJob(1, "RUNNING", "ana", "train", 16, { job_name: LONG, standard_output: LONG }),
  slurmJob(2, "RUNNING", "ben", "batch", 6),
  slurmJob(3, "RUNNING", "ana", "batch", 2),
  slurmJob(4, "PENDING", "cy", "train", 32, { job_state_reason: "Resources" }),
  slurmJob(5, "PENDING", "ana", "train", 8, { job_state_reason: "Priority" }),
  slurmJob(6, "COMPLETED", "dee", "batch", 64),
].flat();

function gpus(namespace) {
  const card = (pod, index, percent, faults = {}) =>
    gpu(namespace, pod, index, {
      DEV_GPU_UTIL: percent,
      DEV_GPU_TEMP: 30 + percent / 2,
      DEV_POWER_USAGE: 100 + 5 * percent,
      DEV_FB_USED: 500 * percent,
      DEV_FB_FREE: 100_000 - 500 * percent,
      PROF_PIPE_TENSOR_ACTIVE: percent / 400,
      DEV_SM_CLOCK: 1980,
      DEV_XID_ERRORS: 0,
      DEV_ECC_DBE_VOL_TOTAL: 0,
      DEV_ROW_REMAP_FAILURE: 0,
      ...faults,
    });
  return [
    card("gpu-0", 0, 100),
    card("gpu-0", 1, 60, { DEV_XID_ERRORS: 13 }),
    card("gpu-1", 0, 0, { DEV_XID_ERRORS: 79, DEV_ECC_DBE_VOL_TOTAL: 2 }),
    card("gpu-1", 1, 40, { DEV_ROW_REMAP_FAILURE: 1 }),
  ].flat();
}

/** For each panel: its values by legend, or a table's rows. */
const EXPECTED = {
  "Running jobs": { Running: 3 },
  "Pending jobs": { Pending: 2 },
  "Users with jobs": { Users: 3 },
  "Jobs by state": { RUNNING: 3, PENDING: 2, COMPLETED: 1 },
  "Pending jobs by reason": { Resources: 1, Priority: 1 },
  "Jobs by partition": { "train running": 1, "batch running": 2, "train pending": 2 },
  "CPUs that pending jobs ask for": { train: 40 },
  "CPUs by user": { ana: 18, ben: 6 },
  "Controller threads": { Threads: 3 },
  "In service": { Nodes: 3 },
  Drained: { Nodes: 2 },
  Down: { Nodes: 2 },
  Controller: { Pods: 1 },
  "Login nodes": { Pods: 1 },
  slurmdbd: { Pods: 1 },
  "Nodes by state": { Busy: 2, Idle: 1, Drained: 2, Down: 2, "Powering up": 1, "Powered down": 2 },
  Allocated: { CPUs: 0.5, Memory: 0.25 },
  "Out of service": [
    "cpu-2 | aks-cpu-2 | Not responding",
    "cpu-5 | aks-cpu-5 | retired",
    "cpu-7 | aks-cpu-7 | ResumeTimeout reached",
    "gpu-1 | aks-gpu-1 | health check: XID 79",
  ],
  GPUs: { GPUs: 4 },
  Utilisation: { Mean: 50 },
  "Idle GPUs": { GPUs: 1 },
  "Faulty GPUs": { GPUs: 2 },
  "Utilisation by node": { "gpu-0": 80, "gpu-1": 20 },
  "Tensor cores by node": { "gpu-0": 0.2, "gpu-1": 0.05 },
  "Memory by node": { "gpu-0": 0.4, "gpu-1": 0.1 },
  "Temperature by node": { "gpu-0": 80, "gpu-1": 50 },
  "Power by node": { "gpu-0": 1000, "gpu-1": 400 },
  Faults: ["gpu-1 | 0 | XID 79", "gpu-1 | 0 | uncorrectable ECC error", "gpu-1 | 1 | row remapping failure"],
};

describe("the dashboards, in a real Prometheus", () => {
  const managed = MONITORED.name;
  let prometheus;

  before(async () => {
    const stack = await recordPlatform(MONITORED);
    const soperators = {
      podMetricsEndpoints: [{ metricRelabelings: [{ action: "labeldrop", regex: "pod|instance" }] }],
    };
    const slurm = (namespace, samples, monitor = soperators) => ({ samples, monitor, labels: { namespace, pod: "e" } });
    const dcgm = (samples, monitor) => ({ samples, monitor, labels: { namespace: "gpu-operator", pod: "dcgm" } });
    const ownGpus = dcgm(gpus("own"), {
      podMetricsEndpoints: [stack.inputs("Release", "gpu-operator").values.dcgmExporter.serviceMonitor],
    });
    const everything = [...NODES, ...JOBS, SLURM_DIAGNOSTICS];
    prometheus = await startPrometheus({
      managedSlurm: slurm(managed, everything, stack.inputs("PodMonitor", "slurm").spec),
      managedGpus: dcgm([...gpus(managed), ...gpus("neighbour")], stack.inputs("PodMonitor", "gpus").spec),
      ownSlurm: slurm("own", everything),
      ownGpus,
      ownGpusAgain: ownGpus,
      idle: slurm("idle", [...slurmNode("cpu-0", "IDLE"), SLURM_DIAGNOSTICS]),
      partial: slurm("partial", NODES),
      pods: {
        samples: [
          ...[managed, "own"].flatMap((namespace) => controlPlane(namespace, { "login-1": false })),
          ...controlPlane("partial", { "controller-0": null, "login-0": "lost" }),
        ],
      },
    });
  });
  after(() => prometheus?.stop());

  async function shown(title, namespace) {
    const { type, targets, transformations } = PANELS.find((panel) => panel.title === title);
    const results = [];
    for (const { expr, legendFormat } of targets) {
      for (const { metric, value } of await prometheus.query(expr.replaceAll("$namespace", namespace))) {
        const legend = legendFormat.replace(/\{\{(\w+)\}\}/g, (_, label) => metric[label]);
        results.push({ metric, entry: [legend, Number(Number(value[1]).toFixed(6))] });
      }
    }
    if (type !== "table") return Object.fromEntries(results.map(({ entry }) => entry));
    const columns = Object.keys(transformations[0].options.renameByName);
    return results.map(({ metric }) => columns.map((label) => metric[label]).join(" | ")).sort();
  }

  it("have an expected result for every panel", () => {
    assert.deepEqual(PANELS.map(({ title }) => title).sort(), Object.keys(EXPECTED).sort());
  });

  for (const [title, expected] of Object.entries(EXPECTED)) {
    it(`show "${title}", whether Azure's monitors scrape or a team's own`, async () => {
      assert.deepEqual(await shown(title, managed), expected);
      assert.deepEqual(await shown(title, "own"), expected);
    });
  }

  it("offer each Slurm cluster", async () => {
    for (const { templating } of DASHBOARDS) {
      const { query } = templating.list.find(({ name }) => name === "namespace");
      const [, metric, label] = /^label_values\((\w+), (\w+)\)$/.exec(query);
      const found = await prometheus.query(`count by (${label}) (${metric})`);
      assert.deepEqual(found.map((series) => series.metric[label]).sort(), ["idle", "own", "partial", managed]);
    }
  });

  it("show 0 for an empty queue, and nothing when the exporter could not read the queue", async () => {
    assert.deepEqual(await shown("Pending jobs", "idle"), { Pending: 0 });
    assert.deepEqual(await shown("Pending jobs", "partial"), {});
  });

  it("show no fault only of GPUs that report", async () => {
    assert.deepEqual(await shown("Faulty GPUs", "idle"), {});
  });

  it("do not take a placeholder pod for the controller", async () => {
    assert.deepEqual(await shown("Controller", "partial"), { Pods: 0 });
  });

  it("do not count a login node whose VM is lost", async () => {
    assert.deepEqual(await shown("Login nodes", "partial"), { Pods: 1 });
  });

  it("send Azure no text of a job, no unread metric, and no GPU of another namespace", async () => {
    const stored = await prometheus.query('{job=~"managed.*"}');
    const text = JSON.stringify(stored.map(({ metric }) => metric));
    assert.doesNotMatch(text, /job_name|example\.org|\/home\/|start_time|SM_CLOCK|cpus_total|neighbour/);
    assert.ok(stored.some(({ metric }) => metric.reason === LONG.slice(0, 200)));
  });
});

describe("the Job that imports the dashboards, with a stand-in for az", () => {
  /** Runs the Job's command on its ConfigMap. The stand-in keeps each call, with the content of a request's body. */
  async function runJob(failing = "") {
    const stack = await recordPlatform(MONITORED);
    const [{ command, env, volumeMounts }] = stack.inputs("Job", "dashboards").spec.template.spec.containers;
    const folder = temporaryFolder({ ...stack.inputs("ConfigMap", "dashboards").data, token: "federated" });
    const az = `#!/bin/bash
      echo "$*" >>calls
      for word; do if [[ $word == @* ]]; then cat "\${word#@}" >>bodies && echo >>bodies; fi; done
      [[ $1 != "$FAILING" ]]`;
    writeFileSync(join(folder, "az"), az, { mode: 0o755 });
    const [program, ...args] = command.map((word) => word.replace(volumeMounts[0].mountPath, folder));
    const result = await run(tool(program), args, {
      cwd: folder,
      env: {
        ...Object.fromEntries(env.map(({ name, value }) => [name, value])),
        PATH: `${folder}:/usr/bin:/bin`,
        AZURE_CLIENT_ID: "client",
        AZURE_TENANT_ID: "tenant",
        AZURE_FEDERATED_TOKEN_FILE: "token",
        FAILING: failing,
      },
    });
    const lines = (file) => readFileSync(join(folder, file), "utf8").trim().split("\n");
    return { ...result, calls: lines("calls"), bodies: lines("bodies").map((body) => JSON.parse(body)) };
  }

  it("signs in, and sends Grafana the same dashboards as the package has in files", async () => {
    const { status, output, calls, bodies } = await runJob();
    assert.equal(status, 0, output);
    assert.match(calls[1], /^login .*--federated-token federated/);
    assert.match(calls[2], /--url https:\/\/grafana\.simulated\.invalid\/api\/dashboards\/db --resource 6f2d169c-/);
    assert.deepEqual(
      bodies.toSorted((a, b) => a.dashboard.uid.localeCompare(b.dashboard.uid)),
      DASHBOARDS.map((dashboard) => ({ dashboard, overwrite: true })),
    );
  });

  it("fails when Grafana refuses one, and says what to do", async () => {
    const { status, output } = await runJob("rest");
    assert.equal(status, 1);
    assert.match(output, /slurm-\w+\.json was not imported .* deploy again/);
  });
});
