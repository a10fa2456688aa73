import assert from "node:assert/strict";
import { AccountingDatabase, AnalyticsDatabase, DatasetCache } from "../../../components";
import { errorsOf, pathsOf, warnedAt } from "../../support/errors";
import { outputsOf, record } from "../../support/record";

const SCOPE = { name: "db", namespace: "team" };
const onNodes = (nodes) => ({ placement: { nodeSelector: {}, pool: { vmSize: "Standard_D8ds_v5", nodes } } });
const refusedAt = (Component, args) => pathsOf(errorsOf(() => new Component("test", { ...SCOPE, ...args })));
const recordAlone = (Component, args) => record(() => outputsOf(new Component("test", { ...SCOPE, ...args })));

describe("a database that is used alone", () => {
  it("warns when it is too small for slurmdbd", async () => {
    const warned = async (memoryGiB) =>
      warnedAt(await recordAlone(AccountingDatabase, { memoryGiB }), "small-accounting-database");
    assert.deepEqual(await warned(2), ["memoryGiB"]);
    assert.deepEqual(await warned(4), []);
  });

  it("refuses a misspelled key and an unknown disk SKU", () => {
    for (const Component of [AccountingDatabase, AnalyticsDatabase]) {
      assert.deepEqual(refusedAt(Component, { storage: { sizeGb: 500, sku: "Premium_GRS" } }), [
        "storage.sizeGb",
        "storage.sku",
      ]);
    }
  });

  it("refuses servers that do not fit the node pool in its placement", () => {
    assert.deepEqual(refusedAt(AccountingDatabase, { ...onNodes(2), replicas: 3 }), ["replicas"]);
    assert.deepEqual(refusedAt(AnalyticsDatabase, { ...onNodes(2), shards: 4, replicas: 2 }), ["placement.pool"]);
  });

  it("reports a pool that is too small together with its other errors", () => {
    const args = { ...onNodes(2), replicas: 3, clients: [{}] };
    assert.deepEqual(refusedAt(AccountingDatabase, args), ["clients.0", "replicas"]);
  });

  it("reports only the value that did not parse, and nothing that would follow from it", () => {
    assert.deepEqual(refusedAt(AnalyticsDatabase, onNodes("two")), ["placement.pool.nodes"]);
    assert.deepEqual(refusedAt(AnalyticsDatabase, { ...onNodes(2), shards: "two" }), ["shards"]);
    assert.deepEqual(refusedAt(AccountingDatabase, { ...onNodes(2), memoryGiB: "8Gi" }), ["memoryGiB"]);
  });

  it("needs a container for its backups", () => {
    assert.deepEqual(refusedAt(AccountingDatabase, { backup: {} }), ["backupContainer"]);
  });
});

describe("a DatasetCache that is used alone", () => {
  const s3 = { url: "s3://genomes", credentialsSecretName: "s3" };

  it("reports each error at the argument that has it", () => {
    const args = { name: "Genomes", claimName: "shared", sizeGiB: 10, medium: "tape", workers: 0, mountRoot: "mnt" };
    assert.deepEqual(refusedAt(DatasetCache, args), ["medium", "mountRoot", "name", "workers"]);
  });

  it("needs exactly one source", () => {
    assert.deepEqual(refusedAt(DatasetCache, { sizeGiB: 10 }), ["claimName"]);
    assert.deepEqual(refusedAt(DatasetCache, { sizeGiB: 10, claimName: "shared", s3 }), ["claimName"]);
  });

  it("accepts a medium in any letter case", async () => {
    const stack = await recordAlone(DatasetCache, { sizeGiB: 10, s3, medium: "memory" });
    assert.equal(stack.inputs("AlluxioRuntime").spec.tieredstore.levels[0].mediumtype, "MEM");
  });
});
