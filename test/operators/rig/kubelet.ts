// Simulates the kubelet and Kruise: every pod is ready at once, and every Job's pod succeeds.
import { setTimeout as sleep } from "node:timers/promises";

export const KRUISE_SET = ["apps.kruise.io/v1beta1", "StatefulSet"] as const;

function podStatus({ metadata, spec }) {
  const isJob = metadata.ownerReferences?.some(({ kind }) => kind === "Job");
  const state = isJob ? { terminated: { exitCode: 0 } } : { running: {} };
  return {
    phase: isJob ? "Succeeded" : "Running",
    // The ClickHouse operator waits a minute for a pod's address.
    podIP: "127.0.0.1",
    conditions: ["Ready", "ContainersReady"].map((type) => ({ type, status: isJob ? "False" : "True" })),
    containerStatuses: spec.containers.map(({ name, image }) => ({
      name,
      image,
      state,
      imageID: "",
      restartCount: 0,
      ready: !isJob,
      started: !isJob,
    })),
  };
}

function setStatus({ metadata, spec: { replicas } }) {
  const counts = ["replicas", ...["ready", "available", "current", "updated"].map((state) => `${state}Replicas`)];
  return { observedGeneration: metadata.generation, ...Object.fromEntries(counts.map((key) => [key, replicas])) };
}

/** Soperator distributes the nodes' topology to each namespace through Kruise. */
async function distribute(client) {
  for (const { spec } of await client.list("apps.kruise.io/v1alpha1", "ResourceDistribution")) {
    for (const { name: namespace } of spec.targets.includedNamespaces?.list ?? []) {
      const copy = { ...spec.resource, metadata: { name: spec.resource.metadata.name, namespace } };
      if (!(await client.get(copy))) await client.apply(copy);
    }
  }
}

export async function startPods(client) {
  for (const pod of await client.list("v1", "Pod", "?fieldSelector=status.phase=Pending"))
    await client.setStatus({ ...pod, apiVersion: "v1", kind: "Pod" }, podStatus(pod));
}

async function startKruiseSets(client) {
  for (const set of await client.list(...KRUISE_SET)) {
    if (set.status?.observedGeneration !== set.metadata.generation) await client.setStatus(set, setStatus(set));
  }
}

/** Runs the steps once a second, and returns the function that stops them. */
export function playKubelet(client, steps = [startPods, startKruiseSets, distribute]) {
  let isRunning = true;
  const running = (async () => {
    while (isRunning) {
      // A step can lose a race, as with a namespace that is being deleted. The next round retries it.
      for (const step of steps) await step(client).catch(({ message }) => console.warn(`${step.name}: ${message}`));
      await sleep(1000);
    }
  })();
  return () => {
    isRunning = false;
    return running;
  };
}
