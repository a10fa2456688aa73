import assert from "node:assert/strict";
import { join } from "node:path";
import { revealSecrets } from "../../programs/offline/values";
import { tool } from "../integration/rig/environment";
import { eventually, run } from "../integration/rig/processes";
import { temporaryFolder } from "../support/files";
import { environmentOf } from "../support/pods";
import { describeDeployed } from "./rig/stacks";

const INSTALLATION = ["clickhouse.altinity.com/v1", "ClickHouseInstallation"];
/** No server answers, so the operator waits the full five minutes for each replica of a layout that has several. */
const TIMEOUT_SECONDS = 1200;
/** Importing `chdb` needs pandas, so this loads its native module directly. */
const QUERY = `
import importlib.util, sys
sys.path += importlib.util.find_spec("chdb").submodule_search_locations
import _chdb
connection = _chdb.connect(sys.argv[1])
sys.stdout.buffer.write(connection.query("SELECT name FROM system.named_collections", "TSV").bytes())
connection.close()`;

const isGenerated = ({ metadata }) => metadata.name.startsWith("chi-analytics-");

describeDeployed("the ClickHouse operator", (context) => {
  let files, container;

  function untilAwaitedStatus(object) {
    const status = object.metadata.annotations["pulumi.com/waitFor"].split("=").pop();
    const isThere = async () => (await context.client.get(object)).status?.status === status;
    return eventually(() => `the status ${status}`, isThere, TIMEOUT_SECONDS);
  }

  it("shows the status that Pulumi waits for", async () => {
    await untilAwaitedStatus(context.stack.inputs(INSTALLATION[1]));
    files = Object.assign({}, ...(await context.list("v1", "ConfigMap")).filter(isGenerated).map(({ data }) => data));
    [container] = (await context.until("apps/v1", "StatefulSet", isGenerated)).spec.template.spec.containers;
  }).timeout(0);

  it("gives our cluster the inter-server secret", () => {
    const [, variable] = /<main>\s*<secret from_env="(\w+)"/.exec(files["chop-generated-remote_servers.xml"]);
    const { secretKeyRef } = container.env.find(({ name }) => name === variable).valueFrom;
    assert.equal(secretKeyRef.name, context.stack.inputs("v1:Secret", "inter-server").metadata.name);
  });

  it("lists every host of the layout in our cluster, and creates a StatefulSet for each", async () => {
    const { shards = 1, replicas = 1 } = context.args.analytics ?? {};
    const [cluster] = /<main>.*<\/main>/s.exec(files["chop-generated-remote_servers.xml"]);
    const servers = (await context.list("apps/v1", "StatefulSet")).filter(isGenerated);
    assert.deepEqual(
      [cluster.match(/<shard>/g).length, cluster.match(/<replica>/g).length, servers.length],
      [shards, shards * replicas, shards * replicas],
    );
  });

  if (context.args.analytics?.replicas > 1) {
    it("reconciles Keeper, and creates the Service that the servers are pointed at", async () => {
      const keeper = context.stack.inputs("ClickHouseKeeperInstallation");
      await untilAwaitedStatus(keeper);
      const [, name, port] = /<host>([\w-]+)\..*?<port>(\d+)/s.exec(files["chop-generated-zookeeper.xml"]);
      const { spec } = await context.until("v1", "Service", ({ metadata }) => metadata.name === name);
      assert.ok(spec.ports.some((candidate) => candidate.port === Number(port)));
    });
  }

  it("writes no password into a file", () => {
    const passwords = context.stack
      .all("v1:Secret")
      .flatMap(({ inputs }) => revealSecrets(inputs).stringData.password ?? []);
    assert.ok(passwords.length > 0);
    assert.deepEqual(
      passwords.filter((password) => JSON.stringify(files).includes(password)),
      [],
    );
  });

  it("generates settings that the engine loads", async () => {
    const folder = temporaryFolder({ "config.xml": files["chop-generated-settings.xml"] });
    const address = `file:${join(folder, "data")}?config-file=${join(folder, "config.xml")}`;
    const { status, stdout, output } = await run(tool("python"), ["-c", QUERY, address], {
      env: environmentOf(context.stack, container),
    });
    assert.deepEqual([status, stdout.trim()], [0, "slurm_accounting"], output);
  });

  it("leaves the claims when the installation is deleted", async () => {
    const claims = async () =>
      (await context.list("v1", "PersistentVolumeClaim")).filter(
        ({ metadata }) => metadata.name.includes("-chi-") && !metadata.deletionTimestamp,
      );
    const before = await claims();
    await context.client.delete(context.stack.inputs(INSTALLATION[1]));
    await eventually(
      () => "the installation to be deleted",
      async () => (await context.list(...INSTALLATION)).length === 0,
      TIMEOUT_SECONDS,
    );
    assert.ok(before.length > 0);
    assert.equal((await claims()).length, before.length);
  });
});
