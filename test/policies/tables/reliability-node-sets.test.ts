import { agentPool, aksCluster, HELM_FORMS, object, ON_POOL } from "./reliability-support";
import { describeRule } from "./rows";

const NODE_LINE = "spec.nodeConfig.static";
const WORKER_MOUNTS = "spec.slurmd.volumes.jailSubMounts";

describe("the tables of the NodeSet and jail rules", () => {
  describeRule("node-set-fits-pool", ({ reportsCase, acceptsCase }) => {
    // AKS reserves 340m of this size's 24 vCPUs, and with 30 pods 750Mi of its 220 GiB.
    const pool = agentPool({ vmSize: "Standard_NC24ads_A100_v4", maxPods: 30 });
    const stack = (resources, nodeSelector = {}) => [
      pool,
      object("NodeSet", { spec: { nodeSelector, slurmd: { resources } } }),
    ];
    for (const [key, allocatable, more] of [
      ["cpu", "23660m", "23661m"],
      ["memory", "224530Mi", "224531Mi"],
      ["nvidia.com/gpu", "1", "2"],
    ]) {
      acceptsCase(`${key} ${allocatable}`, stack({ [key]: allocatable }, ON_POOL));
      reportsCase(`${key} ${more}`, stack({ [key]: more }, ON_POOL), `spec.slurmd.resources.${key}`);
    }
    reportsCase(
      "a pool that is selected by the legacy label",
      stack({ cpu: 25 }, { agentpool: "pool" }),
      "spec.slurmd.resources.cpu",
    );
  });

  describeRule("node-set-minimum", ({ reportsCase, acceptsCase }) => {
    const stack = (nodes) => [
      object("SlurmCluster", { "spec.customSlurmConfig": `SuspendExcNodes=${nodes}` }),
      object("NodeSet"),
    ];
    for (const nodes of ["test", "test-0", "test-[0-3]", "test:2"])
      acceptsCase(`SuspendExcNodes=${nodes}`, stack(nodes));
    reportsCase("SuspendExcNodes=tester-0", stack("tester-0"), "spec.replicas");
  });

  describeRule("node-set-resources", ({ reportsCase, acceptsCase }) => {
    const complete = { "spec.slurmd.resources.cpu": 1, "spec.slurmd.resources.memory": "1Gi", [NODE_LINE]: "CPUs=1" };
    const nodeSet = (path, value) => object("NodeSet", { ...complete, [path]: value });
    for (const path of Object.keys(complete)) reportsCase(`a missing ${path}`, nodeSet(path, undefined), path);
    for (const key of ["CPUs", "Procs", "CoresPerSocket", "Sockets"])
      acceptsCase(`${key}=4`, nodeSet(NODE_LINE, `${key}=4`));
    for (const line of ["Feature=a CPUs=4", "CPUs=4 State=DOWN"])
      reportsCase(line, nodeSet(NODE_LINE, line), NODE_LINE);
  });

  describeRule("node-set-scale-in", ({ reportsCase, acceptsCase }) => {
    const nodeSet = object("NodeSet", {
      "spec.ephemeralNodes": true,
      "spec.workerAnnotations": { "cluster-autoscaler.kubernetes.io/safe-to-evict": "false" },
    });
    const stack = (suspendTime) => [object("SlurmCluster", { "spec.slurmConfig": { suspendTime } }), nodeSet];
    reportsCase("Soperator's default SuspendTime", stack(1e9), "spec.ephemeralNodes");
    acceptsCase("a shorter SuspendTime", stack(1e9 - 1));
  });

  describeRule("node-set-scripts", ({ reportsCase, acceptsCase }) => {
    for (const path of ["slurmConfig.prolog", "slurmConfig.epilog", "healthCheckConfig.healthCheckProgram"]) {
      const cluster = object("SlurmCluster", { [`spec.${path}`]: "/opt/slurm_scripts/a.sh" });
      reportsCase(`a missing ${path}`, [cluster, object("NodeSet")], "spec.slurmd.volumes.customVolumeMounts");
      const mountedIn = (mounts) => [
        cluster,
        object("NodeSet", { [`spec.slurmd.volumes.${mounts}.0.mountPath`]: "/opt/slurm_scripts" }),
      ];
      acceptsCase(`${path} in the container`, mountedIn("customVolumeMounts"));
      reportsCase(`${path} only in the jail`, mountedIn("jailSubMounts"), "spec.slurmd.volumes.customVolumeMounts");
    }
  });

  describeRule("node-set-shared-memory", ({ reportsCase, acceptsCase }) => {
    const nodeSet = (memory) => object("NodeSet", { "spec.slurmd.resources.memory": memory });
    reportsCase("the default size with 64Gi of memory", nodeSet("64Gi"), "spec.slurmd.volumes.sharedMemorySize");
    acceptsCase("the default size with 65Gi of memory", nodeSet("65Gi"));
  });

  describeRule("worker-hardware", ({ reportsCase, acceptsCase }) => {
    const nodeSet = (size) =>
      object("NodeSet", { "spec.nodeSelector": { "node.kubernetes.io/instance-type": `Standard_${size}` } });
    for (const [cause, sizes] of Object.entries({
      AMD: ["ND96isr_MI300X_v5", "NG32ads_V620_v1", "NV24ads_V710_v5", "NV32as_v4"],
      GRID: ["NV36ads_A10_v5"],
      FPGA: ["NP10s"],
      Arm: ["D16pds_v5", "ND128isr_NDR_GB200_v6"],
    }))
      for (const size of sizes) reportsCase(size, nodeSet(size), "spec.nodeSelector", `^[^.]*${cause}`);
    for (const size of ["D16ds_v5", "HB176rs_v4", "NC24ads_A100_v4", "ND96isr_H100_v5"])
      acceptsCase(size, nodeSet(size));
  });

  describeRule("worker-user-namespaces", ({ reportsCase, acceptsCase }) => {
    const stack = [
      aksCluster(),
      agentPool({ osSKU: "Ubuntu2404" }),
      object("NodeSet", { "spec.nodeSelector": ON_POOL }),
    ];
    const sysctl = "kernel.apparmor_restrict_unprivileged_userns=0";
    reportsCase("Ubuntu 24.04 without the sysctl", stack, "spec.customInitContainers");
    acceptsCase("the sysctl in a NodeConfigurator", [...stack, object("NodeConfigurator", { "spec.args": [sysctl] })]);
    for (const list of ["initContainers", "containers"])
      acceptsCase(`the sysctl in a DaemonSet's ${list}`, [
        ...stack,
        object("DaemonSet", { [`spec.template.spec.${list}.0.args`]: [sysctl] }),
      ]);
    for (const { form, helm } of HELM_FORMS)
      acceptsCase(`the sysctl in ${form}`, [...stack, helm({ values: { sysctl } })]);
  });

  describeRule("jail-file-mounts", ({ reportsCase, acceptsCase }) => {
    const nodeSet = object("NodeSet", {
      [`${WORKER_MOUNTS}.0`]: { subPath: "a", volumeSource: { configMap: { name: "test" } } },
    });
    for (const key of ["data", "binaryData"]) {
      acceptsCase(`one key in ${key}`, [nodeSet, object("ConfigMap", { [key]: { a: "" } })]);
      reportsCase(
        `two keys in ${key}`,
        [nodeSet, object("ConfigMap", { [key]: { a: "", b: "" } })],
        `${WORKER_MOUNTS}.0.volumeSource.configMap.items`,
      );
    }
  });

  describeRule("slurm-user-namespaces", ({ reportsCase }) => {
    reportsCase("a NodeSet", object("NodeSet"), "spec.enableHostUserNamespace");
    const path = "spec.slurmNodes.login.hostUsers";
    reportsCase("a SlurmCluster", object("SlurmCluster", { [path]: false }), path);
  });
});
