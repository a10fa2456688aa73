import assert from "node:assert/strict";
import { environmentOf, mountedFiles } from "../../support/pods";
import { recordPlatform } from "../../support/record";
import { LARGE, SMALL } from "../../support/stacks";

const secretsOf = (stack) => stack.all("v1:Secret").map(({ inputs }) => inputs.metadata.name);

describe("the analytics database", () => {
  it("takes every password and the inter-server secret from a Secret of its own", async () => {
    const stack = await recordPlatform(SMALL);
    const { users, clusters } = stack.inputs("ClickHouseInstallation").spec.configuration;
    const names = [users["default/password"], users["admin/password"], clusters[0].secret].map(
      ({ valueFrom }) => valueFrom.secretKeyRef.name,
    );
    assert.deepEqual(names, ["analytics-default", "analytics-admin", "analytics-inter-server"]);
    assert.ok(names.every((name) => secretsOf(stack).includes(name)));
    assert.deepEqual(users["admin/networks/ip"], ["100.64.0.0/12"]);
  });

  it("uses its templates, and retains its volume", async () => {
    const { defaults, templates } = (await recordPlatform(SMALL)).inputs("ClickHouseInstallation").spec;
    assert.deepEqual(defaults.templates, {
      podTemplate: templates.podTemplates[0].name,
      dataVolumeClaimTemplate: templates.volumeClaimTemplates[0].name,
    });
    assert.equal(defaults.storageManagement.reclaimPolicy, "Retain");
  });

  it("expires the server's own logs, unless the restart for that would lose its data", async () => {
    const filesOf = async (args) =>
      (await recordPlatform(args)).inputs("ClickHouseInstallation").spec.configuration.files;
    const xml = Object.values((await filesOf(SMALL)) ?? {}).join();
    for (const table of ["metric_log", "asynchronous_metric_log", "text_log"])
      assert.match(xml, new RegExp(`<table>${table}</table><ttl>`));
    assert.equal(await filesOf({ ...SMALL, analytics: { storage: { kind: "NodeLocal" } } }), undefined);
  });

  it("verifies a backup after its setup, so that a restore comes first, and not again for a new node set", async () => {
    const args = { ...SMALL, analytics: { backup: { timeoutMinutes: 120 } } };
    const stack = await recordPlatform(args);
    const proof = stack.one("Job", "analytics-backup-first");
    assert.ok(stack.awaitedBy(proof).has(stack.one("Job", "analytics-setup")));
    assert.equal(stack.inputs("CronJob", "analytics-backup").spec.jobTemplate.spec.activeDeadlineSeconds, 7200);
    const grown = await recordPlatform({ ...args, nodeSets: { ...SMALL.nodeSets, more: SMALL.nodeSets.cpu } });
    assert.deepEqual(grown.inputs("Job", "analytics-backup-first"), proof.inputs);
  });

  it("has an operator that watches its namespace, with generated credentials", async () => {
    const stack = await recordPlatform(SMALL);
    const { namespace, values } = stack.inputs("Release", "clickhouse-operator");
    assert.deepEqual(values.configs.files["config.yaml"].watch.namespaces, ["lab"]);
    assert.deepEqual(values.secret, { create: false });
    assert.deepEqual(stack.inputs("v1:Secret", "clickhouse-operator").metadata, {
      name: values.fullnameOverride,
      namespace,
    });
  });

  it("leaves no trace when it is turned off", async () => {
    const { resources, outputs } = await recordPlatform({ ...SMALL, analytics: { enabled: false } });
    assert.doesNotMatch(JSON.stringify([resources, outputs]), /clickhouse|analytics/i);
  });

  it("has Keeper only for replicas, and runs the job history on every host", async () => {
    const layout = async (analytics) => {
      const stack = await recordPlatform({ ...LARGE, analytics });
      const [container] = stack.inputs("CronJob", "sync").spec.jobTemplate.spec.template.spec.containers;
      const { zookeeper } = stack.inputs("ClickHouseInstallation").spec.configuration;
      const hosts = environmentOf(stack, container).SERVERS.replaceAll("chi-analytics-main-", "");
      return [hosts, stack.all("ClickHouseKeeperInstallation").length, zookeeper?.nodes[0].host];
    };
    assert.deepEqual(await layout({ shards: 2 }), ["0-0 1-0", 0, undefined]);
    assert.deepEqual(await layout({ shards: 2, replicas: 2 }), [
      "0-0 0-1 1-0 1-1",
      1,
      "keeper-analytics.research.svc.cluster.local",
    ]);
  });

  it("takes the inter-server secret from the operator, or from an existing Secret", async () => {
    const from = { name: "ours", key: "secret" };
    for (const [interServerSecret, expected] of [
      [{ auto: true }, { auto: "true" }],
      [{ from }, { valueFrom: { secretKeyRef: from } }],
    ]) {
      const stack = await recordPlatform({ ...SMALL, analytics: { interServerSecret } });
      assert.deepEqual(stack.inputs("ClickHouseInstallation").spec.configuration.clusters[0].secret, expected);
      assert.ok(!secretsOf(stack).includes("analytics-inter-server"));
    }
  });

  it("serves only TLS when asked, with a certificate for every name that its clients use", async () => {
    const stack = await recordPlatform({ ...SMALL, analytics: { tls: true } });
    const { configuration, templates } = stack.inputs("ClickHouseInstallation").spec;
    const { dnsNames, secretName } = stack.inputs("Certificate", "tls").spec;
    const { protocol, hostname, port } = new URL(stack.outputs.endpoints.analytics);
    const [job] = stack.inputs("Job", "analytics-setup").spec.template.spec.containers;
    assert.deepEqual([protocol, port, configuration.clusters[0].insecure], ["https:", "8443", "no"]);
    assert.ok([hostname, environmentOf(stack, job).SERVERS].every((name) => dnsNames.includes(name)));
    assert.deepEqual(
      stack.inputs("NetworkPolicy", "analytics").spec.ingress[1].ports.map((entry) => entry.port),
      [8443, 9440],
    );

    const { containers, volumes } = templates.podTemplates[0].spec;
    const issued = {
      [secretName]: { "tls.crt": "", "tls.key": "", "ca.crt": "" },
      "accounting-db-ca-bundle": { "ca.crt": "" },
    };
    const named = Object.values(configuration.settings).filter((value) => String(value).startsWith("/"));
    assert.deepEqual(named.sort(), Object.keys(mountedFiles(stack, containers[0], volumes, issued)).sort());
    const jobFiles = mountedFiles(
      stack,
      job,
      stack.inputs("Job", "analytics-setup").spec.template.spec.volumes,
      issued,
    );
    assert.ok(
      /<caConfig>(.*)</.exec(jobFiles[`/job-history/${environmentOf(stack, job).CLIENT_CONFIG}`])[1] in jobFiles,
    );
    assert.ok(stack.awaitedBy(stack.one("Issuer", "self-signed")).has(stack.one("Release", "cert-manager")));
  });
});
