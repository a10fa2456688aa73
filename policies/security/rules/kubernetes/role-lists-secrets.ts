import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

/** Whether a list in an RBAC rule has the wildcard or one of the values. */
function includesAny(list: Field, ...values: string[]): boolean {
  return list.items().some((item) => item.is("*", ...values));
}

export const roleListsSecrets: ResourceRule = {
  id: "role-lists-secrets",
  level: "advisory",
  severity: "medium",
  reason: "The list and watch verbs return the contents of Secrets, including Slurm's keys and the database passwords.",
  fix:
    "Allow only the get verb, and name the Secrets in resourceNames. " +
    "Waive this rule for an operator that has to watch Secrets.",
  kinds: [Kind.Role, Kind.ClusterRole],
  *check({ props }) {
    for (const rule of props.at("rules").items()) {
      const isOnSecrets = includesAny(rule.at("apiGroups"), "") && includesAny(rule.at("resources"), "secrets");
      if (isOnSecrets && rule.at("resourceNames").isEmpty && includesAny(rule.at("verbs"), "list", "watch"))
        yield rule.at("verbs").violation("This rule allows listing or watching every Secret in the role's scope.");
    }
  },
};
