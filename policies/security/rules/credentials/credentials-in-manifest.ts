import { isLiteral } from "../../../../components/util/credentials";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { clustersOf } from "../../../reading/clickhouse";
import { plainCredentials } from "../../../reading/credentials";

export const credentialsInManifest: ResourceRule = {
  id: "credentials-in-manifest",
  level: "mandatory",
  severity: "critical",
  reason:
    "A credential in a manifest can be read in Git, in the Pulumi state, " +
    "and by anyone who may get or list that kind of object.",
  fix: "Move the credential to a Kubernetes Secret and reference that. Then rotate it, because it has been exposed.",
  kinds: [Kind.AnyObject],
  *check(resource) {
    if (resource.kind === Kind.Secret || resource.kind === Kind.CustomResourceDefinition) return;
    const bodies = resource.props.members().filter(({ key }) => key !== "metadata" && key !== "status");
    const interServerSecrets =
      resource.kind === Kind.ClickHouse ? clustersOf(resource).map((cluster) => cluster.at("secret.value")) : [];
    const credentials = [
      ...bodies.flatMap(plainCredentials),
      ...interServerSecrets.filter((secret) => isLiteral(secret.text() ?? "")),
    ];
    for (const field of credentials) {
      yield field.violation("This field contains a password or another credential in plain text.");
    }
  },
};
