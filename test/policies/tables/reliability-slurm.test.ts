import { PARTITION_PARAMETERS, SLURM_CONF_PARAMETERS } from "./reliability-slurm-parameters";
import { object } from "./reliability-support";
import { describeRule } from "./rows";
import { resource } from "./support";

const NODES = "spec.slurmNodes";
const CUSTOM_CONFIG = "spec.customSlurmConfig";
const PARTITIONS = "spec.partitionConfiguration.partitions";
const PARTITION_CONFIG = `${PARTITIONS}.0.config`;

const cluster = (fields = {}) => object("SlurmCluster", fields);

describe("the tables of the SlurmCluster, login and slurm.conf rules", () => {
  describeRule("slurm-acceptance", ({ reportsCase, acceptsCase }) => {
    const slurm = cluster();
    const options = (name) => ({ name, dependsOn: [slurm] });
    const job = (name, command) => [
      slurm,
      object("Job", { "metadata.name": name, "spec.template.spec.containers.0.command": [command] }, options(name)),
    ];
    reportsCase("only an unrelated Job", job("setup", "sinfo"), "");
    for (const command of ["srun", "sbatch", "salloc"])
      acceptsCase(`a Job that runs ${command}`, job("setup", command));
    for (const name of ["acceptance", "smoke", "test", "verify", "e2e"])
      acceptsCase(`a Job named ${name}`, job(name, "/run.sh"));
    for (const type of ["command:local:Command", "command:remote:Command"])
      acceptsCase(`a ${type} that runs srun`, [slurm, resource(type, { create: "srun true" }, options("setup"))]);
  });

  describeRule("slurm-exporter", ({ reportsCase }) => {
    const exporter = `${NODES}.exporter`;
    reportsCase("each missing field", cluster({ [`${exporter}.enabled`]: true }), [
      `${exporter}.exporterContainer.image`,
      `${exporter}.serviceAccountName`,
    ]);
  });

  describeRule("slurm-names", ({ reportsCase, acceptsCase }) => {
    for (const name of ["controller", "login"])
      reportsCase(`a NodeSet named ${name}`, object("NodeSet", { "metadata.name": name }), "metadata.name");
    for (const [kind, limit] of Object.entries({ SlurmCluster: 40, NodeSet: 42 })) {
      const annotations = { "slurm.nebius.ai/parental-cluster-ref": "research" };
      const named = (length) => object(kind, { metadata: { name: "a".repeat(length), annotations } });
      acceptsCase(`a ${kind} name of ${limit} characters`, named(limit));
      reportsCase(`a ${kind} name of ${limit + 1} characters`, named(limit + 1), "metadata.name");
    }
  });

  describeRule("slurm-needed-fields", ({ reportsCase, acceptsCase }) => {
    const required = {
      [`${NODES}.controller.slurmctld.port`]: 6817,
      [`${NODES}.login.sshd.port`]: 22,
      [`${NODES}.login.size`]: 0,
      [`${NODES}.login.sshRootPublicKeys`]: [],
      [`${NODES}.accounting.slurmdbdConfig`]: { debugLevel: "info" },
      [`${NODES}.accounting.slurmConfig`]: { priorityWeightAge: 0 },
      [`${NODES}.rest.size`]: 1,
      "spec.sConfigController.node.size": 1,
      "spec.sConfigController.serviceAccountName": "sconfigcontroller",
    };
    const complete = { ...required, [`${NODES}.accounting.enabled`]: true, [`${NODES}.rest.enabled`]: true };
    acceptsCase("a cluster with every field", cluster(complete));
    for (const path of Object.keys(required))
      reportsCase(`a missing ${path}`, cluster({ ...complete, [path]: undefined }), path);
  });

  describeRule("slurm-probes", ({ reportsCase }) => {
    reportsCase("sshd and slurmdbd", cluster({ [`${NODES}.accounting.enabled`]: true }), [
      `${NODES}.login.sshd.readinessProbe`,
      `${NODES}.accounting.slurmdbd.readinessProbe`,
    ]);
  });

  describeRule("slurm-references", ({ reportsCase, acceptsCase }) => {
    const declared = { "spec.k8sNodeFilters.0.name": "jail", "spec.volumeSources.0": { name: "jail", emptyDir: {} } };
    for (const path of [`${NODES}.login.k8sNodeFilterName`, `${NODES}.login.volumes.jail.volumeSourceName`]) {
      acceptsCase(`a declared ${path}`, cluster({ ...declared, [path]: "jail" }));
      reportsCase(`an undeclared ${path}`, cluster({ ...declared, [path]: "other" }), path);
    }
  });

  describeRule("slurm-rights", ({ reportsCase, acceptsCase }) => {
    const stack = (fields, permissions) => [
      cluster({ [`${NODES}.controller.serviceAccountName`]: "unbound", ...fields }),
      object("NodeSet", { "spec.ephemeralNodes": true }),
      object("Role", {
        rules: permissions.map((text) => text.split(" ")).map(([verb, name]) => ({ verbs: [verb], resources: [name] })),
      }),
      object("RoleBinding", {
        roleRef: { kind: "Role", name: "test" },
        subjects: [{ kind: "ServiceAccount", name: "bound" }],
      }),
    ];
    const exporter = { [`${NODES}.exporter.enabled`]: true };
    for (const [path, permissions] of Object.entries({
      "spec.sConfigController.serviceAccountName": [
        "watch configmaps",
        "create leases",
        "watch jailedconfigs",
        "patch jailedconfigs/status",
        "get secrets",
      ],
      [`${NODES}.controller.serviceAccountName`]: ["get nodesets", "update nodesetpowerstates"],
      [`${NODES}.exporter.serviceAccountName`]: ["get secrets"],
    })) {
      const fields = { ...exporter, [path]: "bound" };
      acceptsCase(`every permission for ${path}`, stack(fields, permissions));
      for (const missing of permissions) {
        const others = permissions.filter((permission) => permission !== missing);
        reportsCase(`${path} without ${missing}`, stack(fields, others), path, missing);
      }
    }
    const exporterAccount = `${NODES}.exporter.serviceAccountName`;
    reportsCase(
      "the signing key by name",
      stack({ ...exporter, [exporterAccount]: "bound" }, []),
      exporterAccount,
      "secrets/test-rest-jwt-key",
    );
    for (const setting of ["--standalone", "--static-token", "SLURM_EXPORTER_TOKEN"]) {
      const fields = { [`${NODES}.exporter`]: { enabled: true, serviceAccountName: "bound", args: [setting] } };
      acceptsCase(`an exporter with ${setting} and no permissions`, stack(fields, []));
    }
  });

  describeRule("slurm-version-order", ({ reportsCase, acceptsCase }) => {
    const controller = `${NODES}.controller.slurmctld.image`;
    const worker = "spec.slurmd.image.tag";
    const tag = (version) => `1.0.0-slurm${version}.1`;
    for (const [path, stack] of Object.entries({
      [controller]: (version) =>
        cluster({ [`${NODES}.accounting.slurmdbd.image`]: tag("26.11"), [controller]: tag(version) }),
      [worker]: (version) => [cluster({ [controller]: tag("26.11") }), object("NodeSet", { [worker]: tag(version) })],
    })) {
      for (const version of ["26.11", "25.05"]) acceptsCase(`${version} in ${path}`, stack(version));
      for (const version of ["27.05", "24.11"]) reportsCase(`${version} in ${path}`, stack(version), path);
    }
  });

  describeRule("slurm-login-service", ({ reportsCase, acceptsCase }) => {
    const login = (sshdServiceType, sshdServiceNodePort?) =>
      cluster({ [`${NODES}.login`]: { sshdServiceType, sshdServiceNodePort } });
    acceptsCase("a LoadBalancer", login("LoadBalancer"));
    for (const port of [30_000, 32_767]) acceptsCase(`the node port ${port}`, login("NodePort", port));
    for (const port of [29_999, 32_768])
      reportsCase(`the node port ${port}`, login("NodePort", port), `${NODES}.login.sshdServiceNodePort`);
  });

  describeRule("sssd-everywhere", ({ reportsCase }) => {
    reportsCase(
      "the controller and a NodeSet",
      [cluster({ [`${NODES}.login.sssd`]: {} }), object("NodeSet")],
      [`${NODES}.controller.sssd`, "spec.sssd"],
    );
  });

  describeRule("partition-qos", ({ reportsCase, acceptsCase }) => {
    for (const key of ["QOS", "AllowQos", "DenyQos"]) {
      acceptsCase(`${key}=normal`, cluster({ [PARTITION_CONFIG]: `${key}=normal` }));
      for (const path of [PARTITION_CONFIG, "spec.partitionConfiguration.rawConfig.0", CUSTOM_CONFIG])
        reportsCase(`${key}=short in ${path}`, cluster({ [path]: `${key}=short` }), path);
    }
  });

  describeRule("slurm-conf-keys", ({ reportsCase, acceptsCase }) => {
    const settings = (names, separator) => names.map((name) => `${name}=1`).join(separator);
    const usable = SLURM_CONF_PARAMETERS.filter(
      (name) => !/^(AccountingStoreJobComment|SallocDefaultCommand)$/.test(name),
    );
    acceptsCase("every parameter of slurm.conf", cluster({ [CUSTOM_CONFIG]: settings(usable, "\n") }));
    acceptsCase("every parameter of a partition", cluster({ [PARTITION_CONFIG]: settings(PARTITION_PARAMETERS, " ") }));
    reportsCase("a partition's parameter as a global one", cluster({ [CUSTOM_CONFIG]: "MaxTime=1" }), CUSTOM_CONFIG);
    reportsCase("a global parameter in a partition", cluster({ [PARTITION_CONFIG]: "KillWait=1" }), PARTITION_CONFIG);
  });

  describeRule("slurm-finished-jobs", ({ reportsCase, acceptsCase }) => {
    const path = "spec.slurmConfig.minJobAge";
    reportsCase("Soperator's defaults", cluster(), path);
    reportsCase(
      "the same values written out",
      cluster({ "spec.slurmConfig": { minJobAge: 28_800, maxJobCount: 20_000 } }),
      path,
    );
    acceptsCase("a lower minJobAge", cluster({ [path]: 28_799 }));
    acceptsCase("a higher maxJobCount", cluster({ "spec.slurmConfig.maxJobCount": 20_001 }));
    for (const key of ["MinJobAge", "MaxJobCount"])
      acceptsCase(`a custom ${key}`, cluster({ [CUSTOM_CONFIG]: `${key}=1` }));
  });

  describeRule("slurm-job-defaults", ({ reportsCase, acceptsCase }) => {
    const partition = (config) => cluster({ [PARTITION_CONFIG]: config });
    for (const value of ["YES", "TRUE", "1"])
      acceptsCase(`Default=${value}`, partition(`Default=${value} DefMemPerCPU=1`));
    reportsCase("Default=NO", partition("Default=NO DefMemPerCPU=1"), PARTITIONS);
    for (const key of ["DefMemPerCPU", "DefMemPerNode", "DefMemPerGPU"])
      acceptsCase(key, partition(`Default=YES ${key}=1`));
    reportsCase("MaxMemPerCPU alone", partition("Default=YES MaxMemPerCPU=1"), PARTITION_CONFIG);
  });

  describeRule("slurm-node-limit", ({ reportsCase, acceptsCase }) => {
    const stack = (replicas) => [cluster(), object("NodeSet", { spec: { replicas } })];
    acceptsCase("1024 nodes", stack(1024));
    reportsCase("1025 nodes", stack(1025), CUSTOM_CONFIG);
  });
});
