import assert from "node:assert/strict";
import { temporaryFolder } from "../../support/files";
import { codeBlockOf } from "../../support/manual";
import { loginAddress } from "../rig/users";

export function describeManual(context) {
  describe("the manual's commands", () => {
    const onLogin = (commands) => context.ada.run(`set -e\n${commands}`);
    let laptop;

    /** Runs commands on a user's own computer, whose SSH configuration is the manual's. */
    async function onLaptop(commands) {
      const script = `ssh() { command ssh -F config "$@"; }\nscp() { command scp -F config "$@"; }\n${commands}`;
      const { status, stdout, output } = await context.rig.cluster.inside("bash", ["-ec", script], { cwd: laptop });
      assert.equal(status, 0, output);
      return stdout.trim();
    }

    before(async () => {
      await context.deployed();
      const host = codeBlockOf("docs/researchers/signing-in.md", "Host cluster");
      laptop = temporaryFolder({
        "input.txt": "samples\n",
        config: [
          host.replace(/HostName .*/, `HostName ${await loginAddress(context.rig)}`),
          "Host *",
          `IdentityFile ${context.key.file}`,
          "BatchMode yes",
          "StrictHostKeyChecking accept-new",
          "UserKnownHostsFile known_hosts",
        ].join("\n"),
      });
    });

    it("run the first job of Getting started", async () => {
      const output = await onLogin(codeBlockOf("docs/getting-started.md", "sbatch --wait"));
      assert.deepEqual(output.match(/^cpu-\d$/gm).sort(), ["cpu-0", "cpu-1"]);
      assert.match(output, /^\d+ +wrap +cpu +genomics /m);
    });

    it("print the fingerprint that a user's SSH client sees", async () => {
      const fingerprint = (output) => /SHA256:\S+/.exec(output)[0];
      const published = codeBlockOf("docs/administrators/users.md", "lab-sshd-keys").replace(/^pulumi .*/, "");
      const seen = await onLaptop("ssh cluster true; ssh-keygen -l -f known_hosts | grep ED25519");
      assert.equal(fingerprint(await onLaptop(published)), fingerprint(seen));
    });

    it("reach a login node by its name", async () => {
      const jump = codeBlockOf("docs/researchers/signing-in.md", "ssh -J").trim().replace("login-1", "login-0");
      assert.equal(await onLaptop(`${jump} hostname`), "login-0");
    });

    it("copy a file to the user's home", async () => {
      await onLaptop(/^scp .*/m.exec(codeBlockOf("docs/researchers/data.md", "scp input.txt"))[0]);
      assert.equal(await onLogin("cat input.txt; rm input.txt"), "samples");
    });

    it("list the partitions, a user's accounts and limits, and past jobs", async () => {
      const outputOf = (text) => onLogin(codeBlockOf("docs/researchers/jobs.md", text).replace("=ml ", "=genomics "));
      assert.match(await outputOf("sinfo --format"), /^cpu\* +infinite +2 +\d+ +\d+ /m);
      assert.match(await outputOf("sacctmgr show associations"), /^ +genomics +normal\b.*MaxTRESPU/ms);
      assert.match(await outputOf("sshare"), /^genomics +cpu=\d+/m);
      await onLogin("srun --job-name=listed true");
      await context.rig.until("the job's record", async () =>
        /listed +COMPLETED +0:0 .*cpu=/.test(await outputOf("sacct --starttime")),
      );
    });
  });
}
