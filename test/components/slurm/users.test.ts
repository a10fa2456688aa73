import assert from "node:assert/strict";
import { revealSecrets } from "../../../programs/offline/values";
import { recordPlatform } from "../../support/record";
import { EVERYTHING, SMALL, SSSD_CONFIG } from "../../support/stacks";

const { users, groups, accounts } = EVERYTHING;

describe("users", () => {
  it("are applied by a Job that mounts the home directories, and restart neither a worker nor login", async () => {
    const without = await recordPlatform(SMALL);
    const stack = await recordPlatform({ ...SMALL, users, groups, accounts });
    assert.deepEqual(stack.inputs("NodeSet"), without.inputs("NodeSet"));
    // Accounts bring priority weights, which Soperator keeps beside a role but writes only into slurm.conf.
    const rolesOf = (recording) => {
      const { accounting, ...others } = recording.inputs("SlurmCluster").spec.slurmNodes;
      return { ...others, accounting: { ...accounting, slurmConfig: undefined } };
    };
    assert.deepEqual(rolesOf(stack), rolesOf(without));
    const { template } = stack.inputs("Job", "people").spec;
    assert.notDeepEqual(template, without.inputs("Job", "people").spec.template);
    assert.ok(template.spec.containers[0].volumeMounts.some(({ mountPath }) => mountPath === "/mnt/jail/home"));
  });

  it("need an account only where there are accounts", async () => {
    const configOf = async (args) => (await recordPlatform(args)).inputs("SlurmCluster").spec.customSlurmConfig;
    assert.match(await configOf(EVERYTHING), /^AccountingStorageEnforce=associations,limits$/m);
    assert.doesNotMatch(await configOf({ ...SMALL, users: { solo: { uid: 2001 } } }), /Enforce|Priority/);
  });

  it("can come from SSSD, whose settings stay secret, and restart the pods when they change", async () => {
    const stack = await recordPlatform(EVERYTHING);
    const secret = stack.inputs("Secret", "sssd");
    const { controller, login } = stack.inputs("SlurmCluster").spec.slurmNodes;
    for (const role of [controller, login, stack.inputs("NodeSet", "cpu").spec])
      assert.deepEqual([role.sssdConfSecretRefName, Boolean(role.sssd.image)], [secret.metadata.name, true]);
    assert.equal(revealSecrets(secret).stringData["sssd.conf"], SSSD_CONFIG);
    const next = await recordPlatform({ ...EVERYTHING, sssd: { config: `${SSSD_CONFIG}2` } });
    assert.notEqual(next.inputs("Secret", "sssd").metadata.name, secret.metadata.name);
  });
});
