import assert from "node:assert/strict";
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { stringify } from "yaml";
import { temporaryFolder } from "../../support/files";
import { tool, upstream } from "./environment";
import { kubeClient } from "./kube-client";
import { eventually, freePorts, startServer } from "./processes";

/** Enough to bind claims and to finish deletions. Nothing runs pods. */
const CONTROLLERS = ["namespace", "persistentvolume-binder", "pv-protection", "pvc-protection"];

const DEFINITIONS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

/** Starts a real etcd, kube-apiserver and kube-controller-manager on loopback. */
export async function startKubernetes(controllers = CONTROLLERS) {
  const [etcdPort, peerPort, port] = await freePorts(3);
  const [etcdUrl, peerUrl] = [etcdPort, peerPort].map((number) => `http://127.0.0.1:${number}`);
  const access = { port, token: randomUUID() };
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const folder = temporaryFolder({
    "accounts.key": privateKey.export({ type: "pkcs1", format: "pem" }),
    "tokens.csv": `${access.token},tests,tests,system:masters\n`,
    kubeconfig: kubeconfigFor(access),
  });
  const start = (name, flags) =>
    startServer(
      tool(name),
      Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`),
      folder,
    );

  const etcd = start("etcd", {
    "listen-client-urls": etcdUrl,
    "advertise-client-urls": etcdUrl,
    "listen-peer-urls": peerUrl,
    "initial-advertise-peer-urls": peerUrl,
    "initial-cluster": `default=${peerUrl}`,
    "unsafe-no-fsync": true,
  });
  const apiServer = start("kube-apiserver", {
    "etcd-servers": etcdUrl,
    "bind-address": "127.0.0.1",
    "advertise-address": "127.0.0.1",
    "secure-port": port,
    "cert-dir": "certificates",
    "token-auth-file": "tokens.csv",
    "authorization-mode": "RBAC",
    "allow-privileged": true,
    "service-account-key-file": "accounts.key",
    "service-account-signing-key-file": "accounts.key",
    "service-account-issuer": "https://kubernetes.default.svc",
    "service-cluster-ip-range": "100.80.0.0/16",
    "endpoint-reconciler-type": "none",
  });
  const client = kubeClient(access);
  const isReady = () =>
    client.send("GET", "/readyz").then(
      ({ status }) => status === 200,
      () => false,
    );
  await eventually(() => `the API server:\n${apiServer.logTail()}`, isReady);
  const manager = start("kube-controller-manager", {
    kubeconfig: "kubeconfig",
    controllers: controllers.join(","),
    "leader-elect": false,
    "secure-port": 0,
    "pvclaimbinder-sync-period": "1s",
  });

  const stop = () => Promise.all([manager, apiServer, etcd].map((server) => server.stop()));
  return { access, client, kubeconfig: join(folder, "kubeconfig"), stop };
}

function kubeconfigFor({ port, token }) {
  return stringify({
    apiVersion: "v1",
    kind: "Config",
    clusters: [{ name: "tests", cluster: { server: `https://127.0.0.1:${port}`, "insecure-skip-tls-verify": true } }],
    users: [{ name: "tests", user: { token } }],
    contexts: [{ name: "tests", context: { cluster: "tests", user: "tests" } }],
    "current-context": "tests",
  });
}

/** Installs the upstream definitions whose file names start with the prefix. */
export async function installDefinitions(client, prefix) {
  for (const file of readdirSync(upstream("crds")).filter((name) => name.startsWith(prefix))) {
    // For files of this size, js-yaml and a plain POST take a fraction of the time of yaml and of a server-side apply.
    const definition = load(readFileSync(upstream(`crds/${file}`), "utf8"));
    const { status, body } = await client.send("POST", `${DEFINITIONS}?fieldValidation=Strict`, definition);
    assert.ok(status === 201 || body.reason === "AlreadyExists", `${file}: ${body.message}`);
    const { group, versions, names } = definition.spec;
    const isServed = () => client.list(`${group}/${versions[0].name}`, names.kind).catch(() => false);
    await eventually(() => `${file} to be served`, isServed);
  }
}
