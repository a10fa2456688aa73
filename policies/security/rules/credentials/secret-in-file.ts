import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { secretEntries } from "../../../reading/credentials";

export const secretInFile: ResourceRule = {
  id: "secret-in-file",
  level: "advisory",
  severity: "high",
  reason: "A Secret's base64 hides nothing, so its manifest gives the value to everyone who can read the file.",
  fix: "Generate the Secret when deploying, or keep it sealed or in a vault.",
  kinds: [Kind.Secret],
  *check(secret) {
    // Pulumi encrypts the values of its own Secrets, and SOPS those of a file that it has marked.
    if (secret.options || secret.props.at("sops").exists) return;
    for (const { field, text } of secretEntries(secret))
      if (text !== "") yield field.violation("The value is in the file.");
  },
};
