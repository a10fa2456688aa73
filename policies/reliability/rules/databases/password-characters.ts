import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { secretEntries } from "../../../reading/credentials";
import { role } from "../../../reading/slurm";

const UNSAFE_IN_SLURMDBD_CONF = { pattern: /[#\s]/, description: '"#" or whitespace, such as a trailing newline' };
const UNSAFE_IN_XML = { pattern: /[&<]/, description: '"&" or "<"' };

export const passwordCharacters: StackRule = {
  id: "password-characters",
  level: "mandatory",
  severity: "high",
  reason:
    "Passwords are copied unescaped into slurmdbd.conf and ClickHouse's XML configuration, where some characters " +
    "prevent the server from starting.",
  fix: "Generate the password from letters and digits only.",
  kinds: [Kind.SlurmCluster, Kind.ClickHouse],
  *checkAmong(resource, inventory) {
    const isSlurm = resource.kind === Kind.SlurmCluster;
    const { pattern, description } = isSlurm ? UNSAFE_IN_SLURMDBD_CONF : UNSAFE_IN_XML;
    const root = isSlurm ? role(resource, "accounting.externalDB") : resource.props.at("spec.configuration");
    // A Secret under `files` is mounted as a file, not copied into XML.
    const references = root
      .descendants()
      .filter(({ key, path }) => /secretKeyRef$/i.test(key) && !path.includes("files"));
    for (const reference of references) {
      const secret = inventory.referredTo(resource, Kind.Secret, reference.at("name").text());
      const entry = secret && secretEntries(secret).find(({ field }) => reference.at("key").is(field.key));
      if (entry && pattern.test(entry.text))
        yield reference.violation(`The value in this Secret contains an unsupported character: ${description}.`);
    }
  },
};
