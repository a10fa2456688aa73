import assert from "node:assert/strict";
import { SlurmCluster } from "../../../components";
import { errorsOf, pathsOf, warnedAt } from "../../support/errors";
import { recordSlurm } from "../../support/record";
import { SLURM_ALONE } from "../../support/stacks";

const CPU = { vmSize: "Standard_D4ds_v5", nodes: 1 };
const refusedAt = (changes) => pathsOf(errorsOf(() => new SlurmCluster("slurm", { ...SLURM_ALONE, ...changes })));
const mountAt = (mountPath, readOnly = false) => ({ claimName: "claim", mountPath, readOnly });

describe("a SlurmCluster that is used alone", () => {
  it("refuses a node set without a placement", () => {
    assert.deepEqual(refusedAt({ nodeSets: { cpu: CPU } }), ["nodeSets.cpu.placement"]);
  });

  it("refuses two mounts on one directory, however it is spelled", () => {
    for (const second of ["/data", "/data/"]) {
      assert.deepEqual(refusedAt({ mounts: { a: mountAt("/data"), b: mountAt(second) } }), ["mounts.b.mountPath"]);
    }
  });

  it("refuses a mount inside a read-only one, and accepts it inside a writable one", async () => {
    const inner = mountAt("/data/inner");
    assert.deepEqual(refusedAt({ mounts: { inner, outer: mountAt("/data", true) } }), ["mounts.inner.mountPath"]);
    assert.deepEqual((await recordSlurm({ mounts: { inner, outer: mountAt("/data") } })).warnings, []);
  });

  it("reports an unknown key, a wrong type and an invalid value together", () => {
    const changes = { idleMinuts: 5, users: { ada: { uid: "many" } }, login: { replicas: 0 } };
    assert.deepEqual(refusedAt(changes), ["idleMinuts", "login.replicas", "users.ada.uid"]);
  });

  it("warns of a node set in no partition", async () => {
    const stack = await recordSlurm({ nodeSets: { a: CPU, b: CPU }, partitions: { main: { nodeSets: ["a"] } } });
    assert.deepEqual(warnedAt(stack, "node-set-in-no-partition"), ["nodeSets.b"]);
  });

  it("warns of a user without an account", async () => {
    const users = { ada: { uid: 2001, accounts: ["physics"] }, bob: { uid: 2002 } };
    const stack = await recordSlurm({ users, accounts: { physics: {} } });
    assert.deepEqual(warnedAt(stack, "user-without-account"), ["users.bob"]);
  });

  it("warns of several GPUs with an unknown NUMA layout", async () => {
    const gpu = { vmSize: "Standard_NC64xs_v9", nodes: 1, hardware: { vCpus: 64, memoryGiB: 512, gpus: 4 } };
    assert.deepEqual(warnedAt(await recordSlurm({ nodeSets: { gpu } }), "unknown-numa-layout"), ["nodeSets.gpu"]);
  });

  it("warns when users' home directories would be in the jail", async () => {
    const users = { ada: { uid: 2001 } };
    assert.deepEqual(warnedAt(await recordSlurm({ users }), "homes-in-jail"), ["mounts"]);
    assert.deepEqual((await recordSlurm({ users, mounts: { home: mountAt("/home/") } })).warnings, []);
  });
});
