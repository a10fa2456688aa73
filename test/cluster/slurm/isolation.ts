import assert from "node:assert/strict";
import { SSH } from "../rig/users";

export function describeIsolation(context) {
  describe("between users", () => {
    before(() => context.deployed());

    it("refuses SSH to a worker, even with a key that the user has authorized", async () => {
      await context.ada.run(
        "ssh-keygen -q -t ed25519 -N '' -f .ssh/id_ed25519; cp .ssh/id_ed25519.pub .ssh/authorized_keys",
      );
      assert.equal(await context.ada.run(`${SSH.join(" ")} login-0 hostname`), "login-0");
      assert.match((await context.ada.attempt(`${SSH.join(" ")} cpu-0 hostname`)).output, /Permission denied/);
    });

    for (const [place, prefix, directories] of [
      ["login", "", ["/tmp", "/shared", "/mnt/memory", "/opt/soperator-outputs"]],
      ["a worker", "srun --nodelist=cpu-0", ["/tmp"]],
    ]) {
      it(`keeps one user from removing another's files on ${place}`, async () => {
        const files = directories.map((directory) => `${directory}/adas`).join(" ");
        await context.ada.run(`${prefix} touch ${files}`);
        const { output } = await context.bo.attempt(`${prefix} rm --force ${files}`);
        assert.equal(output.match(/Operation not permitted/g)?.length, directories.length, output);
        await context.ada.run(`${prefix} rm ${files}`);
      });

      it(`shows no Kubernetes token on ${place}`, async () => {
        assert.equal(await context.ada.run(`${prefix} find /run/secrets -name token`), "");
      });
    }

    it("limits a user's processes on login, and not in jobs", async () => {
      const [onLogin, inJob] = (await context.ada.run("ulimit -Hu; srun bash -c 'ulimit -Hu'")).split("\n");
      assert.equal(onLogin, "4096");
      assert.notEqual(inJob, "4096");
    });

    it("frees a user's shared memory after their last job on a node, and no sooner", async () => {
      const { ada, bo, rig } = context;
      const leftovers = () => rig.exec("cpu-1", "ls /dev/shm; tail --lines=+2 /proc/sysvipc/shm | wc --lines");
      const lasting = await ada.submit("sleep 600", "--nodelist=cpu-1");
      await ada.untilJob(lasting, "RUNNING");
      await ada.run("srun --nodelist=cpu-1 sh -c 'touch /dev/shm/adas; ipcmk --shmem 1M'");
      await bo.run("srun --nodelist=cpu-1 touch /dev/shm/bos");
      await rig.until("bo's file to go", async () => (await leftovers()) === "adas\n1", 60);
      await ada.run(`scancel ${lasting}`);
      await rig.until("ada's leftovers to go", async () => (await leftovers()) === "0", 60);
    });

    it("allows user namespaces only on the workers' nodes", async () => {
      const restriction = async (node) =>
        (await context.rig.cluster.onNode(node, "cat /proc/sys/kernel/apparmor_restrict_unprivileged_userns")).stdout;
      assert.deepEqual([await restriction("cpu"), await restriction("services")], ["0\n", "1\n"]);
    });

    it("lets sconfigcontroller read its signing key, but no database password", async () => {
      const may = async (...request) =>
        (await context.rig.kubectl("auth", "can-i", "--as=system:serviceaccount:lab:lab-sconfigcontroller", ...request))
          .status === 0;
      assert.deepEqual(
        [
          await may("get", "secret/lab-rest-jwt-key"),
          await may("get", "secret/accounting-db-root"),
          await may("list", "secrets"),
        ],
        [true, false, false],
      );
    });
  });
}
