// Two secrets in an existing vault.
const pulumi = require("@pulumi/pulumi");
const { CredentialVault } = require("./dist/components");

const { secretNames } = new CredentialVault("vault", {
  name: "lab",
  resourceGroupName: "shared",
  location: "westus3",
  existingVaultId: new pulumi.Config().require("vaultId"),
  secrets: { first: "one", second: "two" },
});
module.exports = { secretNames };
