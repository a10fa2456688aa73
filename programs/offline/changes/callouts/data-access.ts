// What the users of a Slurm cluster can reach in Azure without credentials of their own.
import { POWERFUL_ROLES, ROLES, splitId } from "../../../../components/catalog/azure-ids";
import { jailSubjects } from "../../../../components/catalog/job-identity";
import { TOKENS } from "../../../../components/catalog/resource-types";
import { listed } from "../../../../components/util/prose";
import { textAt } from "../../values";
import { ofType, physicalName, simulated, type Resources } from "../resources";
import { members, sentence, type Aspect } from "./callout";

const ROLE_NAMES = new Map<string, string>(
  Object.entries({ ...ROLES, ...POWERFUL_ROLES }).map(([name, id]) => [id, name]),
);

export const DATA_ACCESS: readonly Aspect[] = [
  members("Azure roles that every user shares", "role", sharedRolesOf, describeSharedRoles),
  members("Blobs that Lustre shares show", "import", importsOf),
];

export function roleName(guid: string): string {
  return ROLE_NAMES.get(guid) ?? guid;
}

function sharedRolesOf(resources: Resources): string[] {
  const principals = principalsOfUsers(resources);
  return ofType(resources, TOKENS.RoleAssignment)
    .filter(({ inputs }) => principals.has(textAt(inputs, "principalId")))
    .map(({ inputs }) => {
      const role = textAt(inputs, "roleDefinitionId")?.split("/").at(-1) ?? "";
      return `${roleName(role.toLowerCase())} on ${shortName(textAt(inputs, "scope") ?? "")}`;
    });
}

/** The object ids of the identities that trust the ServiceAccount of the login nodes or of the workers. */
function principalsOfUsers(resources: Resources): Set<unknown> {
  const subjects = ofType(resources, TOKENS.SlurmCluster).flatMap(({ inputs }) =>
    jailSubjects(textAt(inputs, "metadata.namespace") ?? "default", textAt(inputs, "metadata.name") ?? ""),
  );
  const identityNames = ofType(resources, TOKENS.FederatedCredential)
    .filter(({ inputs }) => subjects.includes(textAt(inputs, "subject") ?? ""))
    .map(({ inputs }) => textAt(inputs, "resourceName"));
  return new Set(
    ofType(resources, TOKENS.Identity)
      .filter((identity) => identityNames.includes(physicalName(identity)))
      .map((identity) => simulated(identity).computed.principalId),
  );
}

function describeSharedRoles(added: string[], removed: string[]): string {
  return sentence(
    added.length > 0 && `Everyone who can sign in or run a job gets ${listed(added)}`,
    removed.length > 0 && `${added.length > 0 ? "they lose" : "Users lose"} ${listed(removed)}`,
  );
}

function importsOf(resources: Resources): string[] {
  return ofType(resources, TOKENS.Lustre).flatMap((fileSystem) => {
    const container = textAt(fileSystem.inputs, "hsm.settings.container");
    const prefix = textAt(fileSystem.inputs, "hsm.settings.importPrefix") ?? "/";
    return container === undefined ? [] : `${shortName(container)}${prefix} in ${physicalName(fileSystem)}`;
  });
}

/** A resource's name, or `account/container` for a Blob container. Anything wider is shown as its id. */
function shortName(id: string): string {
  const names = splitId(id.replace(/\/blobServices\/default\//i, "/"))?.names ?? [];
  return names.length > 0 ? names.join("/") : id;
}
