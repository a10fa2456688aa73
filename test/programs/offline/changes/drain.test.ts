import assert from "node:assert/strict";
import { compare } from "../../../../programs/offline/changes/compare";
import { SMALL } from "../../../support/stacks";
import { blockedOf, changesBetween, kindOf, stackWith, summaryOf } from "./support";

const CPU = SMALL.nodeSets.cpu;
const GPU = { vmSize: "Standard_NC4as_T4_v3", nodes: 1 };
const DRAIN = { drain: true };
const LARGER = { vmSize: "Standard_D32ds_v5" };
const sets = (cpu, gpu) => ({ nodeSets: { ...(cpu && { cpu: { ...CPU, ...cpu } }), gpu: { ...GPU, ...gpu } } });
const versions = (settings) => ({ kubernetes: { ...SMALL.kubernetes, version: "1.37", ...settings } });

const RUNNING = sets({}, {});
const CPU_DRAINED = sets(DRAIN, {});
const ALL_DRAINED = sets(DRAIN, DRAIN);
const RESIZED = sets({ ...DRAIN, ...LARGER }, {});

async function assertPassesByDrain(old, next, drained) {
  const changes = await changesBetween(old, next);
  assert.deepEqual(blockedOf(changes).map(summaryOf), []);
  const interrupting = changes.filter(({ impact }) => impact === "interrupts");
  assert.ok(interrupting.length > 0);
  for (const change of interrupting) {
    assert.deepEqual(change.drained, drained);
    assert.match(change.fix, /check with squeue that the jobs have ended/);
  }
}

describe("draining a node set", () => {
  it("lets it be resized, with no step blocked", async () => {
    assert.deepEqual(blockedOf(await changesBetween(RUNNING, CPU_DRAINED)), []);
    await assertPassesByDrain(CPU_DRAINED, RESIZED, ["cpu"]);
    assert.deepEqual(blockedOf(await changesBetween(RESIZED, sets(LARGER, {}))), []);
  });

  it("lets it be removed, with its partition", () => assertPassesByDrain(CPU_DRAINED, sets(undefined, {}), ["cpu"]));

  it("lets it shrink", () => assertPassesByDrain(CPU_DRAINED, sets({ ...DRAIN, nodes: 1 }, {}), ["cpu"]));

  for (const [mistake, old, next, advice] of [
    ["comes with the change", RUNNING, RESIZED, /First deploy drain: true on cpu without this change/],
    ["is lifted with the change", CPU_DRAINED, sets(LARGER, {}), /Keep drain: true on cpu/],
    ["is of another set", CPU_DRAINED, sets(DRAIN, { osDiskGiB: 512 }), /First deploy drain: true on gpu /],
  ] as const) {
    it(`unblocks nothing if the drain ${mistake}`, async () => {
      const interrupting = (await changesBetween(old, next)).filter(({ impact }) => impact === "interrupts");
      assert.ok(interrupting.length > 0);
      for (const { blocked, fix } of interrupting) assert.ok(blocked && advice.test(fix), fix);
    });
  }

  it("lets Kubernetes be upgraded, except on the service pool, which runs the login nodes", async () => {
    const changes = await changesBetween(ALL_DRAINED, { ...ALL_DRAINED, ...versions({}) });
    assert.deepEqual(
      blockedOf(changes).map(({ urn }) => urn.split("::").pop()),
      ["platform-aks-services"],
    );
    assert.doesNotMatch(blockedOf(changes)[0].fix, /drain: true/);
  });

  for (const [edit, settings] of [
    ["a new share", { shares: { data: {} } }],
    ["a patch of Slurm", { slurm: { version: "4.1.7-slurm25.11.4" } }],
  ] as const) {
    it(`lets ${edit} restart the login nodes only if every set is drained`, async () => {
      const loginChanges = async (stack) =>
        (await changesBetween(stack, { ...stack, ...settings })).filter(({ reason }) => /login nodes/.test(reason));
      assert.deepEqual(blockedOf(await changesBetween(ALL_DRAINED, { ...ALL_DRAINED, ...settings })), []);
      assert.match((await loginChanges(ALL_DRAINED))[0].fix, /Warn the users who are logged in/);
      const [{ blocked, fix }] = await loginChanges(CPU_DRAINED);
      assert.ok(blocked);
      assert.match(fix, /^Warn the users, then waive this change. Or .* drain: true on gpu /);
    });
  }

  /** The same plan with one resource's inputs edited. */
  const editing = (resources, name, edit) =>
    resources.map((one) => {
      if (!one.custom || !`${kindOf(one)} ${one.name}`.startsWith(name)) return one;
      const inputs = structuredClone(one.inputs);
      edit(inputs);
      return { ...one, inputs };
    });
  const drainedAfter = async (settings, name, edit) => {
    const resources = await stackWith(settings);
    const [change] = compare(resources, editing(resources, name, edit));
    assert.equal(change.impact, "interrupts");
    return change.drained;
  };

  it("must be done to every set for a change that restarts all workers", async () => {
    const edit = ({ spec }) => (spec.cgroupVersion = "v1");
    assert.equal(await drainedAfter(CPU_DRAINED, "SlurmCluster", edit), undefined);
    assert.deepEqual(await drainedAfter(ALL_DRAINED, "SlurmCluster", edit), ["cpu", "gpu"]);
  });

  it("must be done to the GPU sets for a new driver", async () => {
    const edit = ({ values }) => (values.driver = { ...values.driver, version: "999.1.1" });
    assert.equal(await drainedAfter(CPU_DRAINED, "Release platform-gpu", edit), undefined);
    assert.deepEqual(await drainedAfter(ALL_DRAINED, "Release platform-gpu", edit), ["gpu"]);
  });

  it("does not cover its pool if the login nodes run there too", async () => {
    const shared = editing(await stackWith(CPU_DRAINED), "SlurmCluster", ({ spec }) => {
      spec.k8sNodeFilters[0].nodeSelector = { "kubernetes.azure.com/agentpool": "cpu" };
    });
    const resized = editing(shared, "AgentPool platform-aks-cpu", (pool) => Object.assign(pool, LARGER));
    const [{ impact, drained }] = compare(shared, resized);
    assert.deepEqual([impact, drained], ["interrupts", undefined]);
  });
});
