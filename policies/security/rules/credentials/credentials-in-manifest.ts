import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { clustersOf } from "../../../reading/clickhouse";
import { plainCredentials } from "../../../reading/credentials";

export const credentialsInManifest: ResourceRule = {
  id: "credentials-in-manifest",
  level: "mandatory",
  severity: "critical",
  reason:
    "A credential in an object's body is readable in git, in Pulumi's state, and by whoever may list such objects.",
  fix: "Put it in a Secret and refer to that. Then change it, because it has been exposed.",
  kinds: [Kind.AnyObject],
  *check(resource) {
    if (resource.kind === Kind.Secret || resource.kind === Kind.Definition) return;
    const bodies = resource.props.members().filter(({ key }) => key !== "metadata" && key !== "status");
    const interServerSecrets =
      resource.kind === Kind.ClickHouse ? clustersOf(resource).map((cluster) => cluster.at("secret.value")) : [];
    for (const field of [
      ...bodies.flatMap(plainCredentials),
      ...interServerSecrets.filter(({ isSet, isEmpty }) => isSet && !isEmpty),
    ]) {
      yield field.violation("A password or another credential stands here as plain text.");
    }
  },
};
