import assert from "node:assert/strict";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { IMAGES } from "../../../components/catalog/versions";
import { ROOT, writeTemporary } from "../../support/files";
import { stackText } from "../../support/stacks";
import { installDefinitions } from "../rig/kubernetes";
import { roleLabels, SERVICES_NODE } from "../rig/pods/soperator/pods";
import { giveLoadBalancersAnAddress, statusOn } from "../rig/pods/status";
import { BASE, stackWith } from "./lab";

const NAMESPACE = `--namespace=${BASE.name}`;
const DEFINITIONS = ["slurm.nebius.ai_slurmclusters", "slurm.nebius.ai_nodesets", "k8s.mariadb.com_mariadbs"];
const OURS = { "status-test": "true" };

export function describeStatus(lab) {
  describe("azure-slurm status", () => {
    const status = (...args) => statusOn(lab.cluster).json(...args);
    const create = ({ metadata, ...object }) =>
      lab.cluster.client.apply({
        ...object,
        metadata: { ...metadata, namespace: BASE.name, labels: { ...metadata.labels, ...OURS } },
      });
    const remove = (...what) => lab.kubectl("delete", ...what, "--now", "--ignore-not-found");
    const labelsOf = (component) => roleLabels(lab.stack.inputs("SlurmCluster"), component);
    const createPod = (name, labels, container = {}, spec = {}) => {
      const containers = [{ name: "main", image: IMAGES.shell, command: ["sleep", "infinity"], ...container }];
      const placed = { nodeSelector: { "kubernetes.azure.com/agentpool": SERVICES_NODE }, containers, ...spec };
      return create({ apiVersion: "v1", kind: "Pod", metadata: { name, labels }, spec: placed });
    };
    /** Its hour is twelve hours away, so that it starts no Job of its own. */
    const createCronJob = ({ spec, ...cronJob }) =>
      create({ ...cronJob, spec: { ...spec, schedule: `0 ${(new Date().getUTCHours() + 12) % 24} * * *` } });
    const untilPod = (name, pattern) =>
      lab.until(`${name} to show ${pattern}`, async () =>
        pattern.test(JSON.stringify((await lab.get("v1", "Pod", name)).status)),
      );
    const findingOf = ({ findings }, pattern) => {
      const found = findings.find(({ message }) => pattern.test(message));
      assert.ok(found, `No finding matches ${pattern}: ${JSON.stringify(findings, null, 2)}`);
      return found;
    };

    /** A kubeconfig whose exec plugin signs in as a ServiceAccount that has only these rules. */
    async function kubeconfigWith(name, rules) {
      const apiVersion = "rbac.authorization.k8s.io/v1";
      const metadata = { name };
      await create({ apiVersion: "v1", kind: "ServiceAccount", metadata });
      await create({ apiVersion, kind: "Role", metadata, rules });
      const subjects = [{ kind: "ServiceAccount", name, namespace: BASE.name }];
      const roleRef = { apiGroup: "rbac.authorization.k8s.io", kind: "Role", name };
      await create({ apiVersion, kind: "RoleBinding", metadata, subjects, roleRef });
      const token = (await lab.kubectl("create", "token", name)).stdout.trim();
      const command = writeTemporary("kubelogin", `#!/bin/sh\necho '${JSON.stringify({ status: { token } })}'\n`);
      chmodSync(command, 0o755);
      const config = parse(readFileSync(lab.cluster.kubeconfig, "utf8"));
      config.users[0].user = { exec: { apiVersion: "client.authentication.k8s.io/v1beta1", command } };
      return `--kubeconfig=${writeTemporary("kubeconfig", stringify(config))}`;
    }
    const documentedRules = () =>
      parse(/<<EOF\n(.*?)^EOF/ms.exec(readFileSync(join(ROOT, "docs/administrators/running.md"), "utf8"))[1]).rules;

    // The rest of what a deployment and Soperator would have created.
    before(async () => {
      for (const prefix of DEFINITIONS) await installDefinitions(lab.cluster.client, prefix);
      for (const kind of ["SlurmCluster", "NodeSet", "MariaDB"]) await lab.applyAll(lab.stack, kind);
      for (const { inputs } of lab.stack.all("CronJob")) await createCronJob(inputs);
      const spec = { type: "LoadBalancer", selector: labelsOf("login"), ports: [{ port: 22 }] };
      await create({ apiVersion: "v1", kind: "Service", metadata: { name: "lab-login-svc" }, spec });
      await giveLoadBalancersAnAddress(lab.cluster, "192.0.2.10");
      const placeholder = { ...labelsOf("controller"), "slurm.nebius.ai/controller-type": "placeholder" };
      await createPod("controller-placeholder", placeholder);
      for (const component of ["rest", "sconfigcontroller"]) await createPod(component, labelsOf(component));
      for (const pod of ["controller-placeholder", "rest", "sconfigcontroller", "login-0"]) await lab.untilReady(pod);
    });
    after(async () => {
      await lab.cancelJobs();
      await remove("pod,service,cronjob,serviceaccount,role,rolebinding", "--selector=status-test");
    });

    it("shows a healthy cluster on one screen, with only the permissions that the docs list", async () => {
      const stackFile = writeTemporary("stack.yaml", stackText(BASE));
      const reader = await kubeconfigWith("reader", documentedRules());
      await lab.untilJob(await lab.occupy("normal"), /RUNNING/);
      await lab.submit("true", "--hold");
      const { status: exitStatus, output } = await statusOn(lab.cluster).text(`--config-file=${stackFile}`, reader);
      await lab.cancelJobs();

      assert.equal(exitStatus, 0, output);
      assert.match(output, /^Context rig, server https:\/\/10\.250\.0\.1:6443$/m);
      assert.match(output, /^ok +Controller +slurmctld answers$/m);
      assert.match(output, /^ok +Login +sshd answers on 1 of 1 node, at 192\.0\.2\.10$/m);
      assert.match(output, /^ok +Database +MariaDB 1 of 1 ready$/m);
      assert.match(output, /^ok +Nodes +10 nodes: 8 powered down, 1 allocated, 1 idle$/m);
      assert.match(output, /^ok +Queue +1 (pending, 1 running|running, 1 pending); waiting for: 1 JobHeldUser$/m);
      assert.match(output, /^ok +Shares +((jail|sched|home|shared) \d+% of [\d.]+ [GT]iB(, |$)){4}/m);
      assert.match(output, /^ok +Upkeep +keep-nodes \d+ (s|min) ago/m);
      assert.doesNotMatch(output, /Backup|Snapshots|Job sync|Analytics/);
      assert.ok(output.split("\n").length <= 24, output);
    });

    it("says what it may not read, and does not call that healthy", async () => {
      const rules = documentedRules().filter(({ resources }) => !resources.includes("pods/exec"));
      const { status: exitStatus, health, checks } = await status(NAMESPACE, await kubeconfigWith("viewer", rules));
      assert.deepEqual([exitStatus, health], [1, "unknown"]);
      for (const id of ["controller", "login", "accounting", "nodes", "queue", "shares"]) {
        assert.equal(checks[id].health, "unknown", id);
        assert.equal(checks[id].findings[0].cause, "You are not allowed to create pods/exec in the namespace.");
      }
      assert.equal(checks.database.health, "ok");
    });

    it("gives the cause of each kind of broken pod, and of a failed snapshot", async () => {
      const rest = labelsOf("rest");
      const { image } = lab.stack.inputs("SlurmCluster").spec.slurmNodes.accounting.slurmdbd;
      const claim = {
        accessModes: ["ReadWriteOnce"],
        storageClassName: "",
        resources: { requests: { storage: "9Pi" } },
      };
      await create({ apiVersion: "v1", kind: "PersistentVolumeClaim", metadata: { name: "no-disk" }, spec: claim });
      const broken = {
        crashing: [
          labelsOf("accounting"),
          { name: "accounting", image, command: ["bash", "-c", "slurmdbd -D 2>&1 | cat"] },
        ],
        greedy: [rest, { command: ["tail", "/dev/zero"], resources: { limits: { memory: "32Mi" } } }],
        imageless: [rest, { image: "rig.invalid/absent:1" }],
        huge: [rest, { resources: { requests: { cpu: "999" } } }],
        diskless: [rest, {}, { volumes: [{ name: "disk", persistentVolumeClaim: { claimName: "no-disk" } }] }],
      };
      for (const [name, parts] of Object.entries(broken)) await createPod(name, ...parts);
      // Beside a pod that works, a new one may wait for a node.
      await remove("pod", "rest");
      // The image has no Azure CLI, so the real script fails.
      const withSnapshots = await stackWith({ storage: { snapshots: {} } });
      const snapshots = structuredClone(lab.named(withSnapshots, "CronJob", "share-snapshots"));
      const { spec: job } = snapshots.spec.jobTemplate;
      job.backoffLimit = 0;
      job.template.spec.containers[0].image = image;
      delete job.template.spec.serviceAccountName;
      await create(lab.named(withSnapshots, "ConfigMap", "share-snapshots"));
      await createCronJob(snapshots);
      await lab.kubectl("create", "job", "snapshot-now", "--from=cronjob/share-snapshots");
      try {
        await lab.outcomeOf("snapshot-now");
        await untilPod("imageless", /ErrImagePull|ImagePullBackOff/);
        for (const pod of ["huge", "diskless"]) await untilPod(pod, /Unschedulable/);
        await untilPod("greedy", /OOMKilled/);
        await untilPod("crashing", /"state":\{"(waiting|terminated)".*"restartCount":[2-9]/);
        const report = await status(NAMESPACE);

        assert.deepEqual([report.status, report.health], [1, "problem"]);
        assert.match(
          findingOf(report, /^crashing: crash loop in accounting/).lastError,
          /fatal: StorageType must be specified/,
        );
        assert.match(findingOf(report, /^greedy: out of memory/).cause, /limit of 32Mi/);
        assert.match(findingOf(report, /^imageless: cannot pull rig\.invalid\/absent:1/).cause, /pull/i);
        assert.match(findingOf(report, /^huge: unschedulable/).cause, /Insufficient cpu/);
        assert.match(findingOf(report, /^diskless: waiting for the claim no-disk/).nextStep, /describe pvc no-disk$/);
        assert.match(findingOf(report, /^The last run of share-snapshots failed/).lastError, /az: command not found/);
        assert.equal(report.checks.controller.health, "ok");
      } finally {
        await remove("pod", ...Object.keys(broken));
        await remove("cronjob/share-snapshots", "configmap/share-snapshots", "pvc/no-disk");
        await createPod("rest", rest);
      }
    });

    it("shows a drain's reason as text, and a slurmd that crashes in a pod that stays ready", async () => {
      const reason = "fan|idle\nburst-0|down|\u001b[2J";
      await lab.admin('scontrol update NodeName=burst-1 State=DRAIN Reason="$1"', reason);
      // supervisord starts it again and again, with a configuration that it cannot read.
      const entrypoint = "/opt/bin/slurm/slurmd_entrypoint.sh";
      const breakSlurmd = `mv ${entrypoint}{,.real}
        printf '#!/bin/sh\\nexec slurmd -D -f /etc/hostname\\n' >${entrypoint} && chmod +x ${entrypoint}
        kill "$(</run/slurmd.pid)"`;
      await lab.exec("fixed-0", breakSlurmd);
      try {
        await lab.until(
          "slurmd to crash",
          async () => (await lab.kubectl("logs", "fixed-0")).output.split("exited: slurmd").length > 4,
        );
        const { status: exitStatus, output } = await statusOn(lab.cluster).text(NAMESPACE);

        assert.equal(exitStatus, 1, output);
        assert.match(
          output,
          /^- fixed-0: crash loop of slurmd\.\n.*\n +Log: +slurmd: error: (ClusterName needs|Parse error)/m,
        );
        assert.ok(output.includes('\n- burst-1: drained, "fan|idle\\u000aburst-0|down|\\u001b[2J".\n'), output);
        assert.match(output, /^PROBLEM +Nodes +10 nodes: 7 powered down, .*1 drained/m);
      } finally {
        await lab.exec("fixed-0", `mv ${entrypoint}{.real,}`);
        await lab.admin("scontrol update NodeName=burst-1 State=UNDRAIN");
        await lab.untilPasses("fixed-0", "scontrol show slurmd");
      }
    });

    it("ends, and tells them apart, when slurmctld and one share hang and another share is full", async () => {
      // The kernel has no NFS client. Like a process on a hung mount, this stat yields only to SIGKILL.
      const breakShares = `mv /usr/bin/stat{,.real}
        printf '#!/bin/bash\\ntrap "" TERM\\n[[ $* != */home ]] || sleep 1000\\nexec stat.real "$@"\\n' >/usr/bin/stat
        chmod +x /usr/bin/stat
        mount --types tmpfs --options size=1m tmpfs /mnt/jail.upper/shared
        head --bytes=1M /dev/zero >/mnt/jail.upper/shared/full`;
      await lab.exec("login-0", breakShares);
      await lab.admin('kill -STOP "$(</var/run/slurmctld.pid)"');
      try {
        const report = await status(NAMESPACE, "--timeout=10");
        findingOf(report, /^controller-0 is up, but slurmctld does not answer/);
        findingOf(report, /^The share home does not answer on login-0/);
        findingOf(report, /^The share shared is 100% full/);
        const { nodes, queue, accounting, login } = report.checks;
        assert.deepEqual(
          [queue, accounting, login].map(({ health }) => health),
          ["unknown", "ok", "ok"],
        );
        assert.equal(nodes.summary, "not read");
      } finally {
        await lab.admin('kill -CONT "$(</var/run/slurmctld.pid)"');
        await lab.exec("login-0", "mv /usr/bin/stat{.real,}; umount /mnt/jail.upper/shared");
      }
    });

    it("counts the hours within a period, of a job that was requeued and still runs", async () => {
      const job = await lab.submitAs("ada", "--partition=gpu", "--gpus=2", "--requeue");
      const runs = async () => {
        const script = 'SLURM_TIME_FORMAT=%s sacct -DXnP --jobs="$1" --format=Start,End,AllocCPUS';
        return (await lab.admin(script, job)).split("\n").map((line) => line.split("|").map(Number));
      };
      const untilRunHasLasted = (index) =>
        lab.until(`run ${index} to last`, async () => Date.now() / 1000 > (await runs())[index]?.[0] + 4);
      await untilRunHasLasted(0);
      await lab.admin('scontrol requeue "$1"', job);
      await lab.untilJob(job, /PENDING/);
      await lab.untilPasses("controller-0", `scontrol update JobId=${job} StartTime=now`);
      await untilRunHasLasted(1);

      const [[firstStart, firstEnd, cpus], [secondStart]] = await runs();
      const at = (seconds) => new Date(seconds * 1000).toISOString().replace(".000", "");
      const { usage } = await status(NAMESPACE, `--since=${at(firstStart + 1)}`, `--until=${at(secondStart + 2)}`);
      const seconds = firstEnd - (firstStart + 1) + 2;
      assert.deepEqual(usage.accounts, [
        { account: "staff", jobs: 2, gpuHours: (2 * seconds) / 3600, cpuHours: (cpus * seconds) / 3600 },
      ]);
    });
  });
}
