import assert from "node:assert/strict";
import { recordPlatform } from "../../support/record";
import { SMALL } from "../../support/stacks";

const GENOMES = { share: "shared", path: "/reference", sizeGiB: 99 };
const withCache = (dataset, more = {}) =>
  recordPlatform({ ...SMALL, cache: { datasets: { genomes: dataset }, ...more } });
const workerMiB = (stack) => parseInt(stack.inputs("NodeSet").spec.slurmd.resources.memory);

describe("a dataset cache", () => {
  it("installs Fluid, splits its size over the service pool's disks, and is read-only in the jail", async () => {
    const stack = await withCache(GENOMES, { mountRoot: "/opt/runtime-mnt" });
    const dataset = stack.inputs("Dataset");
    const runtime = stack.inputs("AlluxioRuntime");
    const { mediumtype, quota } = runtime.spec.tieredstore.levels[0];
    assert.deepEqual(
      [dataset.spec.mounts[0].mountPoint, runtime.spec.replicas, mediumtype, quota],
      ["pvc://share-shared/reference", 2, "SSD", "50Gi"],
    );
    assert.equal(stack.inputs("Release", "fluid").values.runtime.mountRoot, "/opt/runtime-mnt");
    const mount = stack
      .inputs("NodeSet")
      .spec.slurmd.volumes.jailSubMounts.find(({ mountPath }) => mountPath === "/datasets/genomes");
    assert.deepEqual(
      [mount.readOnly, mount.volumeSource.persistentVolumeClaim.claimName],
      [true, dataset.metadata.name],
    );
    assert.equal(runtime.metadata.name, dataset.metadata.name);
    assert.deepEqual([stack.all("DataLoad"), (await recordPlatform(SMALL)).all("Release", "fluid")], [[], []]);
  });

  it("requests no CPU for FUSE, to which Fluid gives a limit of 0", async () => {
    const { resources } = (await withCache(GENOMES)).inputs("AlluxioRuntime").spec.fuse;
    assert.deepEqual(Object.keys(resources.requests), ["memory"]);
  });

  it("syncs with its source, and lets no node cache stale metadata for long", async () => {
    const { properties, fuse } = (await withCache(GENOMES)).inputs("AlluxioRuntime").spec;
    assert.deepEqual(
      [
        properties?.["alluxio.user.file.metadata.sync.interval"],
        properties?.["alluxio.user.metadata.cache.expiration.time"],
      ],
      ["10min", "60s"],
    );
    // Fluid appends allow_other to the second argument, and adds no option of its own.
    assert.deepEqual(fuse.args, ["fuse", "--fuse-opts=auto_cache,ro,attr_timeout=60,entry_timeout=60"]);
  });

  it("is replaced for another sync interval, since Fluid ignores edits of a runtime", async () => {
    const usual = (await withCache(GENOMES)).inputs("AlluxioRuntime");
    const daily = (await withCache({ ...GENOMES, syncIntervalMinutes: 1440 })).inputs("AlluxioRuntime");
    assert.equal(daily.spec.properties["alluxio.user.file.metadata.sync.interval"], "1440min");
    assert.notEqual(daily.metadata.name, usual.metadata.name);
  });

  it("keeps its metadata, at 2 KiB an entry, within a third of each heap", async () => {
    const { spec } = (await withCache(GENOMES)).inputs("AlluxioRuntime");
    for (const [part, property] of [
      ["master", "alluxio.master.metastore.inode.cache.max.size"],
      ["fuse", "alluxio.user.metadata.cache.max.size"],
      ["jobWorker", "alluxio.user.metadata.cache.max.size"],
      ["fuse", "alluxio.fuse.cached.paths.max"],
    ]) {
      const heapKiB = Number(/-Xmx(\d+)m/.exec(spec[part].jvmOptions.join())[1]) * 1024;
      assert.ok(spec.properties?.[property] * 2 <= heapKiB / 3, `${property} in ${part}`);
    }
  });

  it("has direct memory for the buffers of 128 open files on a node", async () => {
    const { spec } = (await withCache(GENOMES)).inputs("AlluxioRuntime");
    const directMiB = Number(/MaxDirectMemorySize=(\d+)m/.exec(spec.fuse.jvmOptions.join())[1]);
    for (const key of ["user.streaming.reader.chunk.size.bytes", "worker.network.reader.buffer.size"])
      assert.ok(parseInt(spec.properties?.[`alluxio.${key}`]) * 128 <= directMiB, key);
  });

  it("takes from what Slurm may schedule exactly what its pods request on a worker's node", async () => {
    const whole = workerMiB(await recordPlatform(SMALL));
    const stack = await withCache({ ...GENOMES, nodeSet: "cpu", medium: "Memory" });
    const { spec } = stack.inputs("AlluxioRuntime");
    const miBOf = (part) => parseInt(spec[part].resources.requests.memory) * 1024;
    assert.deepEqual(
      [spec.replicas, spec.tieredstore.levels[0].quota, spec.worker.nodeSelector],
      [4, "25Gi", stack.inputs("NodeSet").spec.nodeSelector],
    );
    assert.equal(whole - workerMiB(stack), miBOf("fuse") + miBOf("worker") + miBOf("jobWorker"));
    assert.equal(whole - workerMiB(await withCache(GENOMES)), miBOf("fuse"));
  });

  it("has a new name for a new mount root, but not for a prefetch, which nothing waits for", async () => {
    const nameOf = (stack) => stack.inputs("Dataset").metadata.name;
    const plain = await withCache(GENOMES);
    const moved = await withCache(GENOMES, { mountRoot: "/opt/x" });
    const loaded = await withCache({ ...GENOMES, prefetch: true });
    assert.notEqual(nameOf(moved), nameOf(plain));
    assert.deepEqual([nameOf(loaded), loaded.inputs("DataLoad").spec.dataset.name], [nameOf(plain), nameOf(plain)]);
    assert.ok(!loaded.awaitedBy(loaded.one("SlurmCluster")).has(loaded.one("DataLoad")));
  });

  it("reads S3 with credentials that it only refers to", async () => {
    const s3 = { url: "s3://genomes/reference", region: "eu-west-1", credentialsSecretName: "s3" };
    const [mount] = (await withCache({ s3, sizeGiB: 10 })).inputs("Dataset").spec.mounts;
    assert.deepEqual([mount.mountPoint, mount.options], [s3.url, { "alluxio.underfs.s3.region": "eu-west-1" }]);
    assert.deepEqual(
      mount.encryptOptions.map(({ name, valueFrom }) => [name, valueFrom.secretKeyRef]),
      [
        ["aws.accessKeyId", { name: "s3", key: "accessKeyId" }],
        ["aws.secretKey", { name: "s3", key: "secretAccessKey" }],
      ],
    );
  });
});
