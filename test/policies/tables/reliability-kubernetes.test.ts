import { CLICKHOUSE_KINDS, object, words } from "./reliability-support";
import { describeRule } from "./rows";
import { resource } from "./support";

const WAIT_FOR = "metadata.annotations.pulumi.com/waitFor";
const waitingFor = (status) => ({ "metadata.annotations": { "pulumi.com/waitFor": status } });

describe("the tables of the Kubernetes rules", () => {
  describeRule("auto-named", ({ reportsCase, acceptsCase }) => {
    const unnamed = (kind) => object(kind, { "metadata.name": null });
    for (const kind of ["SlurmCluster", "NodeSet", ...CLICKHOUSE_KINDS, "Dataset", "AlluxioRuntime"])
      reportsCase(`a ${kind}`, unnamed(kind), "metadata.name");
    acceptsCase("a ConfigMap", unnamed("ConfigMap"));
  });

  describeRule("empty-settings", ({ reportsCase, acceptsCase }) => {
    for (const [kind, paths] of Object.entries({
      SlurmCluster: `partitionConfiguration topology slurmNodes.accounting.externalDB slurmNodes.accounting.slurmConfig
        slurmNodes.accounting.slurmdbdConfig slurmNodes.accounting.mariadbOperator.metrics`,
      NodeSet: "gpu gpu.nvidia munge.security slurmd.security nodeConfig",
      MariaDB: "maintenance service primaryService secondaryService updateStrategy",
      PhysicalBackup: "schedule",
      AlluxioRuntime: "management.cleanCachePolicy",
      NicClusterPolicy:
        "ofedDriver.upgradePolicy ofedDriver.upgradePolicy.drain ofedDriver.upgradePolicy.waitForCompletion",
    })) {
      for (const path of words(paths))
        reportsCase(`an empty ${path} in a ${kind}`, object(kind, { [`spec.${path}`]: {} }), `spec.${path}`);
    }
    acceptsCase("an empty object without defaults", object("SlurmCluster", { "spec.secrets": {} }));
  });

  describeRule("kubernetes-provider", ({ reportsCase, acceptsCase }) => {
    const provider = (mode) => resource("pulumi:providers:kubernetes", { kubeconfig: `args: [--login, ${mode}]` });
    for (const mode of ["devicecode", "interactive"])
      reportsCase(`the login mode ${mode}`, provider(mode), "kubeconfig");
    for (const mode of ["azurecli", "workloadidentity"]) acceptsCase(`the login mode ${mode}`, provider(mode));
  });

  describeRule("misplaced-field", ({ reportsCase, acceptsCase }) => {
    const misplaced = (kind, path) =>
      reportsCase(`${path} in a ${kind}`, object(kind, { [`spec.${path}`]: "x" }), `spec.${path}`);
    for (const kind of CLICKHOUSE_KINDS) {
      misplaced(kind, "templates.serviceTemplates.0.spec.securityContext");
      for (const key of ["reclaimPolicy", "provisioner"])
        misplaced(kind, `templates.volumeClaimTemplates.0.spec.${key}`);
    }
    misplaced("ClickHouseKeeperInstallation", "configuration.clusters.0.secret");
    acceptsCase(
      "an inter-server secret in ClickHouse",
      object("ClickHouseInstallation", { "spec.configuration.clusters.0.secret": {} }),
    );

    // Every container whose `resources` is a plain resource list in Soperator's CRDs.
    const slurmNodes = words(`
      accounting.mariadbOperator accounting.munge accounting.slurmdbd controller.munge controller.slurmctld
      controller.sssd exporter.exporter exporter.exporterContainer exporter.munge login.munge login.sshd login.sssd
      rest.rest`);
    for (const key of ["requests", "limits"]) {
      for (const container of slurmNodes) misplaced("SlurmCluster", `slurmNodes.${container}.resources.${key}`);
      misplaced("SlurmCluster", `sConfigController.container.resources.${key}`);
      for (const container of ["munge", "slurmd", "sssd"]) misplaced("NodeSet", `${container}.resources.${key}`);
    }
    for (const container of ["login.customInitContainers.0", "accounting.mariadbOperator.replication.initContainer"])
      acceptsCase(
        `requests in ${container}`,
        object("SlurmCluster", { [`spec.slurmNodes.${container}.resources.requests`]: {} }),
      );

    for (const volume of ["spool", "jail"])
      for (const key of ["volumeClaimTemplateSpec", "volumeSourceName"])
        misplaced("NodeSet", `slurmd.volumes.${volume}.${key}`);
    misplaced("Dataset", "mounts.0.options.encryptOptions");
    for (const path of ["tolerations", "master.tolerations", "worker.tolerations"]) misplaced("AlluxioRuntime", path);
  });

  describeRule("namespace-allows-privilege", ({ reportsCase, acceptsCase }) => {
    const namespace = (level) =>
      object("Namespace", { metadata: { name: "default", labels: { "pod-security.kubernetes.io/enforce": level } } });
    for (const kind of ["SlurmCluster", "Dataset"]) {
      acceptsCase(`a ${kind} at the level privileged`, [namespace("privileged"), object(kind)]);
      for (const level of ["baseline", "restricted"])
        reportsCase(`a ${kind} at the level ${level}`, [namespace(level), object(kind)], "metadata.namespace");
    }
  });

  describeRule("start-up-deadlock", ({ reportsCase }) => {
    for (const [kind, partnerKind] of [
      ["NodeSet", "SlurmCluster"],
      ["SlurmCluster", "NodeSet"],
      ["AlluxioRuntime", "Dataset"],
    ]) {
      const partner = object(partnerKind, waitingFor("condition=Ready"));
      reportsCase(
        `a ${kind} that depends on its ${partnerKind}`,
        [partner, object(kind, {}, { dependsOn: [partner] })],
        "",
      );
    }
  });

  describeRule("wait-missing", ({ reportsCase }) => {
    for (const kind of ["SlurmCluster", "NodeSet", "MariaDB", "Database", "User", "Grant", ...CLICKHOUSE_KINDS])
      reportsCase(`a ${kind}`, object(kind), WAIT_FOR);
  });

  describeRule("wait-never-ends", ({ reportsCase, acceptsCase }) => {
    const externalDb = { "spec.slurmNodes.accounting.externalDB.enabled": true };
    const scheduled = { "spec.schedule.cron": "0 1 * * *" };
    for (const { kind, status, fields = {} } of [
      { kind: "SlurmCluster", status: "condition=Ready" },
      { kind: "SlurmCluster", status: "condition=AccountingAvailable", fields: externalDb },
      { kind: "SlurmCluster", status: "jsonpath={.status.phase}=Available", fields: externalDb },
      { kind: "NodeSet", status: "condition=PodsReady", fields: { "spec.ephemeralNodes": true } },
      { kind: "ClickHouseInstallation", status: "condition=Ready" },
      { kind: "ClickHouseKeeperInstallation", status: "condition=Ready" },
      { kind: "Backup", status: "condition=Complete", fields: scheduled },
      { kind: "PhysicalBackup", status: "condition=Complete", fields: scheduled },
    ])
      reportsCase(`${status} on a ${kind}`, object(kind, { ...fields, ...waitingFor(status) }), WAIT_FOR);
    for (const kind of ["Backup", "PhysicalBackup"])
      acceptsCase(`waiting for an unscheduled ${kind}`, object(kind, waitingFor("condition=Complete")));
  });
});
