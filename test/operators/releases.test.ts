import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile, readFileSync } from "node:fs";
import { createServer } from "node:https";
import { basename, join, resolve } from "node:path";
import { ALL_CHARTS } from "../../components/catalog/operators";
import { setting, tool } from "../integration/rig/environment";
import { startKubernetes } from "../integration/rig/kubernetes";
import { run } from "../integration/rig/processes";
import { temporaryFolder } from "../support/files";
import { playKubelet, startPods } from "./rig/kubelet";
import { openProgram } from "./rig/pulumi";

const CONTROLLERS = ["namespace", "serviceaccount", "garbagecollector", "deployment", "replicaset", "daemonset", "job"];

/** A Helm repository on loopback, with the pinned charts. */
async function serveCharts() {
  const folder = temporaryFolder();
  const exec = async (name, ...args) => {
    const { status, output } = await run(tool(name), args, { cwd: folder, env: { KUBECONFIG: "/dev/null" } });
    assert.equal(status, 0, output);
  };
  await exec("helm", "package", ...ALL_CHARTS.map(({ name }) => resolve(setting("CHARTS_DIR"), name)));
  await exec("helm", "repo", "index", ".");
  const subject = ["-subj", "/CN=charts", "-addext", "subjectAltName=IP:127.0.0.1"];
  await exec("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", ...subject, "-keyout", "key", "-out", "cert");
  const [key, cert] = ["key", "cert"].map((file) => readFileSync(join(folder, file)));
  const server = createServer({ key, cert }, ({ url }, response) =>
    readFile(join(folder, basename(url)), (error, content) => response.writeHead(error ? 404 : 200).end(content)),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, address: `https://127.0.0.1:${server.address().port}`, authority: join(folder, "cert") };
}

describe("the operators' releases, through the real Kubernetes provider and on an API server of their own", () => {
  let kubernetes, charts, program, stopKubelet;

  const deployed = async () =>
    (await kubernetes.client.list("v1", "Secret", "?labelSelector=owner=helm,status=deployed"))
      .map(({ metadata: { labels } }) => `${labels.name} ${labels.version}`)
      .sort();
  const deployment = async (name) =>
    (await kubernetes.client.list("apps/v1", "Deployment")).find(({ metadata }) => metadata.name === name);
  const firstRevisions = ALL_CHARTS.map(({ name }) => `${name.replace(/^helm-/, "")} 1`);

  before(async () => {
    kubernetes = await startKubernetes(CONTROLLERS);
    charts = await serveCharts();
    const config = { kubeconfig: kubernetes.kubeconfig, repository: charts.address };
    program = await openProgram("operators.cjs", config, { SSL_CERT_FILE: charts.authority });
    stopKubelet = playKubelet(kubernetes.client, [startPods]);
  });
  after(async () => {
    charts?.server.close();
    await stopKubelet?.().finally(() => kubernetes.stop());
  });

  it("install under the policy packs, with their hooks", async () => {
    await program.up();
    assert.deepEqual(await deployed(), firstRevisions.sort());
    assert.deepEqual(await kubernetes.client.list("slurm.nebius.ai/v1", "SlurmCluster"), []);
  });

  it("take new values, and only the changed ones are upgraded", async () => {
    await program.up({ mountRoot: "/opt/caches", passwordVersion: 2 });
    const expected = firstRevisions.map((release) => release.replace(/(?<=^(fluid|altinity\S+) )1/, "2"));
    assert.deepEqual(await deployed(), expected.sort());
    const [{ env }] = (await deployment("alluxioruntime-controller")).spec.template.spec.containers;
    assert.equal(env.find(({ name }) => name === "MOUNT_ROOT").value, "/opt/caches");
    const { annotations } = (await deployment("clickhouse-operator")).spec.template.metadata;
    assert.equal(annotations["azure-slurm/password-version"], "2");
  });

  it("show no change in a further preview", async () => {
    assert.deepEqual(await program.changes(), []);
  });

  it("leave no namespace and no webhook after a destroy", async () => {
    await program.destroy();
    const names = async (...kind) => (await kubernetes.client.list(...kind)).map(({ metadata }) => metadata.name);
    assert.deepEqual(
      (await names("v1", "Namespace")).filter((name) => !/^(default$|kube-)/.test(name)),
      [],
    );
    for (const kind of ["Mutating", "Validating"])
      assert.deepEqual(await names("admissionregistration.k8s.io/v1", `${kind}WebhookConfiguration`), []);
  });
});
