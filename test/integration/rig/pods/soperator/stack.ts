// Applies our own Kubernetes objects from a recorded stack, in place of Pulumi.
import assert from "node:assert/strict";
import { inNamespace } from "../namespace";
import { onHostPath } from "../volumes.cjs";

/** The stack's namespace, with its volumes on folders of the rig. `editJob` may change each Job before it runs. */
export async function openNamespace(cluster, stack, editJob = (job) => job) {
  const { namespace } = stack.inputs("SlurmCluster").metadata;
  const pods = inNamespace(cluster, namespace);
  const share = (name) => cluster.share(`${namespace}-${name}`);
  const objects = (from, kind) =>
    from
      .all(kind)
      .map(({ inputs }) => inputs)
      .filter(({ metadata }) => (metadata.namespace ?? metadata.name.split(".")[0]) === namespace);
  const named = (from, kind, name) => objects(from, kind).find(({ metadata }) => metadata.name === name);
  const applyAll = async (from, kind) => {
    for (const object of objects(from, kind)) await cluster.client.apply(object);
  };

  await applyAll(stack, "Namespace");
  await pods.until("the namespace's service account", () => pods.get("v1", "ServiceAccount", "default"));
  for (const volume of objects(stack, "PersistentVolume"))
    await cluster.client.apply({ ...volume, spec: onHostPath(volume.spec, share) });
  for (const kind of ["PersistentVolumeClaim", "ConfigMap", "Service"]) await applyAll(stack, kind);

  const attemptJob = (from, name) => pods.runJob(editJob(named(from, "Job", name)));
  const outputOf = ({ succeeded, output }) => {
    assert.ok(succeeded, output);
    return output;
  };
  return {
    ...pods,
    share,
    named,
    applyAll,
    attemptJob,
    /** Runs one of a stack's Jobs, which must succeed, and returns what it printed. */
    passJob: async (from, name) => outputOf(await attemptJob(from, name)),
    passCronJob: async (from, name) => outputOf(await pods.runCronJob(named(from, "CronJob", name))),
    /** Runs a Job that must fail for good, and returns the message that Pulumi would show. */
    failJob: async (from, name) => {
      const { succeeded, output, message } = await attemptJob(from, name);
      assert.ok(!succeeded, output);
      const { status } = await pods.get("batch/v1", "Job", name);
      assert.equal(status.conditions.at(-1).reason, "BackoffLimitExceeded", output);
      return message.trim();
    },
  };
}
