import type { ResourceRule } from "../../../engine/rule";
import { plainCredentials } from "../../../reading/credentials";
import { HELM_KINDS } from "../../../reading/operators";

export const credentialsInHelmValues: ResourceRule = {
  id: "credentials-in-helm-values",
  level: "mandatory",
  severity: "high",
  reason: "A chart can copy a value into any object, and `helm get values` shows it.",
  fix: "Create a Secret, and give the chart its name.",
  kinds: HELM_KINDS,
  *check({ props }) {
    for (const field of plainCredentials(props.at("values")))
      yield field.violation("A credential stands here as a value.");
  },
};
