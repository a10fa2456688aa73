import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../../support/files";

const IMAGE = join(__dirname, "../../rig/pods/soperator/image");
const SCRIPTS = "/opt/slurm_scripts";
const HEALTHY = "in service";

const NEW_VM = `rm -rf /run/vm ${SCRIPTS}/custom-health-check; mkdir -p /run/vm/{dev,lib}; cd /run/vm
  cp -a /dev/{null,fd} dev; touch dev/{kmsg,gpu-readings} dev/nvidia{0..7}; echo first >boot_id
  printf '%s\\n' 'cpu 0 1 0 0 false' 'nc 0 1 8 0 false' 'nd 0 1 8 8 false' >${SCRIPTS}/node-sets`;

/** It has a /dev of its own, in which the kernel log is a plain file. */
const WORKER = `mount --bind /run/vm/dev /dev; mount --bind /run/vm/boot_id /proc/sys/kernel/random/boot_id
  mount --bind /run/vm/lib /var/lib; mount --bind /etc/doubles /usr/local/sbin; PATH=/usr/local/sbin:$PATH
  [[ $SLURMD_NODENAME != nd-0 ]] || bash ${IMAGE}/fake-cards.sh 8 8
  mount -t tmpfs none /tmp; mount --mkdir --rbind / /mnt/jail`;

const xid = (number, code, text = "pid=4021, name=python3, Ch 00000008") =>
  `4,${number},91827364,-;NVRM: Xid (PCI:000a:00:00): ${code}, ${text}`;

