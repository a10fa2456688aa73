import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { ROOT, temporaryFolder } from "../../support/files";
import { MONITORED } from "../../support/monitored";
import { recordPlatform } from "../../support/record";
import { tool } from "../rig/environment";
import { container, controlPlane, gpu, gpuLimit, seriesName, SLURM_DIAGNOSTICS, slurmNode } from "../rig/exporters";
import type { Sample } from "../rig/exporters";
import { succeed } from "../rig/processes";

const namespace = MONITORED.name;
const shipped = (file) => parse(readFileSync(join(ROOT, "programs/monitoring", file), "utf8"));
const RULE_FILE = shipped("alerts.yaml");

const HEALTHY_GPU = { DEV_GPU_TEMP: 40, DEV_XID_ERRORS: 0, DEV_ECC_DBE_VOL_TOTAL: 0, DEV_ROW_REMAP_FAILURE: 0 };
const SLURMDBD = "accounting-5d8f7c9b6-q4w8z";

const scrapedIn = (place, samples: Sample[]) =>
  samples.map(([name, labels, value]): Sample => [name, { ...labels, namespace: place }, value]);

/** The series of a healthy cluster with one GPU node, apart from the given differences. */
function cluster({ pods = {}, state = "IDLE", reason = "", fields = {}, without = "", place = namespace } = {}) {
  const sources = {
    nodes: scrapedIn(place, slurmNode("gpu-0", state, { reason })),
    diagnostics: scrapedIn(place, [SLURM_DIAGNOSTICS]),
    gpus: gpu(place, "gpu-0", 3, { ...HEALTHY_GPU, ...fields }),
    pods: [
      ...controlPlane(place, pods),
      container(place, "gpu-0", "slurmd", pods["gpu-0"]),
      gpuLimit(place, "gpu-0", 8),
    ],
  };
  return Object.entries(sources).flatMap(([source, samples]) => (without.includes(source) ? [] : samples));
}

/** promtool's input for phases of `[minutes, samples]`. A series that is missing from a phase is stale in it. */
function inputSeries(phases) {
  const names = new Set<string>(phases.flatMap(([, samples]) => samples.map(seriesName)));
  const valuesOf = (series) =>
    phases.flatMap(([minutes, samples]) =>
      Array(minutes).fill(samples.find((sample) => seriesName(sample) === series)?.[2] ?? "stale"),
    );
  return [...names].map((series) => ({ series, values: valuesOf(series).join(" ") }));
}

const lasting = (differences) => [
  [3, cluster()],
  [20, cluster(differences)],
];

/** What happens, and the alerts that fire at its end. */
const CASES = [
  ["a healthy cluster", lasting({}), []],
  ["one of two login nodes down", lasting({ pods: { "login-0": false } }), []],
  ["both login nodes down", lasting({ pods: { "login-0": false, "login-1": false } }), ["SlurmLoginDown"]],
  ["both login pods gone", lasting({ pods: { "login-0": null, "login-1": null } }), ["SlurmLoginDown"]],
  ["one login node's VM lost", lasting({ pods: { "login-0": "lost" } }), []],
  ["both login nodes' VMs lost", lasting({ pods: { "login-0": "lost", "login-1": "lost" } }), ["SlurmLoginDown"]],
  ["the controller's VM lost", lasting({ pods: { "controller-0": "lost" } }), ["SlurmControllerDown"]],
  ["slurmdbd down", lasting({ pods: { [SLURMDBD]: false } }), ["SlurmdbdDown"]],
  ["slurmdbd's pod gone", lasting({ pods: { [SLURMDBD]: null } }), ["SlurmdbdDown"]],
  [
    "a short restart of slurmdbd",
    [
      [20, cluster()],
      [3, cluster({ pods: { [SLURMDBD]: false } })],
    ],
    [],
  ],
  ["a controller down beside its placeholder", lasting({ pods: { "controller-0": false } }), ["SlurmControllerDown"]],
  ["a drained node", lasting({ state: "IDLE+DRAIN", reason: "health check: XID 79" }), ["SlurmNodeDrained"]],
  ["a node that drains under a job", lasting({ state: "ALLOCATED+CLOUD+DRAIN" }), ["SlurmNodeDrained"]],
  ["a node that was resumed", [...lasting({ state: "IDLE+DRAIN" }), [2, cluster()]], []],
  ["a powered-down node", lasting({ state: "IDLE+CLOUD+POWERED_DOWN" }), []],
  ["a drained node that is powered down", lasting({ state: "IDLE+CLOUD+DRAIN+POWERED_DOWN" }), ["SlurmNodeDrained"]],
  ["a node that stays down without a VM", lasting({ state: "DOWN+CLOUD+POWERED_DOWN" }), ["SlurmNodeDown"]],
  [
    "a node whose VM did not come, and that keep-nodes returned to service",
    [
      [6, cluster({ state: "DOWN+CLOUD+POWERED_DOWN" })],
      [12, cluster({ state: "IDLE+CLOUD+POWERED_DOWN" })],
    ],
    [],
  ],
  ["a node that drains to power down", lasting({ state: "MIXED+CLOUD+DRAIN+POWER_DOWN" }), []],
  ["a node that powers up", lasting({ state: "ALLOCATED+CLOUD+NOT_RESPONDING+POWERING_UP" }), []],
  ["a node that is down", lasting({ state: "DOWN+NOT_RESPONDING" }), ["SlurmNodeDown"]],
  ["a GPU that fell off the bus", lasting({ fields: { DEV_XID_ERRORS: 79 } }), ["SlurmGpuFault"]],
  ["an XID that a program caused", lasting({ fields: { DEV_XID_ERRORS: 13 } }), []],
  [
    "a fatal XID that a harmless one followed",
    [
      [1, cluster({ fields: { DEV_XID_ERRORS: 48 } })],
      [10, cluster({ fields: { DEV_XID_ERRORS: 45 } })],
    ],
    ["SlurmGpuFault"],
  ],
  ["a fatal XID on a VM that was replaced", [...lasting({ fields: { DEV_XID_ERRORS: 79 } }), [35, cluster()]], []],
  ["an uncorrectable ECC error", lasting({ fields: { DEV_ECC_DBE_VOL_TOTAL: 1 } }), ["SlurmGpuFault"]],
  ["a failure to remap a row", lasting({ fields: { DEV_ROW_REMAP_FAILURE: 1 } }), ["SlurmGpuFault"]],
  ["Slurm's exporter gone", lasting({ without: "nodes diagnostics" }), ["SlurmMetricsMissing"]],
  ["an exporter that gets only the nodes", lasting({ without: "diagnostics" }), ["SlurmMetricsMissing"]],
  ["the DCGM exporter gone", lasting({ without: "gpus" }), ["SlurmGpuMetricsMissing"]],
  ["a GPU worker that has not started", lasting({ without: "gpus", pods: { "gpu-0": false } }), []],
  ["kube-state-metrics gone", lasting({ without: "pods" }), ["SlurmPodMetricsMissing"]],
  ["no metrics at all", lasting({ without: "nodes diagnostics gpus pods" }), ["SlurmPodMetricsMissing"]],
] as const;

