import assert from "node:assert/strict";
import { describeDeployed } from "./rig/stacks";

describeDeployed(
  "Fluid",
  (context) => {
    const named = (ending) => (object) =>
      object.metadata.name === context.stack.inputs("Dataset").metadata.name + ending;
    const assertUnderRoot = (path) => assert.ok(path.startsWith(`${context.args.cache.mountRoot}/`), path);

    it("mounts the cache under our mount root on each node", async () => {
      const { volumes } = (await context.until("apps/v1", "DaemonSet", named("-fuse"))).spec.template.spec;
      const { hostPath } = volumes.find(({ name }) => name === "alluxio-fuse-mount");
      assertUnderRoot(hostPath.path);
    });

    it("gives the master the share, and keeps it on the service pool and off the host network", async () => {
      const pod = (await context.until("apps/v1", "StatefulSet", named("-master"))).spec.template.spec;
      assert.ok(pod.volumes.some(({ persistentVolumeClaim }) => persistentVolumeClaim?.claimName === "share-shared"));
      assert.deepEqual(pod.nodeSelector, context.stack.inputs("AlluxioRuntime").spec.master.nodeSelector);
      assert.ok(!pod.hostNetwork);
    });

    it("puts our mount root into the volume, once the test says that Alluxio has answered", async () => {
      const dataset = context.stack.inputs("Dataset");
      const { name, namespace } = dataset.metadata;
      await context.client.setStatus(dataset, {
        phase: "Bound",
        conditions: [{ type: "Ready", status: "True" }],
        runtimes: [{ name, namespace, type: "alluxio", category: "Accelerate" }],
      });
      const { spec } = await context.until(
        "v1",
        "PersistentVolumeClaim",
        (claim) => named("")(claim) && claim.spec.volumeName,
      );
      const volume = await context.client.get({
        apiVersion: "v1",
        kind: "PersistentVolume",
        metadata: { name: spec.volumeName },
      });
      assertUnderRoot(volume.spec.csi.volumeAttributes.fluid_path);
    });

    it("gives a pod that asks for a sidecar its data from under our mount root", async () => {
      const { name: claimName, namespace } = context.stack.inputs("Dataset").metadata;
      const pod = {
        apiVersion: "v1",
        kind: "Pod",
        metadata: { name: "reader", namespace, labels: { "serverless.fluid.io/inject": "true" } },
        spec: {
          containers: [{ name: "reader", image: "reader", volumeMounts: [{ name: "data", mountPath: "/data" }] }],
          volumes: [{ name: "data", persistentVolumeClaim: { claimName } }],
        },
      };
      const { containers, volumes } = (await context.client.apply(pod, "&dryRun=All")).spec;
      assert.deepEqual(
        containers.map(({ name }) => name),
        ["fluid-fuse-0", "reader"],
      );
      assertUnderRoot(volumes.find(({ name }) => name === "data").hostPath.path);
    });
  },
  ({ cache }) => cache !== undefined,
);
