import assert from "node:assert/strict";
import { recordPlatform } from "../../support/record";
import { BASE, stackWith } from "./lab";

const QOS = {
  short: { maxTime: "1:00:00", priority: 100, maxJobsPerUser: 1 },
  normal: { maxGpusPerUser: 4 },
  long: { maxTime: "14-00:00:00", maxCpusPerUser: 8, maxGpusPerUser: 2 },
};
const LIMITS = {
  qos: QOS,
  partitions: { debug: { nodeSets: ["gpu"], qos: "short" } },
  accounts: {
    science: { fairShare: 70, qos: ["long", "short"] },
    biology: { parent: "science", groups: ["wet"] },
    vision: { gpuHours: 100 },
  },
  licenses: { solver: 2 },
  groups: { wet: { gid: 3101 } },
  users: { bio: { uid: 2101, groups: ["wet"] }, viz: { uid: 2102, accounts: ["vision"] } },
};

export function describeLimits(lab) {
  describe("QOS, nested accounts, GPU hours and licenses", () => {
    const sbatch = (user, ...flags) => lab.sbatchAs(user, "--partition=gpu", ...flags);
    const submit = (user, ...flags) => lab.submitAs(user, "--partition=gpu", ...flags);
    const sacctmgr = (words) => lab.admin(`sacctmgr --immediate --noheader --parsable2 ${words}`);
    const qosNames = async () => (await sacctmgr("show qos format=Name | grep -v acceptance")).split("\n").sort();
    const fatalErrors = () => lab.admin("cat /mnt/jail/var/lib/azure-slurm/fatal-errors 2>/dev/null || true");
    /** The steps of a deployment, in its order. Returns what the last one printed. */
    const deploy = async (changes) => {
      const stack = await stackWith(changes);
      if (lab.named(stack, "Job", "create-qos")) await lab.passJob(stack, "create-qos");
      await lab.reload(stack);
      return lab.passJob(stack, "people");
    };
    /** The controller misses a change that is made just after it has reloaded, until it reloads again. */
    const untilControllerKnows = (text) =>
      lab.untilPasses(
        "controller-0",
        `sleep 1; scontrol show assoc_mgr flags=assoc | grep '${text}' || { scontrol reconfigure; sleep 2; false; }`,
      );
    let fatalAtFirst;

    before(async () => {
      fatalAtFirst = await fatalErrors();
      await deploy(LIMITS);
    });
    afterEach(() => lab.cancelJobs());
    after(() => lab.reload(lab.stack));

    it("reaches a running controller with no fatal error, and changes nothing the second time", async () => {
      assert.equal((await lab.show("partition", "debug")).QoS, "short");
      assert.equal(await fatalErrors(), fatalAtFirst);
      const before = await sacctmgr("show transactions");
      assert.equal(await lab.passCronJob(await stackWith(LIMITS), "people"), "");
      assert.equal(await sacctmgr("show transactions"), before);
    });

    it("holds a user to the QOS that their account inherits", async () => {
      const first = await submit("bio", "--gpus=2");
      await lab.untilJob(first, /RUNNING/);
      const { Account, QOS, TimeLimit } = await lab.show("job", first);
      assert.deepEqual([Account, QOS, TimeLimit], ["biology", "long", "14-00:00:00"]);
      await lab.untilShown("job", await submit("bio", "--gpus=1"), "Reason", /QOSMaxGRESPerUser/);
      assert.match((await sbatch("bio", "--cpus-per-task=10")).output, /QOSMaxCpuPerUserLimit/);
      assert.match((await sbatch("bio", "--qos=short", "--time=61")).output, /QOSMaxWallDurationPerJobLimit/);
      assert.match((await sbatch("viz", "--qos=long")).output, /Invalid qos/);
    });

    it("lets the acceptance test use more GPUs than the QOS normal allows a user", async () => {
      assert.match((await sbatch("ada", "--gpus=8")).output, /QOSMaxGRESPerUser/);
      const output = await lab.passJob(await stackWith(LIMITS), "acceptance");
      assert.match(output, /The test passed as daemon on: .*gpu-0/);
      assert.doesNotMatch(output, /Not checked.*gpu-0/);
    });

    it("puts the jobs of a QOS with a priority ahead", async () => {
      const waiting = [];
      for (const qos of ["long", "short"]) waiting.push(await submit("bio", `--qos=${qos}`, "--begin=now+1hour"));
      const [long, short] = await Promise.all(waiting.map((job) => lab.show("job", job)));
      assert.equal(short.Priority - long.Priority, 10_000);
    });

    it("holds every job in a partition to its QOS", async () => {
      await lab.untilJob(await submit("ada", "--partition=debug"), /RUNNING/);
      await lab.untilShown("job", await submit("ada", "--partition=debug"), "Reason", /QOSMaxJobsPerUserLimit/);
      assert.match((await sbatch("ada", "--partition=debug", "--time=61")).output, /QOSMaxWallDurationPerJobLimit/);
    });

    it("hands out only as many seats as a license has", async () => {
      await lab.untilJob(await submit("ada", "--licenses=solver:2"), /RUNNING/);
      await lab.untilShown("job", await submit("ada", "--licenses=solver"), "Reason", /Licenses/);
    });

    it("starts no GPU job of an account that has used its GPU hours, until it gets more", async () => {
      // Four GPUs spend one GPU minute in 15 seconds.
      const spender = await submit("viz", "--gpus=4");
      await lab.untilShown("job", spender, "RunTime", /^00:0(0:(1[6-9]|[2-5])|1:)/);
      await lab.cancelJobs();
      await deploy({ ...LIMITS, accounts: { ...LIMITS.accounts, vision: { gpuHours: 0.02 } } });
      await lab.untilJob(await submit("viz"), /RUNNING/);
      const waiting = await submit("viz", "--gpus=1");
      await lab.untilShown("job", waiting, "Reason", /AssocGrpGRESMinutes/);
      await deploy(LIMITS);
      await lab.untilJob(waiting, /RUNNING/);
    });

    it("starts a controller whose database lacks a partition's QOS, as a new one does", async () => {
      const stack = await stackWith({
        ...LIMITS,
        qos: { ...QOS, fresh: {} },
        partitions: { debug: { nodeSets: ["gpu"], qos: "fresh" } },
      });
      lab.operator.configure(stack);
      await lab.restart("controller-0");
      assert.equal((await lab.show("partition", "debug")).QoS, "fresh");
      assert.equal(await fatalErrors(), fatalAtFirst);
    });

    it("lets the Job that creates a QOS pass in a new cluster, which has no munge key and no slurm.conf", async () => {
      const job = structuredClone(lab.named(await stackWith(LIMITS), "Job", "create-qos"));
      const { volumes } = job.spec.template.spec;
      volumes.find(({ secret }) => secret).secret.secretName = "absent";
      Object.assign(
        volumes.find(({ name }) => name === "jail"),
        { persistentVolumeClaim: undefined, emptyDir: {} },
      );
      const { succeeded, output } = await lab.runJob(job);
      assert.deepEqual([succeeded, /^The cluster is new/.test(output)], [true, true], output);
    });

    it("keeps a QOS that a partition still names, and undoes the limits of an account", async () => {
      await lab.reload(await stackWith(LIMITS));
      const stack = await stackWith({
        ...LIMITS,
        qos: { long: QOS.long },
        partitions: {},
        accounts: { science: {}, biology: { groups: ["wet"] }, vision: {} },
      });
      await lab.applyAll(stack, "ConfigMap");
      assert.match(await lab.failJob(stack, "people"), /The QOS short is no longer declared, but a partition still/);
      assert.deepEqual(await qosNames(), ["fresh", "long", "normal", "short"]);
      assert.equal(
        await sacctmgr(
          "show associations Accounts=biology,science,vision format=Account,ParentName,QOS,GrpTRESMins | grep root",
        ),
        "biology|root|normal|\nscience|root|normal|\nvision|root|normal|",
      );
    });

    it("removes the QOS that it made, with their jobs, and leaves those made by hand or listed as existing", async () => {
      await sacctmgr("modify account staff set QOS+=short,fresh");
      await lab.untilPasses("controller-0", "scontrol reconfigure");
      const job = await submit("ada", "--qos=SHORT", "--begin=now+1hour");
      await deploy({ slurm: { existingQos: ["long"] } });
      assert.equal((await lab.show("job", job)).JobState, "CANCELLED");
      assert.deepEqual(await qosNames(), ["fresh", "long", "normal"]);
      assert.equal(await sacctmgr("show associations Users=ada format=QOS"), "fresh,normal");
      assert.equal(await sacctmgr("show qos normal format=MaxTRESPerUser,Flags"), "|");
      assert.equal(await fatalErrors(), fatalAtFirst);
      await sacctmgr("delete qos fresh,long");
    });

    it("leaves the accounts that were made by hand, and their jobs, in a cluster that declares only QOS", async () => {
      await sacctmgr("add account physics; sacctmgr -i add user ada account=physics");
      await sacctmgr("modify user ada set DefaultAccount=physics");
      await untilControllerKnows("Account=physics UserName=ada");
      const job = await submit("ada", "--account=physics");
      const stack = await recordPlatform({ ...BASE, accounts: {}, users: { ada: { uid: 2000 } }, qos: { normal: {} } });
      await lab.applyAll(stack, "ConfigMap");
      await lab.passJob(stack, "people");
      assert.match((await lab.show("job", job)).JobState, /PENDING|RUNNING/);
      assert.equal(
        await sacctmgr("show user ada withassoc format=Account,DefaultAccount"),
        "default|physics\nphysics|physics",
      );
      await deploy({});
      await sacctmgr("delete account physics");
    });

    it("takes an account from a member who has lost their name, as one who is deleted from a directory has", async () => {
      await lab.exec("login-0", "chroot /mnt/jail useradd --uid 2199 leaver");
      await sacctmgr("add user leaver account=staff Comment=azure-slurm");
      await untilControllerKnows("leaver(2199)");
      const job = await submit("leaver");
      await lab.exec("login-0", "chroot /mnt/jail userdel --force leaver");
      await lab.passJob(lab.stack, "people");
      assert.deepEqual([(await lab.show("job", job)).JobState, await sacctmgr("show user leaver")], ["CANCELLED", ""]);
    });
  });
}
