import assert from "node:assert/strict";
import { revealSecrets } from "../../../programs/offline/values";
import { recordPlatform } from "../../support/record";
import { LARGE, SMALL } from "../../support/stacks";

describe("the vault", () => {
  it("is private, uses Azure RBAC, and has purge protection in production", async () => {
    for (const [args, purgeProtection] of [
      [SMALL, undefined],
      [{ ...LARGE, protectData: false }, true],
    ]) {
      const { properties } = (await recordPlatform(args)).inputs("Vault");
      assert.deepEqual(
        [
          properties.enableRbacAuthorization,
          properties.publicNetworkAccess,
          properties.networkAcls.defaultAction,
          properties.enablePurgeProtection,
        ],
        [true, "disabled", "Deny", purgeProtection],
      );
    }
  });

  it("holds every generated password, and never tries to delete one through the firewall", async () => {
    const stack = await recordPlatform(SMALL);
    const inVault = stack.all("keyvault:Secret");
    const passwords = stack.all("v1:Secret").map(({ inputs }) => revealSecrets(inputs).stringData.password);
    assert.equal(new Set(passwords).size, stack.all("RandomPassword").length);
    assert.deepEqual(inVault.map(({ inputs }) => revealSecrets(inputs).properties.value).sort(), passwords.sort());
    assert.ok(inVault.every(({ retainOnDelete }) => retainOnDelete));
    assert.equal(Object.keys(stack.outputs.secretNames.vault).length, inVault.length);
  });
});
