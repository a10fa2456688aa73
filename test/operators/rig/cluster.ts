import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { setting } from "../../integration/rig/environment";
import { kubeClient } from "../../integration/rig/kube-client";

const CONTEXT = "disposable";

/** Connects to the context that is set aside for these tests. The current context is never read. */
export async function openCluster(file = setting("KUBECONFIG")) {
  const config = parse(readFileSync(file, "utf8"));
  const entry = (kind, name) => config[`${kind}s`]?.find((candidate) => candidate.name === name)?.[kind];
  const context = entry("context", CONTEXT);
  assert.ok(context, `${file} has no context named "${CONTEXT}". These tests change the cluster beyond repair.`);
  const { hostname, port } = new URL(entry("cluster", context.cluster).server);
  assert.equal(hostname, "127.0.0.1", "The API server must listen on loopback.");
  const { token } = entry("user", context.user);
  assert.ok(token, "The context's user needs a token.");
  const client = kubeClient({ port, token });
  assert.deepEqual(
    await client.list("v1", "Node"),
    [],
    "The tests simulate the kubelet, so the cluster must have no node.",
  );
  return client;
}
