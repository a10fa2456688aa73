import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { MAX_PODS, schedulable } from "../../components/catalog/aks";
import { vmSize } from "../../components/catalog/vm-sizes";
import { firstUnplaced } from "../../components/sizing/bin-packing";
import { sizeOf } from "../../components/sizing/hardware";
import { sum } from "../../components/util/collections";
import { parseQuantity } from "../../components/util/quantities";
import { setting } from "../integration/rig/environment";
import { eventually } from "../integration/rig/processes";
import { secretValue } from "../support/pods";
import { KRUISE_SET } from "./rig/kubelet";
import { needsOf, podTemplates } from "./rig/pods";
import { startRenderedSlurm } from "./rig/slurm";
import { describeDeployed } from "./rig/stacks";

/** Objects arrive in any order, and Soperator logs each wait for another, and each lost race, as an error. */
const TRANSIENT_ERROR = /not found|the object has been modified|already exists/;

function requestsOf({ containers }) {
  const total = (resource) =>
    sum(containers.map(({ resources }) => parseQuantity(resources.requests?.[resource] ?? "0")));
  return { milliCpus: Math.round(total("cpu") * 1000), memoryMiB: total("memory") / 2 ** 20 };
}

describeDeployed("Soperator", (context) => {
  const { name, nodeSets, monitoring } = context.args;
  const dataOf = async (kind, object) =>
    (await context.until("v1", kind, ({ metadata }) => metadata.name === object)).data;
  const slurmdbdConf = async () => atob((await dataOf("Secret", `${name}-slurmdbd-configs`))["slurmdbd.conf"]);

  it("renders every role and node set, and every object that their pods refer to exists", async () => {
    const roles = ["controller", "login", "accounting", "rest", "sconfigcontroller", ...Object.keys(nodeSets)];
    const expected = [...roles, ...(monitoring?.exporter ? ["slurm-exporter"] : [])];
    let missing;
    const isComplete = async () => {
      const workloads = await podTemplates(context);
      const existing = new Set(workloads.map((workload) => workload.name));
      for (const kind of ["Secret", "ConfigMap", "PersistentVolumeClaim", "ServiceAccount"])
        for (const { metadata } of await context.list("v1", kind)) existing.add(`${kind}/${metadata.name}`);
      // Fluid creates a cache's claim only once Alluxio answers.
      for (const { inputs } of context.stack.all("Dataset"))
        existing.add(`PersistentVolumeClaim/${inputs.metadata.name}`);
      missing = [...expected, ...workloads.flatMap(({ pod }) => needsOf(pod))].filter((need) => !existing.has(need));
      return missing.length === 0;
    };
    await eventually(() => missing.join(", "), isComplete);
  });

  it("requests no more resources than the pools have", async () => {
    for (const { metadata, spec } of await context.list(...KRUISE_SET)) {
      if (!nodeSets[metadata.name]) continue;
      const worker = { name: metadata.name, replicas: 1, ...requestsOf(spec.template.spec) };
      const node = schedulable(sizeOf(nodeSets[metadata.name]), MAX_PODS.worker);
      assert.equal(firstUnplaced([worker], node, 1), undefined);
      assert.ok(firstUnplaced([{ ...worker, replicas: 2 }], node, 1), "Two workers fit on one node.");
    }
    const services = (await podTemplates(context)).filter((workload) => !nodeSets[workload.name]);
    const pool = context.stack.inputs("AgentPool", "services");
    const workloads = services.map(({ name, replicas, pod }) => ({ name, replicas, ...requestsOf(pod) }));
    assert.equal(firstUnplaced(workloads, schedulable(vmSize(pool.vmSize), MAX_PODS.shared), pool.count), undefined);
  });

  it("points slurmdbd at our database", async () => {
    const { host, user, passwordSecretKeyRef } =
      context.stack.inputs("SlurmCluster").spec.slurmNodes.accounting.externalDB;
    const lines = (await slurmdbdConf()).split("\n");
    const password = secretValue(context.stack, passwordSecretKeyRef);
    for (const line of [`StorageHost=${host}`, `StorageUser=${user}`, `StoragePass=${password}`])
      assert.ok(lines.includes(line), line);
  });

  it("writes files from which the matching Slurm has our nodes, GPUs and partitions, and accounting", async () => {
    const hasSwitches = ({ metadata, data }) =>
      metadata.name === "topology-config" && data["topology.conf"].includes("\n");
    const topology = (await context.until("v1", "ConfigMap", hasSwitches)).data;
    const files = {
      ...(await dataOf("ConfigMap", `${name}-slurm-configs`)),
      ...topology,
      "slurmdbd.conf": await slurmdbdConf(),
    };
    const machine = await startRenderedSlurm(context.args, files);
    try {
      const { spec } = context.stack.inputs("SlurmCluster");
      const [, release] = /-slurm(\d+\.\d+)/.exec(spec.slurmNodes.controller.slurmctld.image);
      assert.ok(
        (await machine.exec("sinfo", ["--version"])).startsWith(`slurm ${release}`),
        `Put Slurm ${release} on the PATH.`,
      );
      const rows = async (...args) =>
        [...new Set((await machine.exec("sinfo", ["--noheader", ...args])).split("\n"))].sort();
      const nodes = Object.entries(nodeSets).flatMap(([set, settings]) => {
        const { vCpus, gpus } = sizeOf(settings);
        const gres = gpus > 0 ? `gpu:${gpus}` : "(null)";
        return Array.from(
          { length: settings.maxNodes ?? settings.nodes },
          (_, index) => `${set}-${index} ${vCpus} ${gres}`,
        );
      });
      assert.deepEqual(await rows("--Node", "--format=%N %c %G"), nodes.sort());
      assert.deepEqual(
        await rows("--format=%R"),
        spec.partitionConfiguration.partitions.map((partition) => partition.name).sort(),
      );
      assert.equal(
        await machine.exec("sacctmgr", ["--noheader", "--parsable2", "list", "clusters", "format=cluster"]),
        name,
      );
    } finally {
      await machine.stop();
    }
  });

  it("logs no panic, and only transient errors", () => {
    const log = readFileSync(join(setting("OPERATOR_LOGS"), "soperator.log"), "utf8");
    assert.doesNotMatch(log, /panic/i);
    const entries = log.split("\n").filter((line) => line.includes(`"${name}"`));
    const errors = entries.map((line) => JSON.parse(line)).filter(({ level }) => level === "error");
    assert.ok(entries.length > 0);
    assert.deepEqual(
      errors.map(({ error }) => error).filter((error) => !TRANSIENT_ERROR.test(error)),
      [],
    );
  });
});
