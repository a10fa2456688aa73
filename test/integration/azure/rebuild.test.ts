import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { SMALL, stackText } from "../../support/stacks";
import { openStack } from "../rig/engine";
import { startKubernetes } from "../rig/kubernetes";

describe("a stack that is torn down around its data, under the real engine", () => {
  const args = { ...SMALL, retainData: true, analytics: { enabled: false }, accounting: { backup: { enabled: true } } };
  let kubernetes, stack, fstab;
  const deploy = async (settings) => {
    writeFileSync(join(stack.root, "programs/environments/Pulumi.rebuilt.yaml"), stackText(settings));
    await stack.pulumi("up", "--yes", "--skip-preview");
  };
  const currentFstab = async () => (await stack.pulumi("stack", "output", "fstab")).stdout;
  const surviving = (kind) => stack.azure.live().filter(({ type }) => type.endsWith(`:${kind}`));

  before(async () => {
    kubernetes = await startKubernetes();
    stack = await openStack("rebuilt", kubernetes.access);
  });
  after(() => kubernetes?.stop());

  it("leaves its group, shares and backups, and nothing else", async () => {
    await deploy(args);
    fstab = await currentFstab();
    await stack.pulumi("destroy", "--yes", "--skip-preview");
    assert.deepEqual([...new Set(stack.azure.live().map(({ type }) => type.split(":").pop()))].sort(), [
      ...["BlobContainer", "BlobServiceProperties", "FileServiceProperties", "FileShare"],
      ...["ResourceGroup", "StorageAccount"],
    ]);
  });

  it("is built anew on them, and then needs no word of the adoption", async () => {
    const idOf = (kind) => surviving("StorageAccount").find(({ inputs }) => inputs.kind === kind).id;
    const adopt = {
      files: { accountId: idOf("FileStorage"), names: surviving("FileShare").map(({ inputs }) => inputs.shareName) },
      backups: { accountId: idOf("StorageV2"), names: ["accounting"] },
    };
    const rebuilt = { ...args, existing: { resourceGroup: true }, shares: { extra: { inFstab: false } } };
    // In a group of others, the admins get their roles only once the cluster exists.
    stack.azure.configure({ propagationMs: 8000 });
    await deploy({ ...rebuilt, adopt });
    assert.deepEqual([await currentFstab(), surviving("FileShare").length], [fstab, 5]);

    await stack.pulumi("config", "rm", "adopt");
    const { changeSummary } = JSON.parse((await stack.pulumi("preview", "--json")).stdout);
    assert.deepEqual(Object.keys(changeSummary), ["same"]);
  });
});
