import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../support/files";
import { codeBlockOf } from "../../support/manual";
import { recordPlatform } from "../../support/record";
import { TOOLS } from "../rig/environment";
import { succeed } from "../rig/processes";
import { BASE } from "./lab";
import { openLaptop } from "./laptop";

const ACTIVATE = "export PATH=/shared/environment/bin:$PATH;";
const example = (text) => codeBlockOf("docs/researchers/interactive.md", text);

/** Runs a cell in a new kernel, as a browser does, and prints its value. */
const RUN_CELL = `
import json, sys, requests, websocket
server, token, code = sys.argv[1:]
kernel = requests.post(f"http://{server}/api/kernels?token={token}").json()["id"]
channels = websocket.create_connection(f"ws://{server}/api/kernels/{kernel}/channels?token={token}", timeout=120)
header = dict(msg_id="1", msg_type="execute_request", session="1", username="", version="5.3")
request = dict(header=header, parent_header={}, metadata={}, channel="shell", content=dict(code=code, silent=False))
channels.send(json.dumps(request))
while (message := json.loads(channels.recv()))["msg_type"] not in ("execute_result", "error"): pass
print(message["content"]["data"]["text/plain"])
`;

function parseConnection(printed) {
  const [, node, job] = /^JupyterLab is running on (\S+) as job (\d+)\./.exec(printed) ?? assert.fail(printed);
  const [command, port, address] = /ssh .* -L (\d+):([\d.]+):.*/.exec(printed);
  const url = new URL(/http:\S+/.exec(printed)[0]);
  return { node, job, command, port, address, origin: url.origin, url, token: url.searchParams.get("token") };
}

