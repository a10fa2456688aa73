// Who may sign in, and what they may do.
import { createHash } from "node:crypto";
import { POWERFUL_ROLES, ROLES } from "../../../../components/catalog/azure-ids";
import { TOKENS } from "../../../../components/catalog/resource-types";
import {
  listOf,
  recordsOf,
  valueOf,
  valuesOf,
} from "../../../../components/catalog/resource-types/kubernetes/read-records";
import { listed } from "../../../../components/util/prose";
import { textAt, valueAt } from "../../values";
import { listAt, ofType, physicalName, simulated, textsAt, type Resources } from "../resources";
import { members, sentence, value, type Aspect } from "./callout";
import { roleName } from "./data-access";

interface Assignment {
  readonly principal: string;
  readonly role: string;
  readonly scope: string;
}

/** More of these are named than of anything else, because each of them is root on every node. */
const MOST_SUDOERS_NAMED = 20;

const ADMIN_ROLES: readonly string[] = [ROLES.aksRbacClusterAdmin, ROLES.aksClusterUser, ROLES.keyVaultSecretsUser];

export const PERMISSIONS: readonly Aspect[] = [
  members("Admins", "admin", adminsOf),
  members("Azure roles", "assignment", otherAssignmentsOf),
  members("Kubernetes roles", "binding", kubernetesBindingsOf),
  members("SSH keys of root", "key", (resources) =>
    ofType(resources, TOKENS.SlurmCluster)
      .flatMap(({ inputs }) => textsAt(inputs, "spec.slurmNodes.login.sshRootPublicKeys"))
      .map(fingerprint),
  ),
  members("Users with sudo", "user", sudoersOf, describeSudoers),
  members("Users", "user", (resources) => usersOf(resources).map(([name]) => name)),
  members("SSH keys of users", "key", (resources) =>
    usersOf(resources).flatMap(([name, record]) =>
      valuesOf(record, "key").map((key) => `${name} (${fingerprint(key)})`),
    ),
  ),
  members("Members of groups", "membership", membershipsOf),
  value("Sign-in through a directory", (resources) =>
    ofType(resources, TOKENS.SlurmCluster).some(({ inputs }) => valueAt(inputs, "spec.slurmNodes.login.sssd"))
      ? "SSSD"
      : undefined,
  ),
];

function assignmentsOf(resources: Resources): Assignment[] {
  const lastSegment = (inputs: unknown, path: string): string => textAt(inputs, path)?.split("/").at(-1) ?? "";
  return ofType(resources, TOKENS.RoleAssignment).map(({ inputs }) => ({
    principal: textAt(inputs, "principalId") ?? "",
    role: lastSegment(inputs, "roleDefinitionId").toLowerCase(),
    scope: lastSegment(inputs, "scope"),
  }));
}

function adminsOf(resources: Resources): string[] {
  const assigned = assignmentsOf(resources).filter(({ role }) => role === ROLES.aksRbacClusterAdmin);
  return [
    ...assigned.map(({ principal }) => principal),
    ...ofType(resources, TOKENS.ManagedCluster).flatMap(({ inputs }) =>
      textsAt(inputs, "aadProfile.adminGroupObjectIDs"),
    ),
  ];
}

/** Leaves out the roles that every admin has, and the narrow roles of the stack's own identities. */
function otherAssignmentsOf(resources: Resources): string[] {
  const admins = new Set(adminsOf(resources));
  const identities = new Map(
    ofType(resources, TOKENS.Identity).map((identity) => [
      simulated(identity).computed.principalId,
      physicalName(identity),
    ]),
  );
  const isRoutine = ({ principal, role }: Assignment): boolean =>
    identities.has(principal)
      ? !Object.values<string>(POWERFUL_ROLES).includes(role)
      : admins.has(principal) && ADMIN_ROLES.includes(role);
  return assignmentsOf(resources)
    .filter((assignment) => !isRoutine(assignment))
    .map(({ principal, role, scope }) => `${identities.get(principal) ?? principal} as ${roleName(role)} on ${scope}`);
}

function kubernetesBindingsOf(resources: Resources): string[] {
  return ofType(resources, TOKENS.RoleBinding, TOKENS.ClusterRoleBinding).flatMap(({ type, inputs }) => {
    const role = textAt(inputs, "roleRef.name");
    const isClusterWide = type.endsWith(":ClusterRoleBinding");
    const scope = isClusterWide ? "the cluster" : (textAt(inputs, "metadata.namespace") ?? "default");
    return listAt(inputs, "subjects")
      .filter((subject) => isClusterWide || textAt(subject, "kind") !== "ServiceAccount")
      .map((subject) => `${textAt(subject, "name")} as ${role} in ${scope}`);
  });
}

function usersOf(resources: Resources): [name: string, record: unknown][] {
  return ofType(resources, TOKENS.ConfigMap)
    .flatMap(({ inputs }) => recordsOf(inputs, "user"))
    .filter(([, record]) => valueOf(record, "uid") !== undefined);
}

function sudoersOf(resources: Resources): string[] {
  return usersOf(resources).flatMap(([name, record]) => (valueOf(record, "sudo") === "true" ? name : []));
}

function describeSudoers(added: string[], removed: string[]): string {
  const have = (names: string[], adverb: string): string | false =>
    names.length > 0 && `${listed(names, MOST_SUDOERS_NAMED)} ${adverb}${names.length === 1 ? "has" : "have"} sudo`;
  return sentence(have(added, ""), have(removed, "no longer "));
}

function membershipsOf(resources: Resources): string[] {
  return usersOf(resources).flatMap(([name, record]) => listOf(record, "groups").map((group) => `${name} in ${group}`));
}

/** The start of what `ssh-keygen -l` prints. A key's comment is left out, because it proves nothing. */
function fingerprint(key: string): string {
  const [, blob] = key.trim().split(/ +/);
  if (blob === undefined) return key;
  return `SHA256:${createHash("sha256").update(Buffer.from(blob, "base64")).digest("base64").slice(0, 16)}`;
}