export function describeHealthCheck({ machine, double, calls }) {
  describe("the health check", () => {
    const inWorker = (script, node = "nc-0") =>
      machine().attempt("unshare", ["--mount", "bash", "-ec", `${WORKER}\n${script}`], { SLURMD_NODENAME: node });
    const put = (path, ...lines) => machine().shell('printf "%s\\n" "${@:2}" >"$1"; chmod +x "$1"', path, ...lines);
    const log = (...lines) => put("/run/vm/dev/kmsg", ...lines);
    const readings = (...lines) => put("/run/vm/dev/gpu-readings", ...lines);
    const clear = async () => (await inWorker(`${SCRIPTS}/gpu-faults.sh clear`)).stdout;
    const verdict = async (node?, prepare = "") => {
      const { status, output } = await inWorker(`${prepare}\n${SCRIPTS}/health-check.sh`, node);
      assert.equal(status, 0, output);
      const drain = (await calls()).find((call) => call.startsWith("scontrol update"));
      return drain?.match(/ State=DRAIN Reason="health check: (.*)"$/)[1] ?? HEALTHY;
    };
    const driverDouble = readFileSync(join(IMAGE, "nvidia-smi.sh"), "utf8");
    /** The driver gives this answer to one kind of question. */
    const answering = (question, answer) =>
      double("nvidia-smi", `[[ $1 != ${question}* ]] || { ${answer}; }\n${driverDouble}`);
    /** The limit passes as soon as the check says that it hangs. */
    const HANG = "trap '' TERM; touch /run/vm/hangs; exec sleep 3000";
    const hurry = () =>
      double(
        "timeout",
        `/usr/bin/timeout "$@" <&0 &
        [[ $* != *gpu-faults.sh* && $* != *custom-health-check ]] || { until [[ -e /run/vm/hangs ]]; do sleep 0.05; done; kill -ALRM $!; }
        wait $!`,
      );

    beforeEach(async () => {
      await machine().shell(NEW_VM);
      double("nvidia-smi", driverDouble);
      double("scontrol", "[[ $1 == update ]] || echo NodeName=$SLURMD_NODENAME State=IDLE+CLOUD ThreadsPerCore=1");
    });

    describe("of the kernel log", () => {
      it("drains for each XID that the manual lists, and for no other", async () => {
        const [, listed] = readFileSync(join(ROOT, "docs/administrators/gpus.md"), "utf8").match(
          /\[fatal XIDs\]\S+ are ([^.]+)\./,
        );
        await log(...Array.from({ length: 200 }, (_, code) => xid(code, code)));
        assert.deepEqual((await clear()).match(/(?<=XID )\d+/g), listed.match(/\d+/g));
      });

      it("passes over what programs cause, and over text that only quotes an XID", async () => {
        await log(
          ...[13, 31, 43, 45, 68, 69, 94, 109].map((code) => xid(code, code)),
          xid(200, 13, "pid=7, name=a): 79, b, Graphics Exception"),
          "6,201,91827364,-;audit: name=;NVRM: Xid (PCI:000a:00:00): 79, GPU has fallen off the bus.",
          " SUBSYSTEM=pci",
        );
        assert.equal(await verdict(), HEALTHY);
      });

      it("names the first fatal XID, without asking a driver that may hang", async () => {
        answering("", HANG);
        await log(
          xid(1, 119, "pid=1, name=nvidia-smi, Timeout after 6s of waiting for RPC response"),
          xid(2, 79),
          xid(3, 119),
        );
        assert.equal(await verdict(), "XID 119 on GPU 000a:00:00 (the GSP timed out)");
      });

      it("remembers an XID that the log has lost, but not on another VM", async () => {
        const reason = "XID 48 on GPU 000a:00:00 (double-bit ECC error)";
        await log(xid(1, 48));
        assert.equal(await verdict(), reason);
        await log();
        assert.equal(await verdict(), reason);
        await put("/run/vm/boot_id", "second");
        assert.equal(await verdict(), HEALTHY);
      });

      it("forgives what was cleared, and drains when it happens again", async () => {
        await log(xid(1, 74));
        assert.match(await clear(), /^Cleared: XID 74 on GPU 000a:00:00 \(NVLink error\)\n/);
        assert.equal(await verdict(), HEALTHY);
        await log(xid(1, 74), xid(2, 74));
        assert.match(await verdict(), /^XID 74 /);
      });

      it("drains for an XID that it cannot record", async () => {
        await log(xid(1, 79));
        assert.match(await verdict("nc-0", "mount -o remount,bind,ro /mnt/jail/var/lib"), /^XID 79 /);
      });

      it("drains a node with GPUs whose log it cannot read", async () => {
        await machine().shell("rm /run/vm/dev/kmsg");
        assert.equal(await verdict(), "cannot read the kernel log: No such file or directory");
        assert.equal(await verdict("cpu-0"), HEALTHY);
      });
    });

    describe("of the driver's readings", () => {
      const ERRORS = "ecc.errors.uncorrected.volatile.total";
      const LIFETIME_ERRORS = "ecc.errors.uncorrected.aggregate.total";
      const READINGS = {
        [`1 ${LIFETIME_ERRORS} 3`]: HEALTHY,
        "1 remapped_rows.pending Yes": "GPU 000a:00:00 needs a reset to remap memory rows",
        "1 remapped_rows.pending 1": "GPU 000a:00:00 needs a reset to remap memory rows",
        "1 remapped_rows.pending 0\n1 remapped_rows.failure 0": HEALTHY,
        "7 remapped_rows.failure Yes": "row remapping failed on GPU 0010:00:00",
        "7 remapped_rows.failure 1": "row remapping failed on GPU 0010:00:00",
        "1 retired_pages.pending Yes": "GPU 000a:00:00 needs a reset to retire memory pages",
        "1 pstate [GPU requires reset]": "GPU 000a:00:00 needs a reset",
        "1 gpu_recovery_action Reboot": "GPU 000a:00:00 needs the recovery action Reboot",
        "7 gpu_recovery_action Drain and Reset": "GPU 0010:00:00 needs the recovery action Drain and Reset",
        [`1 ${ERRORS} [Unknown Error]`]: "cannot read the ECC counters of GPU 000a:00:00: [Unknown Error]",
      };
      for (const [reading, expected] of Object.entries(READINGS)) {
        it(`finds for ${JSON.stringify(reading)}: ${expected}`, async () => {
          await readings(reading);
          assert.equal(await verdict(), expected);
        });
      }

      it("remembers an ECC error until it is cleared, and tells the next from it after the driver has restarted", async () => {
        const reason = "uncorrectable ECC errors on GPU 000a:00:00: 1";
        await readings(`1 ${ERRORS} 1`, `1 ${LIFETIME_ERRORS} 4`);
        assert.equal(await verdict(), reason);
        await readings(`1 ${LIFETIME_ERRORS} 4`);
        assert.equal(await verdict(), reason);
        await readings(`1 ${ERRORS} 1`, `1 ${LIFETIME_ERRORS} 4`);
        await clear();
        assert.equal(await verdict(), HEALTHY);
        await readings(`1 ${ERRORS} 1`, `1 ${LIFETIME_ERRORS} 5`);
        assert.equal(await verdict(), reason);
      });

      it("keeps a GPU without counters in service, and has slurmd log that", async () => {
        await readings(
          `0 ${ERRORS} [N/A]`,
          `1 ${ERRORS} N/A`,
          "0 remapped_rows.pending [N/A]",
          "0 remapped_rows.failure [N/A]",
        );
        const { status, stdout } = await inWorker(`${SCRIPTS}/health-check.sh`);
        assert.deepEqual(stdout.trim().split("\n"), [
          "Not checked: the memory of GPU 0009:00:00, which reports no ECC counters.",
          "Not checked: the memory of GPU 000a:00:00, which reports no ECC counters.",
          "Not checked: the row remapping of GPU 0009:00:00, which does not report it.",
        ]);
        assert.equal(status, 1);
        assert.doesNotMatch((await calls()).join(), /DRAIN/);
      });

      it("drains with the driver's words when a question fails, and asks a T4 nothing about rows", async () => {
        const mismatch = "Failed to initialize NVML: Driver/library version mismatch";
        const failing = (question) =>
          answering(question, `echo '${mismatch}'; echo NVML library version: 580.95; exit 18`);
        failing("--query-gpu");
        assert.equal(await verdict(), `0 of 8 GPUs answer: ${mismatch}`);
        failing("nvlink");
        assert.equal(await verdict("nd-0"), `cannot read the state of the NVLinks: ${mismatch}`);
        failing("--query-remapped-rows");
        assert.equal(await verdict(), `cannot read the row remapping of 8 GPUs: ${mismatch}`);
        await readings(...Array.from({ length: 8 }, (_, index) => `${index} compute_cap 7.5`));
        assert.equal(await verdict(), HEALTHY);
      });

      const UNSUPPORTED = {
        "the recovery actions": [
          "--query-gpu=*gpu_recovery_action",
          `echo 'Field "gpu_recovery_action" is not a valid field to query.'; exit 2`,
        ],
        "the row remapping": [
          "--query-remapped-rows",
          "printf '0000000%s:00:00.0, [Not Supported], [Not Supported]\\n' {1..8}; exit",
        ],
        "the NVLinks": ["nvlink", "echo Nvlink queries are not supported for Devices in MIG mode; exit 3"],
      };
      for (const [subject, [question, answer]] of Object.entries(UNSUPPORTED))
        it(`keeps a node in service whose driver does not report ${subject}, and has slurmd log that`, async () => {
          answering(question, answer);
          const { stdout } = await inWorker(`${SCRIPTS}/health-check.sh`, "nd-0");
          assert.doesNotMatch((await calls()).join(), /DRAIN/);
          assert.match(stdout, new RegExp(`^Not checked: ${subject}`));
        });

      it("passes over a warning beside the readings", async () => {
        double("nvidia-smi", `(${driverDouble}); echo WARNING: infoROM is corrupted at gpu 0009:00:00.0; exit 14`);
        assert.equal(await verdict("nd-0"), HEALTHY);
      });

      it("drains when the driver hangs, even in a process that outlives the signal", async () => {
        answering("--query-gpu", `setsid bash -c "${HANG}"`);
        hurry();
        assert.equal(await verdict(), "the check of the GPUs did not finish within 40 seconds");
      });
    });

    it("drains a node whose /tmp has become read-only", async () => {
      assert.equal(
        await verdict("cpu-0", "mount -o remount,bind,ro /mnt/jail/tmp"),
        "cannot write to /tmp: Read-only file system",
      );
    });

    it("is left to judge a node that is being replaced only once its worker starts on another VM", async () => {
      double("squeue");
      double("sinfo", "echo replacing the VM aks-nc-vmss000001");
      const updatesOn = async (vm) => {
        const { status, output } = await inWorker(`rm -f /run/worker-is-prepared; mkdir -p /dev/shm /mnt/jail/mnt/memory
          mount --mkdir -t tmpfs none /opt/bin; install -D /bin/true /opt/bin/slurm/slurmd_entrypoint.sh
          HOSTNAME=nc-0 POD_REVISION=1 INSTANCE_ID=${vm} ${SCRIPTS}/start-worker.sh`);
        assert.equal(status, 0, output);
        return (await calls()).filter((call) => call.startsWith("scontrol update"));
      };
      assert.deepEqual(await updatesOn("aks-nc-vmss000001"), []);
      assert.deepEqual(await updatesOn("aks-nc-vmss000002"), ["scontrol update NodeName=nc-0 State=UNDRAIN"]);
    });

    describe("of a team", () => {
      const withScript = async (...lines) => {
        await put(`${SCRIPTS}/custom-health-check`, ...lines);
        return verdict("cpu-0");
      };
      const SCRIPT_RESULTS = {
        "echo all is well": HEALTHY,
        'echo first; echo "$SLURMD_NODENAME is bad" >&2; echo; false': "slurm.healthCheck: cpu-0 is bad",
        "echo '$(touch /x) `id` * \"a\" \\n'; false": 'slurm.healthCheck: $(touch /x) `id` * "a" \\n',
        "printf '\\e[31mred\\e[0m\\tcaf\\xc3\\xa9\\xff\\0\\a!\\r\\n'; false": "slurm.healthCheck: red café !",
        "printf 'é%.0s' {1..200}; false": `slurm.healthCheck: ${"é".repeat(90)}`,
        "seq 100000; false": "slurm.healthCheck: 100000",
        "echo Not checked: anything; false": "slurm.healthCheck: Not checked: anything",
        "exit 3": "slurm.healthCheck exited with status 3",
      };
      for (const [script, expected] of Object.entries(SCRIPT_RESULTS))
        it(`finds for ${script}`, async () => assert.equal(await withScript("#!/bin/bash", script), expected));

      it("drains if the script's interpreter is missing", async () => {
        assert.match(await withScript("#!/opt/python"), /^slurm.healthCheck: .*No such file or directory$/);
      });

      it("ends a script that hangs", async () => {
        hurry();
        assert.equal(await withScript("#!/bin/bash", HANG), "slurm.healthCheck did not finish within 40 seconds");
      });
    });
  });
}
