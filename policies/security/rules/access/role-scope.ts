import { POWERFUL_ROLES } from "../../../../components/catalog/azure-ids";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

const WIDE_SCOPE = /^\/?(subscriptions\/[^/]+|providers\/Microsoft\.Management\/managementGroups\/[^/]+)?\/?$/i;

export const roleScope: ResourceRule = {
  id: "role-scope",
  level: "mandatory",
  severity: "high",
  reason:
    "A role that can change anything, granted on a subscription or above, turns one broken-into VM or pod into all of them.",
  fix: "Grant a narrower role, on the resource group or the resource.",
  kinds: [Kind.RoleAssignment],
  *check({ props }) {
    const id = props.at("roleDefinitionId").text()?.toLowerCase() ?? "";
    const [name] = Object.entries(POWERFUL_ROLES).find(([, guid]) => id.endsWith(guid)) ?? [];
    if (name && props.at("scope").matches(WIDE_SCOPE))
      yield props.at("scope").violation(`This grants ${name} on a subscription or above.`);
  },
};
