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
    const accounts = `${group}/providers/Microsoft.Storage/storageAccounts`;
    const retained = (ending, ...names) => ({
      accountId: `${accounts}/${earlier.inputs("StorageAccount", ending).accountName}`,
      names,
    });
    const adopt = {
      files: retained("storage", "home"),
      blobs: retained("blobs", "cold"),
      backups: retained("backups", "accounting"),
    };
    rebuilt = { ...EVERYTHING, existing: { resourceGroup: true }, adopt };
  });

  it("is retained with its resource group and soft delete, but without its lifecycle policy", () => {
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

  it("is protected where it cannot be retained", () => {
    const guarded = earlier.resources.filter(({ protect }) => protect).map(({ type }) => type.split(":")[1]);
    assert.deepEqual([...new Set(guarded)].sort(), ["netapp", "storagecache"]);
  });

  it("is imported, while new shares and containers are created", async () => {
    const stack = await recordPlatform(rebuilt);
    const imported = stack.resources.flatMap(
      ({ importId }) => importId?.replace(/.*\/st(bl|bk)?research\w+/, "$1") ?? [],
    );
    assert.deepEqual(imported.sort(), [
      "",
      "/fileServices/default",
      "/fileServices/default/shares/home",
      "bk",
      "bk/blobServices/default",
      "bk/blobServices/default/containers/accounting",
      "bl",
      "bl/blobServices/default",
      "bl/blobServices/default/containers/cold",
    ]);
    assert.equal(stack.outputs.fstab, earlier.outputs.fstab);
    assert.ok(warnedAt(stack, "backups-not-restored").includes("accounting.restore"));
  });

  it("is rejected if the import would replace the account or miss an entry", () => {
    const pathsFor = (edit) => pathsOf(readSettings({ ...rebuilt, ...edit }).errors);
    const { files } = rebuilt.adopt;
    assert.deepEqual(pathsFor({ storage: { accountName: "another" } }), ["adopt.files.accountId"]);
    assert.deepEqual(pathsFor({ adopt: { files }, resourceGroupName: "another" }), ["adopt.files.accountId"]);
    assert.deepEqual(pathsFor({ adopt: { files: { ...files, names: ["home", "hom"] } } }), ["adopt.files.names.1"]);
    assert.deepEqual(pathsFor({ shares: { shared: {} } }), ["adopt.blobs.accountId"]);
    assert.deepEqual(pathsFor({ existing: {} }), ["existing.resourceGroup"]);
  });
});
