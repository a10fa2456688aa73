import assert from "node:assert/strict";
import { mergeDeep } from "../../components/util/collections";
import { ON_THE_RIG, openDeployment } from "./rig/deployment";
import { refillJail } from "./rig/jail";
import { newKey, sessionsOf } from "./rig/users";

const jobSubmit = (comment) => `function slurm_job_submit(job) job.comment = "${comment}" return slurm.SUCCESS end
function slurm_job_modify() return slurm.SUCCESS end`;
const setup = (version) => `#!/bin/sh\necho ${version} >/opt/version`;

const ONE_FABRIC_EACH = { mpi: { nodeSets: ["hb"] }, other: { nodeSets: ["hc"] } };

// Each test goes on from the state that the one before it leaves.
describe("a research cluster on real pods, in which no GPU node ever starts", () => {
  let rig, ada, args;

  async function deploy(next) {
    await rig.up(next);
    args = next;
  }
  const commentOfAJob = async () => ada.field(await ada.submit("true", "--hold"), "Comment");
  const trial = async (flags) => (await ada.attempt(`sbatch --test-only ${flags} --wrap=true`)).output;

  async function assertFabricsAreApart() {
    assert.match(await trial("--partition=mpi --nodes=2"), /on nodes h[bc]-\[0-1\] /);
    assert.match(await trial("--partition=mpi --nodes=4"), /configuration is not available/);
    assert.match(await trial("--partition=mpi --nodes=4 --spread-job"), /on nodes hb-\S+,hc-\S+ /);
    assert.equal(await ada.run("srun --nodes=2 hostname | sort"), "cpu-0\ncpu-1");
  }

  before(async () => {
    const key = await newKey();
    rig = await openDeployment(["services", "cpu"]);
    ada = sessionsOf(rig, "ada", key);
    await deploy({
      ...ON_THE_RIG,
      nodeSets: {
        cpu: { vmSize: "Standard_D4ds_v5", nodes: 2 },
        gpu: { vmSize: "Standard_NC24ads_A100_v4", maxNodes: 1 },
        hb: { vmSize: "Standard_HB120rs_v2", maxNodes: 2 },
        hc: { vmSize: "Standard_HC44rs", maxNodes: 2 },
      },
      partitions: {
        cpu: { nodeSets: ["cpu"], default: true },
        debug: { nodeSets: ["cpu"], qos: "short" },
        gpu: { nodeSets: ["gpu"] },
        mpi: { nodeSets: ["hb", "hc"] },
      },
      qos: { short: { maxTime: "1:00:00" } },
      accounts: { science: {}, genomics: { parent: "science", gpuHours: 1 } },
      licenses: { solver: 1 },
      users: { ada: { uid: 2001, accounts: ["genomics"], sshPublicKeys: [key.publicKey] } },
      slurm: { ...ON_THE_RIG.slurm, jobSubmit: jobSubmit("first") },
      software: { setup: setup(1) },
    });
  });
  after(() => rig?.cluster.stop());

  it("has a login and runs jobs, with the declared software", async () => {
    assert.equal(await ada.run("srun --licenses=solver cat /opt/version"), "1");
    assert.equal(await rig.get("v1", "Pod", "gpu-0"), undefined);
  });

  it("starts its controller at the first attempt, with a partition's QOS and the job-submit script", async () => {
    const { status } = await rig.get("v1", "Pod", "controller-0");
    assert.equal(status.containerStatuses[0].restartCount, 0);
    assert.match(await trial("--partition=debug --time=61"), /QOSMaxWallDurationPerJobLimit/);
    assert.equal(await commentOfAJob(), "first");
  });

  it("keeps a job on one fabric unless it asks", assertFabricsAreApart);

  it("shows no change in a further preview", async () => {
    assert.deepEqual(await rig.changes(), []);
  });

  it("goes over to Soperator's topology when the fabrics are parted, and back when they are joined", async () => {
    const joined = args;
    await deploy(mergeDeep(joined, { partitions: ONE_FABRIC_EACH }));
    assert.equal(await ada.run("srun --nodes=2 hostname | sort"), "cpu-0\ncpu-1");
    // Soperator may notice only at its next pass, which comes once a minute.
    const topology = () => ada.run("cat /etc/slurm/topology.conf");
    await rig.until("Soperator's topology.conf", async () => !(await topology()).includes("fabric-"));
    assert.equal(await ada.run("srun --nodes=2 hostname | sort"), "cpu-0\ncpu-1");
    await deploy(joined);
    await assertFabricsAreApart();
  });

  it("gets its software, job-submit script, topology and users' commands back in a refilled jail", async () => {
    await ada.run("touch /var/tmp/undeclared");
    await refillJail(rig);
    assert.equal(await ada.run("ls /var/tmp; cat /opt/version"), "1");
    assert.equal(await commentOfAJob(), "first");
    await assertFabricsAreApart();
    await ada.run("command -v slurm-jupyter");
  });

  describe("an update under a running job", () => {
    let job, pods;
    const containerIds = async () => {
      const path = "{.items[*].status.containerStatuses[*].containerID}";
      return (await rig.kubectl("get", "pods", "cpu-0", "cpu-1", "login-0", `--output=jsonpath=${path}`)).stdout;
    };

    before(async () => {
      job = await ada.submit("sleep 7200", "--mem=100");
      await ada.untilJob(job, "RUNNING");
      pods = await containerIds();
    });
    afterEach(async () => {
      assert.equal(await containerIds(), pods, "A worker or login has restarted.");
      assert.equal(await ada.field(job, "State:,RestartCnt:"), "RUNNING0");
      assert.equal(await ada.run("cat /var/lib/azure-slurm/fatal-errors 2>/dev/null || true"), "");
    });
    after(() => ada.attempt(`scancel ${job}`));

    it("changes the software and the job-submit script, and adds a QOS, a node set and nodes", async () => {
      await deploy(
        mergeDeep(args, {
          nodeSets: { hb: { maxNodes: 3 }, later: { vmSize: "Standard_HC44rs", maxNodes: 1 } },
          partitions: { later: { nodeSets: ["later"], qos: "brief" } },
          qos: { brief: { maxTime: "10" } },
          slurm: { jobSubmit: jobSubmit("second") },
          software: { setup: setup(2) },
        }),
      );
      assert.equal(await ada.run("cat /opt/version"), "2");
      assert.equal(await commentOfAJob(), "second");
      assert.match(await trial("--partition=later --time=11"), /QOSMaxWallDurationPerJobLimit/);
      assert.match(await trial("--partition=mpi --nodes=3"), /on nodes hb-\[0-2\] /);
    });

    it("changes the job-submit script alone", async () => {
      await deploy(mergeDeep(args, { slurm: { jobSubmit: jobSubmit("third") } }));
      assert.equal(await commentOfAJob(), "third");
    });

    it("removes the script, and that QOS with its partition and node set", async () => {
      const withoutLater = (map) => Object.fromEntries(Object.entries(map).filter(([name]) => name !== "later"));
      await deploy({
        ...args,
        nodeSets: withoutLater(args.nodeSets),
        partitions: withoutLater(args.partitions),
        qos: { short: args.qos.short },
        slurm: ON_THE_RIG.slurm,
      });
      assert.equal(await commentOfAJob(), "(null)");
      assert.equal(await ada.run("sacctmgr --noheader show qos brief"), "");
      await assertFabricsAreApart();
    });
  });
});
