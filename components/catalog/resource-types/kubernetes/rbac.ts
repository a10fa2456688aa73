// Service accounts, roles and their bindings.
import { valueAt } from "../../../util/paths";
import { WORKLOAD_IDENTITY } from "../../aks";
import { inOurs, isOneOfOurs, losesAnEntry } from "../conditions";
import {
  GOES_WITH_ITS_PODS,
  interrupts,
  KEEPS_ACCESS,
  on,
  provided,
  safe,
  UNKNOWN_FIELD,
  WAIVE_IF_INTENDED,
  WAIVE_IF_UNUSED,
} from "../consequences";
import { type Grant, orAny, revokes } from "../grants";
import { asList, changedKey, textsAt } from "../inputs";
import type { Condition, FieldChange, Rows } from "../row";
import { NAME_AND_NAMESPACE } from "./identity";

const REVOKES_PERMISSIONS = interrupts("Its subjects lose the permissions that it granted.", WAIVE_IF_INTENDED);

function permissionsIn(rules: unknown): Grant[] {
  return asList(rules).map((rule) => ({
    groups: orAny(textsAt(rule, "apiGroups")),
    resources: textsAt(rule, "resources", "nonResourceURLs"),
    names: orAny(textsAt(rule, "resourceNames")),
    verbs: textsAt(rule, "verbs"),
  }));
}
const losesPermissions: Condition = (old, next) => revokes(permissionsIn(old), permissionsIn(next));

const RULE_CHANGES: readonly FieldChange[] = [
  on(["rules"], safe("The role keeps what the component's own pods need."), inOurs),
  on(["rules"], interrupts("Whoever has the role loses some of its permissions.", WAIVE_IF_INTENDED), losesPermissions),
  on(["rules"], KEEPS_ACCESS),
];

const losesSubjects: Condition = (_old, _next, context) =>
  losesAnEntry(valueAt(context.before, "subjects"), valueAt(context.after, "subjects"), context);

const SUBJECT_CHANGES: readonly FieldChange[] = [
  on(["subjects"], interrupts("The removed subjects lose the role's permissions.", WAIVE_IF_INTENDED), losesSubjects),
  on(["subjects"], KEEPS_ACCESS),
];

const changesAzureIdentity: Condition = (old, _, context) =>
  old !== undefined && changedKey(context) === WORKLOAD_IDENTITY.clientIdAnnotation;

export const RBAC_TYPES = {
  ServiceAccount: {
    token: "kubernetes:core/v1:ServiceAccount",
    onDelete: interrupts("Pods that use it lose their API access, and new ones cannot start.", WAIVE_IF_UNUSED),
    deletionCases: [provided(isOneOfOurs, GOES_WITH_ITS_PODS)],
    fields: [
      on(
        ["metadata.annotations"],
        interrupts("New pods lose the roles of the Azure identity that they have today.", WAIVE_IF_UNUSED),
        changesAzureIdentity,
      ),
    ],
    otherFields: UNKNOWN_FIELD,
  },
  Role: {
    token: "kubernetes:rbac.authorization.k8s.io/v1:Role",
    onDelete: interrupts("Every subject bound to the role loses its permissions.", WAIVE_IF_UNUSED),
    deletionCases: [provided(isOneOfOurs, GOES_WITH_ITS_PODS)],
    fields: RULE_CHANGES,
    otherFields: UNKNOWN_FIELD,
  },
  RoleBinding: {
    token: "kubernetes:rbac.authorization.k8s.io/v1:RoleBinding",
    replaceOnChanges: [...NAME_AND_NAMESPACE, "roleRef"],
    onDelete: REVOKES_PERMISSIONS,
    deletionCases: [provided(isOneOfOurs, GOES_WITH_ITS_PODS)],
    fields: SUBJECT_CHANGES,
    otherFields: UNKNOWN_FIELD,
  },
  ClusterRole: {
    token: "kubernetes:rbac.authorization.k8s.io/v1:ClusterRole",
    onDelete: interrupts("Every subject bound to the role, in any namespace, loses its permissions.", WAIVE_IF_UNUSED),
    fields: RULE_CHANGES,
    otherFields: UNKNOWN_FIELD,
  },
  ClusterRoleBinding: {
    token: "kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding",
    replaceOnChanges: ["metadata.name", "roleRef"],
    onDelete: REVOKES_PERMISSIONS,
    fields: SUBJECT_CHANGES,
    otherFields: UNKNOWN_FIELD,
  },
} as const satisfies Rows;
