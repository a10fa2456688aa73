import assert from "node:assert/strict";
import { compare } from "../../../programs/offline/changes/compare";
import { fileAt, roleMounts, workerMounts } from "../../support/pods";
import { recordPlatform } from "../../support/record";
import { EVERYTHING, SMALL } from "../../support/stacks";

const withOff = (setting) => recordPlatform({ ...SMALL, isolation: { [setting]: false } });

/** The command with which a worker starts a program. */
function commandOf(stack, program) {
  const { configMapRefSupervisord } = stack.inputs("NodeSet").spec;
  const { data } = stack.all("ConfigMap").find(({ inputs }) => inputs.metadata.name === configMapRefSupervisord).inputs;
  return new RegExp(`^\\[program:${program}\\]\ncommand=(.*)$`, "m").exec(data["supervisord.conf"])[1];
}

/** Each row: a setting, and all that turning it off changes. */
const SWITCHES = {
  blockSshToWorkers: [
    "interrupts update NodeSet slurm-cpu",
    "safe replace Job slurm-acceptance",
    "safe update ConfigMap slurm-worker-processes",
  ],
  restrictEgress: ["safe delete NetworkPolicy slurm-users"],
  cleanSharedMemory: ["safe update ConfigMap slurm-files"],
  stickyShares: ["safe delete Job volumes-shared"],
};

describe("isolation", () => {
  for (const [setting, expected] of Object.entries(SWITCHES)) {
    it(`has ${setting} on by default, and turning it off changes nothing else`, async () => {
      const changes = compare((await recordPlatform(SMALL)).resources, (await withOff(setting)).resources);
      const summaries = changes.map(({ impact, action, urn }) => {
        const [, kind, name] = /(\w+)::platform-(.*)$/.exec(urn);
        return `${impact} ${action} ${kind} ${name}`;
      });
      assert.deepEqual([...new Set(summaries)].sort(), expected);
    });
  }

  it("lets only root log in to a worker by SSH, unless blockSshToWorkers is off", async () => {
    const blocked = await recordPlatform(SMALL);
    const open = await withOff("blockSshToWorkers");
    assert.match(commandOf(open, "sshd"), /^\/usr\/sbin\/sshd (?!.*AllowUsers)/);
    assert.equal(commandOf(blocked, "sshd"), `${commandOf(open, "sshd")} -o AllowUsers=root`);
  });

  it("starts slurmd by a script that the worker has", async () => {
    const stack = await recordPlatform(SMALL);
    assert.match(fileAt(stack, workerMounts(stack, "cpu"), commandOf(stack, "slurmd")), /^#!/);
  });

  it("cleans up in an epilog that every cluster has, which is told when cleanSharedMemory is off", async () => {
    const cleaning = await recordPlatform(SMALL);
    const keeping = await withOff("cleanSharedMemory");
    const [before, after] = [cleaning, keeping].map((stack) => stack.inputs("ConfigMap", "slurm-files").data);
    const { epilog } = cleaning.inputs("SlurmCluster").spec.slurmConfig;
    const hook = fileAt(cleaning, workerMounts(cleaning, "cpu"), epilog);
    const added = Object.keys(after).filter((file) => !(file in before));
    assert.deepEqual(added, ["keep-shared-memory"]);
    assert.ok(hook.includes("clean-shared-memory.sh") && hook.includes(added[0]));
  });

  describe("hides from users the ServiceAccount token", () => {
    let stack;
    const isCovered = (mounts, path) =>
      mounts.some(({ mountPath, volumeSource }) => mountPath === path && volumeSource.emptyDir);
    const sets = Object.keys(EVERYTHING.nodeSets);
    before(async () => (stack = await recordPlatform(EVERYTHING)));

    it("of the login nodes and of each worker", () => {
      for (const mounts of [roleMounts(stack, "login"), ...sets.map((set) => workerMounts(stack, set))])
        assert.ok(isCovered(mounts, "/var/run/secrets/kubernetes.io/serviceaccount"));
    });

    it("of the GPU driver, only in the jail, since the worker takes its libraries from there", () => {
      const covering = (place) =>
        sets.filter((set) => isCovered(stack.inputs("NodeSet", set).spec.slurmd.volumes[place], "/run/nvidia"));
      assert.deepEqual([covering("jailSubMounts"), covering("customVolumeMounts")], [["gpu", "h100"], []]);
    });
  });

  it("lets Slurm's Roles read one Secret by name, and list none", async () => {
    const permissions = (await recordPlatform(EVERYTHING))
      .all("Role")
      .flatMap(({ inputs: { metadata, rules } }) =>
        rules
          .filter(({ resources }) => resources.includes("secrets") || resources.includes("*"))
          .map(({ verbs, resourceNames }) => `${metadata.name} ${verbs} ${resourceNames}`),
      );
    assert.deepEqual(permissions.sort(), [
      "research-exporter get research-rest-jwt-key",
      "research-sconfigcontroller get research-rest-jwt-key",
    ]);
  });

  it("ranks Slurm's daemons above login, without letting them preempt it", async () => {
    const stack = await recordPlatform(SMALL);
    const { metadata, value, preemptionPolicy, globalDefault } = stack.inputs("PriorityClass");
    const { slurmNodes, sConfigController } = stack.inputs("SlurmCluster").spec;
    const { controller, accounting, rest, login } = slurmNodes;
    for (const role of [controller, accounting, rest, sConfigController.node])
      assert.equal(role.priorityClass, metadata.name);
    assert.deepEqual(
      [login.priorityClass, globalDefault, value > 0, preemptionPolicy],
      [undefined, undefined, true, "Never"],
    );
  });
});
