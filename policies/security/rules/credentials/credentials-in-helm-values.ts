import type { ResourceRule } from "../../../engine/rule";
import { plainCredentials } from "../../../reading/credentials";
import { HELM_KINDS } from "../../../reading/operators";

export const credentialsInHelmValues: ResourceRule = {
  id: "credentials-in-helm-values",
  level: "mandatory",
  severity: "high",
  reason: "A chart can copy a Helm value into any object, and `helm get values` prints it in plain text.",
  fix: "Put the credential in a Kubernetes Secret, and pass the Secret's name to the chart.",
  kinds: HELM_KINDS,
  *check({ props }) {
    for (const field of plainCredentials(props.at("values")))
      yield field.violation("This Helm value contains a credential in plain text.");
  },
};