function check(groups, tests) {
  const folder = temporaryFolder({
    "rules.yml": JSON.stringify({ groups }),
    "tests.yml": JSON.stringify({ rule_files: ["rules.yml"], evaluation_interval: "1m", tests }),
  });
  return succeed(tool("promtool"), ["test", "rules", "tests.yml"], folder);
}

function firingAtEnd(name, phases, alerts) {
  const minutes = phases.reduce((sum, [length]) => sum + length, 0);
  const test = {
    expr: 'count by (alertname) (ALERTS{alertstate="firing"})',
    eval_time: `${minutes - 1}m`,
    exp_samples: alerts.map((alert) => ({ labels: `{alertname="${alert}"}`, value: 1 })),
  };
  return { name, interval: "1m", input_series: inputSeries(phases), promql_expr_test: [test] };
}

async function azureGroups() {
  const { rules } = (await recordPlatform(MONITORED)).inputs("PrometheusRuleGroup");
  const converted = rules.map(({ alert, expression, for: duration, labels, annotations }) => ({
    alert,
    expr: expression,
    for: duration.replace("PT", "").toLowerCase(),
    labels,
    annotations,
  }));
  return [{ name: "azure", rules: converted }];
}

describe("the alerts on metrics, in promtool", () => {
  const tests = CASES.map(([name, phases, alerts]) => firingAtEnd(name, phases, alerts));

  it("each fire in some case", () => {
    const names = RULE_FILE.groups[0].rules.map(({ alert }) => alert);
    assert.deepEqual([...new Set(CASES.flatMap(([, , alerts]) => alerts))].sort(), names.sort());
  });

  it("fire when they should, and only then, from the rule file", () => check(RULE_FILE.groups, tests));

  it("fire in the same cases from Azure's rule group", async () => check(await azureGroups(), tests));

  it("are the same for the Prometheus operator", () =>
    assert.deepEqual(shipped("prometheus-rule.yaml").spec, RULE_FILE));

  it("watch every cluster from the file, and only the stack's own in Azure", async () => {
    const broken = { pods: { [SLURMDBD]: null }, without: "diagnostics", place: "neighbour" };
    const phases = [[20, [...cluster(), ...cluster(broken)]]];
    await check(RULE_FILE.groups, [firingAtEnd("file", phases, ["SlurmdbdDown", "SlurmMetricsMissing"])]);
    await check(await azureGroups(), [firingAtEnd("Azure", phases, [])]);
  });

  it("name the node, the GPU and the cause", async () => {
    const phases = lasting({ state: "IDLE+DRAIN", reason: "health check: XID 79", fields: { DEV_XID_ERRORS: 79 } });
    const expect = (alertname, labels, summary, description) => ({
      eval_time: "20m",
      alertname,
      exp_alerts: [{ exp_labels: { namespace, ...labels }, exp_annotations: { summary, description } }],
    });
    const alert_rule_test = [
      expect(
        "SlurmNodeDrained",
        { severity: "warning", node_name: "gpu-0", reason: "health check: XID 79" },
        "The node gpu-0 of research is drained: health check: XID 79",
        "It takes no new job until it is resumed. See: scontrol show node gpu-0",
      ),
      expect(
        "SlurmGpuFault",
        { severity: "critical", pod: "gpu-0", gpu: "3", fault: "XID 79" },
        "GPU 3 of the node gpu-0 of research has a fault: XID 79",
        "Jobs on it may fail or give wrong results. Check that gpu-0 is drained, and replace its VM.",
      ),
    ];
    await check(RULE_FILE.groups, [{ interval: "1m", input_series: inputSeries(phases), alert_rule_test }]);
  });
});