export function describeInteractive(lab) {
  describe("a researcher's tools, from a computer outside the cluster", () => {
    let laptop;
    const environment = () => join(lab.share("shared"), "environment");
    const inJail = (script) => lab.exec("login-0", 'chroot /mnt/jail bash -ec "$1"', script);
    const save = (user, file, text) =>
      laptop.onLogin(user, `mkdir --parents "$(dirname ${file})"; cat >${file} <<'END'\n${text}\nEND`);
    const newestJob = (user) => lab.admin('squeue -h --user="$1" --sort=-i --format=%A | sed -n 1p', user);
    const powerDown = () =>
      lab.untilPasses(
        "controller-0",
        `sinfo -h -N -p burst -o '%N %t' | awk '$2 !~ /[~%]$/ { print $1 }' |
          xargs -r -I{} scontrol update NodeName={} State=POWER_DOWN_FORCE
        [[ $(sinfo -h -p burst -o %t) == idle~ ]]`,
      );
    async function refusal(user, script) {
      const { status, output } = await laptop.attemptOnLogin(user, script);
      assert.equal(status, 1, output);
      return output;
    }

    before(async () => {
      const tools = join(TOOLS, "workflows");
      assert.ok(existsSync(tools), `${tools} is missing. Run .ci/install-tools.`);
      await inJail("useradd --uid 4100 --password '*' --shell /bin/bash --create-home -K HOME_MODE=0755 bob");
      await lab.admin("sacctmgr -i add user bob account=staff");
      [laptop] = await Promise.all([
        openLaptop(lab, ["ada", "bob"]),
        lab.passJob(lab.stack, "user-commands"),
        // Hard links take a second, where the share is on the same file system.
        succeed("sh", ["-c", 'cp -alT "$0" "$1" 2>/dev/null || cp -aT "$0" "$1"', tools, environment()], ROOT),
        powerDown(),
      ]);
    });
    after(async () => {
      lab.operator.withheld.clear();
      await lab.cancelJobs();
      await Promise.all([powerDown(), laptop?.close()]);
      await lab.admin("sacctmgr -i delete user bob");
      await inJail("userdel --force bob; rm -rf /home/bob /home/ada/{.ssh/authorized_keys,.slurm-jupyter,work}");
      rmSync(environment(), { recursive: true, force: true });
    });

    describe("slurm-jupyter", () => {
      let ada, bob;
      const start = (user, options) => laptop.attemptOnLogin(user, `${ACTIVATE} slurm-jupyter ${options}`);
      const statusOfApi = ({ origin }, token = "") => laptop.statusOf(`${origin}/api/contents?token=${token}`);

      it("waits while a node starts, and prints a command that reaches the server, which needs the token", async () => {
        const nodes = ["burst-0", "burst-1", "burst-2", "burst-3"];
        for (const node of nodes) lab.operator.withheld.add(node);
        const started = start("ada", "--time=30 2>progress");
        await lab.untilPasses("login-0", "grep 'waiting for its node to start' /home/ada/progress");
        lab.operator.withheld.clear();
        ada = parseConnection((await started).stdout);
        await inJail("rm /home/ada/progress");

        await laptop.leaveRunning(ada.command);
        assert.equal(await laptop.statusOf(ada.url.href), 302);
        assert.equal(await laptop.statusOf(`${ada.origin}/lab?token=${ada.token}`), 200);
        assert.deepEqual([await statusOfApi(ada, ada.token), await statusOfApi(ada)], [200, 403]);
      });

      it("serves a second user on that node and port, whose own configuration turns the token off", async () => {
        const careless = [
          'c.IdentityProvider.token = c.ServerApp.token = ""',
          'c.ServerApp.ip = "localhost"',
          'c.ServerApp.root_dir = "/shared"',
        ].join("\n");
        for (const app of ["server", "lab"]) await save("bob", `.jupyter/jupyter_${app}_config.py`, careless);
        const { stdout, output } = await start("bob", `--nodelist=${ada.node} --export=PATH -- --port=${ada.port}`);
        bob = parseConnection(stdout || output);
        assert.equal(bob.address, ada.address);
        assert.notEqual(bob.port, ada.port);

        await laptop.leaveRunning(bob.command);
        assert.deepEqual(
          await Promise.all([bob.token, "", ada.token].map((token) => statusOfApi(bob, token))),
          [200, 403, 403],
        );
        // The user's other settings still apply.
        assert.equal(await laptop.statusOf(`${bob.origin}/api/contents/environment?token=${bob.token}`), 200);
      });

      it("runs a cell in the job, in a kernel that has no TCP port and no token in its environment", async () => {
        const cell = `import os, ipykernel; (os.getuid(), os.environ["SLURM_JOB_ID"], ipykernel.get_connection_info(unpack=True)["transport"], "${ada.token}" in str(os.environ))`;
        await save("ada", "work/cell.py", RUN_CELL);
        await save("ada", "work/cell.txt", cell);
        const run = `${ACTIVATE} python work/cell.py ${ada.address}:${ada.port} ${ada.token} "$(<work/cell.txt)"`;
        assert.equal(await laptop.onLogin("ada", run), `(2000, '${ada.job}', 'ipc', False)`);
      });

      it("shows the token to no other user, even if the owner's home is open to all", async () => {
        const holders = `grep -rlsF ${bob.token} /home/bob /tmp || true`;
        const onNode = (user, job) => laptop.onLogin(user, `srun --overlap --jobid=${job} bash -c '${holders}'`);
        assert.match(await onNode("bob", bob.job), /^\/home\/bob\/\.slurm-jupyter\/\d+\n\/tmp\/jupyter\./);
        assert.equal(await onNode("ada", ada.job), "");
        assert.match(await refusal("ada", `slurm-jupyter --show ${bob.job}`), /You have no Jupyter job/);
      });

      it("keeps the token out of what Slurm stores, the processes' arguments and environments, and the log", async () => {
        const processes = await lab.exec(ada.node, "cat /proc/[0-9]*/cmdline || true; ps axeww");
        const stored = await lab.admin(
          "scontrol show job $1; sacct -Pj $1 -o SubmitLine; cat /var/spool/slurmctld/hash.*/job.$1/*",
          ada.job,
        );
        const log = await laptop.onLogin("ada", `cat .slurm-jupyter/${ada.job}.log`);
        assert.match(processes, /jupyter-lab/);
        assert.match(stored, /jupyter-job\.sh.*SSH_CONNECTION=/s);
        assert.match(log, /Kernel started/);
        for (const text of [processes, stored, log]) assert.ok(!text.includes(ada.token));
      });

      it("prints the command again, with the address through which the user came", async () => {
        const destination = async (variable) =>
          parseConnection(await laptop.onLogin("ada", `${variable} slurm-jupyter --show`))
            .command.split(" ")
            .at(-1);
        const fromOutside = "SSH_CONNECTION='203.0.113.5 50000 10.244.0.5 22'";
        assert.equal(await destination(fromOutside), `ada@${laptop.loginAddress}`);

        const withPublicLogin = await recordPlatform({ ...BASE, login: { allowedIps: ["203.0.113.0/24"] } });
        assert.equal(await lab.passCronJob(withPublicLogin, "user-commands"), "Recording the addresses of login.\n");
        assert.equal(await destination(fromOutside), "ada@198.51.100.253");
        assert.equal(await destination(""), `ada@${laptop.loginAddress}`);
        assert.equal(await destination("SLURM_JUPYTER_LOGIN=cluster"), "cluster");
      });

      it("deletes the token when the job is cancelled", async () => {
        await laptop.onLogin("ada", `scancel ${ada.job}`);
        await laptop.onLogin("bob", `scancel ${bob.job}`);
        await lab.untilPasses(ada.node, "! compgen -G '/tmp/jupyter.*'");
        assert.equal(await laptop.onLogin("ada", "ls .slurm-jupyter"), `${ada.job}.log`);
        assert.match(await refusal("ada", "slurm-jupyter --show"), /None of your jobs is running JupyterLab/);
      });

      it("stops a server whose options turn the token off, and shows why", async () => {
        const { status, output } = await start("ada", "-- --IdentityProvider.token=");
        assert.equal(status, 1, output);
        assert.match(output, /this job's token does not guard it.*Its state is FAILED/s);
      });

      it("says why a job waits, and cancels it at Ctrl-C", async () => {
        const waiting = laptop.attemptOnLogin(
          "ada",
          `${ACTIVATE} echo $$ >work/pid; exec slurm-jupyter --hold 2>work/said`,
        );
        await lab.untilPasses("login-0", "grep 'waiting in the queue.*JobHeldUser' /home/ada/work/said");
        const job = await newestJob("ada");
        await laptop.onLogin("ada", "kill -INT $(<work/pid)");
        assert.equal((await waiting).status, 1);
        assert.equal((await lab.show("job", job)).JobState, "CANCELLED");
      });

      it("submits nothing without Jupyter, or with options that cannot work", async () => {
        assert.match(await refusal("ada", "slurm-jupyter"), /no jupyter-lab on your PATH.*pip install jupyterlab/);
        for (const [options, message] of [
          ["--array=1-2", /cannot have the option --array/],
          ["--output=/tmp/log", /the log is kept private/],
          ["--partition=nowhere", /invalid partition/i],
        ] as const)
          assert.match(await refusal("ada", `${ACTIVATE} slurm-jupyter ${options}`), message);
        assert.equal(await newestJob("ada"), "");
      });
    });

    describe("the SSH configuration for VS Code", () => {
      const allocate = () => laptop.onLogin("ada", `SALLOC_PARTITION=gpu ${example("salloc")}`);
      const failure = async (options = "") => {
        const { status, output } = await laptop.attempt(`ssh ${options} cluster-job true`);
        assert.equal(status, 255, output);
        return output;
      };

      before(() =>
        laptop.exec('echo "$1" >~/.ssh/config', example("ProxyCommand").replace("10.100.127.254", laptop.loginAddress)),
      );
      after(() => inJail("rm -f /home/ada/.ssh/slurm-sshd-host-key*"));

      it("names the package that the jail lacks, as Soperator's does", async () => {
        await inJail("mv /usr/sbin/sshd{,.away}");
        const output = await failure().finally(() => inJail("mv /usr/sbin/sshd{.away,}"));
        assert.match(output, /add openssh-server to software\.packages/);
      });

      it("says how to start the job, if there is none", async () => {
        assert.match(await failure(), /You have no job vscode\. Start one with: salloc --no-shell/);
      });

      it("gives a shell inside the job, with its GPU, though the worker's own sshd refuses the user", async () => {
        await allocate();
        const job = await newestJob("ada");
        const script =
          "echo $(id -un) $(hostname) $SLURM_JOB_ID $CUDA_VISIBLE_DEVICES; squeue -hs -j $SLURM_JOB_ID -o %j";
        assert.equal(await laptop.exec('ssh -T cluster-job bash <<<"$1"', script), `ada gpu-0 ${job} 0\nsshd`);
        assert.match(await laptop.exec("ssh -tt cluster-job tty"), /^\/dev\/pts\//);

        const { podIP } = (await lab.get("v1", "Pod", "gpu-0")).status;
        assert.match((await laptop.attempt(`ssh -J cluster ada@${podIP} true`)).output, /Permission denied/);
      });

      it("copies binary files unchanged", async () => {
        await laptop.exec(
          "cd; head -c 5M /dev/urandom >sent; scp sent cluster-job:work/; scp cluster-job:work/sent back; cmp sent back",
        );
      });

      for (const [host, port] of [
        ["cluster", 8001],
        ["cluster-job", 8002],
      ]) {
        it(`forwards a port to a Unix socket on ${host}, as VS Code does to reach its server`, async () => {
          const server = `socat UNIX-LISTEN:/tmp/editor-${port} SYSTEM:'read; echo HTTP/1.0 204 OK; echo; cat >/dev/null'`;
          await laptop.leaveRunning(`ssh -T -L ${port}:/tmp/editor-${port} ${host} "${server}"`);
          assert.equal(await laptop.statusOf(`http://localhost:${port}/`), 204);
        });
      }

      it("refuses a key that login would refuse, and takes one that the directory has", async () => {
        const key = await laptop.exec("ssh-keygen -q -t ed25519 -N '' -f ~/other; cat ~/other.pub");
        const withOtherKey = "-o IdentitiesOnly=yes -i ~/other";
        assert.match(await failure(withOtherKey), /Permission denied \(publickey\)/);

        // A double of SSSD's client, which prints the keys of the user that it is given.
        const client = "/usr/bin/sss_ssh_authorizedkeys";
        await inJail(`[[ ! -e ${client} ]] || mv ${client}{,.real}
          install <(echo '#!/bin/sh'; echo 'test "$1" = ada && echo ${key}') ${client}`);
        const { output } = await laptop.attempt(`ssh ${withOtherKey} cluster-job whoami`);
        await inJail(`rm ${client}; [[ ! -e ${client}.real ]] || mv ${client}{.real,}`);
        assert.equal(output, "ada\n");
      });

      it("enters no job of another user's, and does not choose between two of one name", async () => {
        assert.match(await refusal("bob", `slurm-sshd ${await newestJob("ada")}`), /You have no job/);
        await allocate();
        assert.match(await failure(), /Several of your jobs are named vscode/);
        await lab.cancelJobs();
      });
    });

    describe("the manual's example", () => {
      const jobsSince = (job) =>
        lab.admin(`sacct -nPX -u ada -o JobIDRaw,Account,State | awk -F'|' '$1 > ${job} { print $2, $3 }'`);
      async function runsTwoJobs(command) {
        const before = await lab.submit("true", "--hold");
        await lab.admin(`scancel ${before}`);
        const printed = await laptop.onLogin("ada", `${ACTIVATE} cd work; ${command}`);
        await lab.until(
          "two completed jobs",
          async () => (await jobsSince(before)) === "staff COMPLETED\nstaff COMPLETED",
          30,
        );
        return printed;
      }

      it("for submitit runs its jobs", async () => {
        await save("ada", "work/squares.py", example("import submitit"));
        assert.equal(await runsTwoJobs("python squares.py"), "[9, 16]");
      });

      it("for Snakemake runs its jobs", async () => {
        await save("ada", "work/Snakefile", example("rule all"));
        const impatient = "--slurm-init-seconds-before-status-checks 1";
        await runsTwoJobs(`${example("--executor").trim()} ${impatient}`);
        assert.match(await laptop.onLogin("ada", "cat work/results/*"), /^a ran on burst-\d\nb ran on burst-\d$/);
      });
    });
  });
}
