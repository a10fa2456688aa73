import assert from "node:assert/strict";
import { fileAt, roleMounts } from "../../support/pods";
import { recordPlatform } from "../../support/record";
import { LARGE, PUBLIC_KEY, SMALL } from "../../support/stacks";

describe("the SlurmCluster", () => {
  let stack, spec;
  before(async () => {
    stack = await recordPlatform(LARGE);
    ({ spec } = stack.inputs("SlurmCluster"));
  });

  it("sets what the schema leaves optional and Soperator needs", () => {
    const { controller, login, accounting, rest } = spec.slurmNodes;
    assert.deepEqual(
      [controller.slurmctld.port, login.sshd.port, login.size, rest.size, spec.sConfigController.node.size],
      [6817, 22, 2, 1, 1],
    );
    assert.deepEqual([accounting.enabled, rest.enabled, spec.populateJail.overwrite], [true, true, false]);
    assert.equal(spec.partitionConfiguration.configType, "structured");
  });

  it("leaves neither of accounting's settings empty, which an update would turn into null", () => {
    const { slurmdbdConfig, slurmConfig } = stack.inputs("SlurmCluster").spec.slurmNodes.accounting;
    assert.deepEqual(
      [slurmdbdConfig, Object.keys(slurmConfig)],
      [{ purgeJobAfter: "12month" }, ["accountingStorageTRES"]],
    );
  });

  it("is awaited only until it is reconciled, since the later Jobs report why a daemon does not start", () => {
    assert.equal(stack.inputs("SlurmCluster").metadata.annotations["pulumi.com/waitFor"], "condition=CommonAvailable");
  });

  it("names only filters, volumes, claims, accounts and secrets that exist", () => {
    const named = (key) =>
      [...JSON.stringify([spec, stack.all("NodeSet")]).matchAll(new RegExp(`"${key}":"([^"]+)"`, "g"))].map(
        ([, name]) => name,
      );
    const objects = (kind) => stack.all(kind).map(({ inputs }) => inputs.metadata.name);
    const targets = {
      k8sNodeFilterName: spec.k8sNodeFilters.map(({ name }) => name),
      volumeSourceName: spec.volumeSources.map(({ name }) => name),
      claimName: objects("PersistentVolumeClaim"),
      serviceAccountName: objects("ServiceAccount"),
      priorityClass: objects("PriorityClass"),
      configMapRefSupervisord: objects("ConfigMap"),
    };
    for (const [key, existing] of Object.entries(targets)) {
      assert.ok(named(key).length > 0 && named(key).every((name) => existing.includes(name)), key);
    }
    assert.ok(targets.volumeSourceName.includes("jail"));
  });

  it("connects to the accounting database as its user", () => {
    const user = stack.inputs("User", "slurm").spec;
    assert.deepEqual(spec.slurmNodes.accounting.externalDB, {
      enabled: true,
      host: `${stack.inputs("MariaDB").metadata.name}.research.svc.cluster.local`,
      port: 3306,
      user: user.name,
      passwordSecretKeyRef: user.passwordSecretKeyRef,
      tls: { serverCASecretRef: "accounting-db-ca-bundle" },
    });
  });

  it("keeps its state in a private directory of sched, which no job sees", () => {
    const { volumeSourceName } = spec.slurmNodes.controller.volumes.spool;
    assert.equal(
      spec.volumeSources.find(({ name }) => name === volumeSourceName).persistentVolumeClaim.claimName,
      "private-sched",
    );
    assert.doesNotMatch(
      JSON.stringify([spec.slurmNodes.login, stack.all("NodeSet").map(({ inputs }) => inputs)]),
      /-sched/,
    );
  });

  it("mounts the same shares on login and on every worker, a nested one last", () => {
    const expected = [
      ["/home", false],
      ["/shared", false],
      ["/shared/old lab", true],
    ];
    const volumes = [
      spec.slurmNodes.login.volumes,
      ...stack.all("NodeSet").map(({ inputs }) => inputs.spec.slurmd.volumes),
    ];
    for (const { jailSubMounts } of volumes)
      assert.deepEqual(
        jailSubMounts
          .filter(({ name }) => name.startsWith("share-"))
          .map(({ mountPath, readOnly }) => [mountPath, readOnly]),
        expected,
      );
  });

  it("replaces the controller's entrypoint, which would lose the latest jobs at a restart", () => {
    const script = fileAt(stack, roleMounts(stack, "controller"), "/opt/bin/slurm/slurmctld_entrypoint.sh");
    assert.equal(script, stack.inputs("ConfigMap", "slurm-files").data["start-controller.sh"]);
    assert.match(script, /^trap .* TERM$/m);
  });

  it("has an internal login at the address that the outputs give, with the root keys", async () => {
    const { sshdServiceAnnotations: annotations, sshRootPublicKeys } = spec.slurmNodes.login;
    assert.equal(annotations["service.beta.kubernetes.io/azure-load-balancer-internal"], "true");
    assert.equal(
      stack.outputs.sshCommand,
      `ssh root@${annotations["service.beta.kubernetes.io/azure-load-balancer-ipv4"]}`,
    );
    assert.deepEqual(sshRootPublicKeys, [PUBLIC_KEY]);
    // Soperator refuses a missing list.
    assert.deepEqual((await recordPlatform(SMALL)).inputs("SlurmCluster").spec.slurmNodes.login.sshRootPublicKeys, []);
  });

  it("powers down idle workers only where a set scales, and never a set's minimum", async () => {
    const always = { epilog: "/opt/slurm_scripts/run-hook.sh", minJobAge: 1800 };
    assert.deepEqual(spec.slurmConfig, { ...always, suspendTime: 600 });
    assert.deepEqual(spec.customSlurmConfig.match(/^[^#].*/gm), [
      "ResumeFailProgram=/opt/soperator/bin/power_suspend.sh",
      "SuspendExcNodes=gpu-[0-0],h100-[0-1],high-mem-[0-1]",
    ]);
    assert.deepEqual((await recordPlatform(SMALL)).inputs("SlurmCluster").spec.slurmConfig, always);
  });
});
