import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { copyProject, openStack } from "../rig/engine";

describe("a principal, under the real engine and the double of Azure", () => {
  let stack;
  const assignments = () => stack.azure.live().filter(({ type }) => type.endsWith(":RoleAssignment"));
  const up = () => stack.pulumi("up", "--yes", "--skip-preview");

  before(async () => {
    const root = copyProject();
    cpSync(join(__dirname, "principals.cjs"), join(root, "program.cjs"));
    const runtime = { name: "nodejs", options: { typescript: false } };
    writeFileSync(join(root, "Pulumi.yaml"), stringify({ name: "principals", runtime, main: "program.cjs" }));
    stack = await openStack("lab", undefined, root);
  });

  it("has its role assignment in a first preview, where its id is unknown", async () => {
    const { steps } = JSON.parse((await stack.pulumi("preview", "--json")).stdout);
    assert.ok(steps.some(({ urn }) => urn.endsWith("RoleAssignment::vault-reader-serviceprincipal")));
  });

  it("fails the update with a validation error if its id resolves to something other than a GUID", async () => {
    const { status, output } = await stack.attempt("up", "--yes", "--skip-preview", "--config", "outputId=name");
    assert.notEqual(status, 0);
    assert.match(output, /CredentialVault "vault" has 1 error:\s+readers\.0\.id = "reader"/);
    assert.deepEqual(assignments(), []);
    await stack.pulumi("config", "rm", "outputId");
  });

  it("keeps its role assignment when it is given a name, and when its plain id then becomes an Output", async () => {
    const identity = stack.azure.live().find(({ type }) => type.endsWith(":UserAssignedIdentity"));
    await stack.pulumi("config", "set", "--plaintext", "plainId", identity.computed.principalId);
    await up();
    const [{ id }] = assignments();

    await stack.pulumi("config", "set", "readerName", "robot");
    await up();
    await stack.pulumi("config", "rm", "plainId");
    await up();
    assert.deepEqual(
      assignments().map((assignment) => assignment.id),
      [id],
    );
  });
});
