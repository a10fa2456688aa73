import assert from "node:assert/strict";
import { compare } from "../../../programs/offline/changes/compare";
import { environmentOf, fileAt, roleMounts } from "../../support/pods";
import { recordPlatform, recordSlurm } from "../../support/record";
import { OFFICE, SMALL } from "../../support/stacks";

const sshdOf = (stack) => stack.inputs("SlurmCluster").spec.slurmNodes.login.sshd;

describe("a login node", () => {
  it("has its bare host name in DNS, at which the controller calls a waiting srun", async () => {
    const services = (await recordSlurm({ login: { replicas: 2 } })).all("Service").map(({ inputs }) => inputs);
    assert.deepEqual(
      services,
      ["login-0", "login-1"].map((name) => ({
        apiVersion: "v1",
        kind: "Service",
        metadata: { name, namespace: "team" },
        spec: { type: "ExternalName", externalName: `${name}.team-login-headless-svc.team.svc.cluster.local` },
      })),
    );
    assert.deepEqual((await recordSlurm()).inputs("Service"), services[0]);
  });

  it("starts by a script that it has", async () => {
    const stack = await recordSlurm();
    assert.match(fileAt(stack, roleMounts(stack, "login"), sshdOf(stack).command[0]), /^#!/);
  });

  /** Each row: the settings, and a user's memory in MiB, processes, and GiB of /tmp. */
  const LIMITS = {
    "by default": [undefined, ["3072", "* - nproc 4096\n", "32"]],
    "to three quarters of its memory": [{ memoryGiB: 16 }, ["12288", "* - nproc 4096\n", "32"]],
    "as configured": [{ userMemoryGiB: 4, userProcesses: 512, tmpGiB: 8 }, ["4096", "* - nproc 512\n", "8"]],
  };
  for (const [how, [login, expected]] of Object.entries(LIMITS)) {
    it(`limits each user ${how}`, async () => {
      const stack = await recordSlurm({ login });
      const { customEnv, securityLimitsConfig } = sshdOf(stack);
      const { USER_MEMORY_MIB, TMP_GIB } = environmentOf(stack, { env: customEnv });
      assert.deepEqual([USER_MEMORY_MIB, securityLimitsConfig, TMP_GIB], expected);
    });
  }

  for (const login of [{ userMemoryGiB: 2 }, { userProcesses: 512 }, { tmpGiB: 8 }]) {
    it(`restarts for ${Object.keys(login)}, as the plan says, and no worker does`, async () => {
      const changes = compare((await recordSlurm()).resources, (await recordSlurm({ login })).resources);
      const reasons = changes.filter(({ impact }) => impact !== "safe").map(({ reason }) => reason);
      assert.deepEqual(
        [...new Set(reasons)],
        ["The login nodes restart, which ends every session and interactive job."],
      );
    });
  }
});

describe("public login", () => {
  it("admits only the allowed addresses, in the load balancer and the NSG, also after a change", async () => {
    for (const allowedIps of [[OFFICE], ["198.18.9.9/32"]]) {
      const stack = await recordPlatform({ ...SMALL, login: { allowedIps } });
      const rule = stack.inputs("NetworkSecurityGroup", "nodes").securityRules.at(-1);
      assert.deepEqual(
        [
          stack.inputs("Service", "login").spec.loadBalancerSourceRanges,
          rule.sourceAddressPrefixes,
          rule.destinationPortRange,
        ],
        [allowedIps, allowedIps, "22"],
      );
      assert.equal(stack.outputs.sshCommand, `ssh root@${stack.outputs.endpoints.publicLogin}`);
      assert.deepEqual(stack.inputs("SlurmCluster"), (await recordPlatform(SMALL)).inputs("SlurmCluster"));
    }
    const types = (await recordPlatform(SMALL)).all("Service").map(({ inputs }) => inputs.spec.type);
    assert.deepEqual(types, ["ExternalName"]);
  });
});
