import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { secretEntries } from "../../../reading/credentials";
import { role } from "../../../reading/slurm";

export const passwordCharacters: StackRule = {
  id: "password-characters",
  level: "mandatory",
  severity: "high",
  reason:
    "A password is copied unquoted into slurmdbd.conf or ClickHouse's XML, where some characters keep the server from starting.",
  fix: "Generate the password from letters and digits.",
  kinds: [Kind.SlurmCluster, Kind.ClickHouse],
  *checkAmong(resource, inventory) {
    const forbidden = resource.kind === Kind.SlurmCluster ? /[#\s]/ : /[&<]/;
    const root =
      resource.kind === Kind.SlurmCluster
        ? role(resource, "accounting.externalDB")
        : resource.props.at("spec.configuration");
    // A file's content is mounted, not copied into XML.
    for (const reference of root
      .descendants()
      .filter(({ key, path }) => /secretKeyRef$/i.test(key) && !path.includes("files"))) {
      const secret = inventory.referredTo(resource, Kind.Secret, reference.at("name").text());
      const entry = secret && secretEntries(secret).find(({ field }) => reference.at("key").is(field.key));
      if (entry && forbidden.test(entry.text))
        yield reference.violation("The Secret's value holds a character that cannot stand there.");
    }
  },
};
