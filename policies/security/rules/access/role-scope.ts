import { POWERFUL_ROLES } from "../../../../components/catalog/azure-ids";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

/** The root scope, a subscription or a management group. */
const WIDE_SCOPE = /^\/?(subscriptions\/[^/]+|providers\/Microsoft\.Management\/managementGroups\/[^/]+)?\/?$/i;

export const roleScope: ResourceRule = {
  id: "role-scope",
  level: "mandatory",
  severity: "high",
  reason:
    "With a privileged role on a subscription or management group, " +
    "one compromised VM or pod can take over every resource in it.",
  fix: "Assign a less privileged role, and set scope to a resource group or a single resource.",
  kinds: [Kind.RoleAssignment],
  *check({ props }) {
    const id = props.at("roleDefinitionId").text()?.toLowerCase() ?? "";
    const [name] = Object.entries(POWERFUL_ROLES).find(([, guid]) => id.endsWith(guid)) ?? [];
    if (name && props.at("scope").matches(WIDE_SCOPE))
      yield props.at("scope").violation(`This assigns the ${name} role at subscription scope or above.`);
  },
};
