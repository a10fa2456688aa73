import assert from "node:assert/strict";
import { eventually } from "../processes";
import { hasCondition } from "./cluster";

const PATIENCE_SECONDS = 420;

/** What the tests do with the pods and Jobs of one namespace. */
export function inNamespace(cluster, namespace) {
  const kubectl = (...args) => cluster.inside("kubectl", [`--namespace=${namespace}`, ...args]);
  const get = (apiVersion, kind, name) => cluster.client.get({ apiVersion, kind, metadata: { name, namespace } });
  const overview = async () => (await kubectl("get", "pods", "--output=wide")).output;

  async function until(what, probe, seconds = PATIENCE_SECONDS) {
    try {
      return await eventually(typeof what === "string" ? () => what : what, probe, seconds);
    } catch (error) {
      throw new Error(`${error.message}\n${await overview()}`, { cause: error });
    }
  }

  const attempt = (pod, script, ...args) =>
    kubectl("exec", "--quiet", pod, "--", "bash", "-euo", "pipefail", "-c", script, "bash", ...args);

  /** Waits for a Job's end. The output is that of its last pod. */
  async function outcomeOf(name) {
    const job = await until(`the Job ${name} to end`, async () => {
      const found = await get("batch/v1", "Job", name);
      return found && ["Complete", "Failed"].some((type) => hasCondition(found, type)) && found;
    });
    const pods = await cluster.client.list("v1", "Pod", `?labelSelector=controller-uid=${job.metadata.uid}`);
    const pod = pods.sort((a, b) => a.metadata.creationTimestamp.localeCompare(b.metadata.creationTimestamp)).at(-1);
    const { output } = await kubectl("logs", pod.metadata.name, `--container=${pod.spec.containers[0].name}`);
    const { message, exitCode: status } = pod.status.containerStatuses[0].state.terminated ?? {};
    return { succeeded: hasCondition(job, "Complete"), status, output, message };
  }

  /** Runs a Job in place of any of its name, without the retries that would make a failure slow. */
  async function runJob({ metadata: { name }, spec }) {
    await kubectl("delete", "job", name, "--ignore-not-found");
    const metadata = { name, namespace };
    await cluster.client.apply({ apiVersion: "batch/v1", kind: "Job", metadata, spec: { ...spec, backoffLimit: 0 } });
    return outcomeOf(name);
  }

  return {
    kubectl,
    get,
    until,
    attempt,
    /** Runs a script in a pod's main container, and returns what it printed. */
    exec: async (pod, script, ...args) => {
      const { status, stdout, output } = await attempt(pod, script, ...args);
      assert.equal(status, 0, `${script}\n${output}`);
      return stdout.trim();
    },
    untilReady: (pod) =>
      until(`${pod} to be ready`, async () => hasCondition((await get("v1", "Pod", pod)) ?? {}, "Ready")),
    outcomeOf,
    runJob,
    /** Runs what a CronJob would run next. The Job is then deleted, since its pod would keep claims from being deleted. */
    runCronJob: async ({ metadata, spec }) => {
      const name = `${metadata.name}-now`;
      const outcome = await runJob({ ...spec.jobTemplate, metadata: { name } });
      await kubectl("delete", "job", name);
      return outcome;
    },
  };
}
