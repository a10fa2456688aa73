import assert from "node:assert/strict";
import { readSettings } from "../../../components/platform/read-settings";
import { pathsOf, warnedAt } from "../../support/errors";
import { recordPlatform } from "../../support/record";
import { EVERYTHING } from "../../support/stacks";

const namesOf = (resources) => resources.map(({ type, name }) => `${type.split(":").pop()} ${name}`).sort();

describe("data that outlives its stack", () => {
  let earlier, rebuilt;
  before(async () => {
    earlier = await recordPlatform({ ...EVERYTHING, protectData: false, retainData: true });
    const group = earlier.outputs.vnetId.split("/providers/")[0];
    const survivor = (ending, ...names) => ({
      accountId: `${group}/providers/Microsoft.Storage/storageAccounts/${earlier.inputs("StorageAccount", ending).accountName}`,
      names,
    });
    const adopt = {
      files: survivor("storage", "home"),
      blobs: survivor("blobs", "cold"),
      backups: survivor("backups", "accounting"),
    };
    rebuilt = { ...EVERYTHING, existing: { resourceGroup: true }, adopt };
  });

  it("is left in Azure with its group and its soft delete, and without what expires it", () => {
    const kept = earlier.resources.filter(
      ({ type, retainOnDelete }) => retainOnDelete && /:(storage|resources):/.test(type),
    );
    const storage = earlier.resources.filter(
      ({ type, name }) => type.includes(":storage:") && !name.includes("cyclecloud"),
    );
    assert.deepEqual(
      namesOf(kept),
      namesOf([
        earlier.one("ResourceGroup", "platform"),
        ...storage.filter(({ type }) => !type.endsWith("ManagementPolicy")),
      ]),
    );
  });

  it("stops the teardown where it cannot be left", () => {
    const guarded = earlier.resources.filter(({ protect }) => protect).map(({ type }) => type.split(":")[1]);
    assert.deepEqual([...new Set(guarded)].sort(), ["netapp", "storagecache"]);
  });

  it("is taken over, while what is new beside it is created", async () => {
    const stack = await recordPlatform(rebuilt);
    const imported = stack.resources.flatMap(
      ({ importId }) => importId?.replace(/.*\/st(bl|bk)?research\w+/, "$1") ?? [],
    );
    assert.deepEqual(imported.sort(), [
      ...["", "/fileServices/default", "/fileServices/default/shares/home"],
      ...["bk", "bk/blobServices/default", "bk/blobServices/default/containers/accounting"],
      ...["bl", "bl/blobServices/default", "bl/blobServices/default/containers/cold"],
    ]);
    assert.equal(stack.outputs.fstab, earlier.outputs.fstab);
    assert.ok(warnedAt(stack, "backups-not-restored").includes("accounting.restore"));
  });

  it("is refused where taking it over would replace it, or miss it", () => {
    const pathsFor = (edit) => pathsOf(readSettings({ ...rebuilt, ...edit }).errors);
    const { files } = rebuilt.adopt;
    assert.deepEqual(pathsFor({ storage: { accountName: "another" } }), ["adopt.files.accountId"]);
    assert.deepEqual(pathsFor({ adopt: { files }, resourceGroupName: "another" }), ["adopt.files.accountId"]);
    assert.deepEqual(pathsFor({ adopt: { files: { ...files, names: ["home", "hom"] } } }), ["adopt.files.names.1"]);
    assert.deepEqual(pathsFor({ shares: { shared: {} } }), ["adopt.blobs.accountId"]);
    assert.deepEqual(pathsFor({ existing: {} }), ["existing.resourceGroup"]);
  });
});
