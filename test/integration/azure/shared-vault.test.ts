import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { OWN_SUBSCRIPTION } from "../doubles/azure/resource-manager";
import { copyProject, openStack } from "../rig/engine";

const VAULT = `/subscriptions/${OWN_SUBSCRIPTION}/resourceGroups/shared/providers/Microsoft.KeyVault/vaults/shared`;

describe("an existing vault, against the double of Azure", () => {
  it("holds the secrets of two stacks, and those of one that is destroyed and deployed again", async () => {
    const root = copyProject();
    cpSync(join(__dirname, "shared-vault.cjs"), join(root, "program.cjs"));
    const runtime = { name: "nodejs", options: { typescript: false } };
    const project = { name: "sharing", runtime, main: "program.cjs", config: { vaultId: VAULT } };
    writeFileSync(join(root, "Pulumi.yaml"), stringify(project));
    const { pulumi, azure } = await openStack("one", undefined, root);
    azure.put({ type: "azure-native:keyvault:Vault", id: VAULT, inputs: {} });

    await pulumi("up", "--yes", "--skip-preview");
    await pulumi("stack", "init", "two");
    for (const command of ["up", "destroy", "up"]) await pulumi(command, "--yes", "--skip-preview");

    const { secretNames } = JSON.parse((await pulumi("stack", "output", "--json")).stdout);
    assert.equal(azure.get(`${VAULT}/secrets/${secretNames.second}`).inputs.properties.value, "two");
    assert.equal(azure.live().filter(({ type }) => type.endsWith(":Secret")).length, 6);
  });
});
