import { isLiteral } from "../../../../components/util/credentials";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { secretEntries } from "../../../reading/credentials";

export const secretInFile: ResourceRule = {
  id: "secret-in-file",
  level: "advisory",
  severity: "high",
  reason: "The values in a Secret manifest are at most base64-encoded, so anyone who can read the file can read them.",
  fix:
    "Generate the Secret at deployment, encrypt the file with SOPS or Sealed Secrets, " +
    "or keep the value in Key Vault.",
  kinds: [Kind.Secret],
  *check(secret) {
    // Pulumi encrypts the Secrets that it manages, and a `sops` key marks a file that SOPS has encrypted.
    if (secret.options || secret.props.at("sops").exists) return;
    for (const { field, text } of secretEntries(secret))
      if (isLiteral(text) && isLiteral(field.text() ?? ""))
        yield field.violation("The file contains this secret value unencrypted.");
  },
};
