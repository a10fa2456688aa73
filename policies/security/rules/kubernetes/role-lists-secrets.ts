import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

function names(list: Field, ...words: string[]): boolean {
  return list.items().some((item) => item.is("*", ...words));
}

export const roleListsSecrets: ResourceRule = {
  id: "role-lists-secrets",
  level: "advisory",
  severity: "medium",
  reason: "Listing or watching Secrets returns their contents, among them Slurm's keys and the databases' passwords.",
  fix: "Allow only get, with resourceNames. Waive this rule for an operator that has to watch Secrets.",
  kinds: [Kind.Role, Kind.ClusterRole],
  *check({ props }) {
    for (const rule of props.at("rules").items()) {
      const isOnSecrets = names(rule.at("apiGroups"), "") && names(rule.at("resources"), "secrets");
      if (isOnSecrets && rule.at("resourceNames").isEmpty && names(rule.at("verbs"), "list", "watch"))
        yield rule.at("verbs").violation("The role can list every Secret.");
    }
  },
};
