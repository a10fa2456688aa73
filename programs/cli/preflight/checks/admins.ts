// Pulumi signs in to Kubernetes as the caller, whom Owner gives no rights there.
import { ROLES } from "../../../../components/catalog/azure-ids";
import { TOKENS } from "../../../../components/catalog/resource-types";
import { sortedUnique } from "../../../../components/util/collections";
import { arrayAt, textAt, valueAt } from "../../../offline/values";
import { API } from "../azure/api-versions";
import { groupsOf } from "../azure/caller";
import { NOT_KNOWN } from "../azure/reader";
import { stringsAt } from "../azure/replies";
import { assignRole, setConfig, sh } from "../commands";
import { isAtOrUnder, isSame, nameOf, parentOf } from "../ids";
import { isKnown, isPlatform, ofType, type Needs } from "../needs";
import { attempt, failed, forEach, passed, Unanswered, type Result } from "../results";
import type { Context } from "./check";
import { allows, grantsAround } from "./rights/grants";

interface Admin {
  readonly id: string;
  readonly type?: string;
  readonly isKnown: boolean;
}

/** Of the built-in roles, only the cluster admin's has both. */
const ADMIN_ACTIONS = ["namespaces/write", "rbac.authorization.k8s.io/clusterrolebindings/write"].map(
  (action) => `Microsoft.ContainerService/managedClusters/${action}`,
);

export function checkAdmins(context: Context): Promise<Result[]> {
  const { needs } = context;
  const created = ofType(needs, TOKENS.ManagedCluster).map(({ id }) => id);
  const clusters = sortedUnique([...created, ...ofType(needs, TOKENS.AgentPool).map(({ id }) => parentOf(id))]);
  return forEach(clusters, (cluster) =>
    attempt(nameOf(cluster), () => (created.includes(cluster) ? checkNew : checkExisting)(context, cluster)),
  );
}

function adminsOf(needs: Needs, cluster: string): Admin[] {
  return ofType(needs, TOKENS.RoleAssignment)
    .filter(({ inputs }) => nameOf(textAt(inputs, "roleDefinitionId") ?? "") === ROLES.aksRbacClusterAdmin)
    .filter(({ id }) => isAtOrUnder(cluster, parentOf(id)))
    .map(({ inputs, inputDependencies }) => {
      const id = textAt(inputs, "principalId") ?? "";
      const isOutput = (inputDependencies?.principalId ?? []).length > 0;
      return { id, type: textAt(inputs, "principalType"), isKnown: isKnown(needs, id) && !isOutput };
    });
}

async function checkNew({ needs, session: { caller }, graph }: Context, cluster: string): Promise<Result> {
  const subject = nameOf(cluster);
  const admins = adminsOf(needs, cluster);
  const entries = arrayAt(needs.config, "admins");
  const become = (id: string): string[] => {
    if (!isPlatform(needs))
      return [assignRole(caller, "Azure Kubernetes Service RBAC Cluster Admin", parentOf(cluster))];
    const index = entries.findIndex((entry) => isSame(textAt(entry, "id"), id));
    const entry = ["admins", index === -1 ? entries.length : index];
    return [
      setConfig(needs.target, [...entry, "id"], caller.objectId),
      setConfig(needs.target, [...entry, "type"], caller.type),
    ];
  };

  const self = admins.find(({ id }) => isSame(id, caller.objectId));
  if (self) {
    if ((self.type ?? caller.type) === caller.type) return passed(subject, "You are one of admins.");
    return failed(
      subject,
      `You are in admins with the wrong type, which Azure rejects. Yours is ${caller.type}.`,
      become(self.id),
    );
  }
  const application = admins.find(({ id }) => isSame(id, caller.applicationId));
  if (application)
    return failed(
      subject,
      "admins has your application's client id, where it needs your object id.",
      become(application.id),
    );

  const groups = admins.filter((admin) => admin.isKnown && (admin.type ?? "Group") === "Group");
  const memberships = groups.length === 0 ? [] : await groupsOf(caller, graph).catch(Unanswered.keep);
  if (memberships instanceof Unanswered) {
    const ask = groups.map(({ id }) => sh`az ad group member check --group ${id} --member-id ${caller.objectId}`);
    throw new Unanswered(`Your groups could not be read. ${memberships.message}`, ask);
  }
  const group = groups.find(({ id }) => memberships.some((own) => isSame(own, id)));
  if (group) return passed(subject, `You are in the group ${group.id}, which is one of admins.`);
  if (admins.some((admin) => !admin.isKnown)) throw new Unanswered(NOT_KNOWN);
  const join = groups.length > 0 ? "Join one of those groups and sign in again, or add yourself:" : "Add yourself:";
  return failed(
    subject,
    `Neither you nor a group of yours is in admins, so Kubernetes would refuse Pulumi. ${join}`,
    become(caller.objectId),
  );
}

/** The stack grants nothing on a cluster that it does not create. */
async function checkExisting({ azure, graph, session: { caller } }: Context, cluster: string): Promise<Result> {
  const subject = nameOf(cluster);
  const entra = valueAt(await azure.get(cluster, API.aks), "properties.aadProfile");
  if (valueAt(entra, "enableAzureRBAC") === true) {
    const grants = await grantsAround(azure, cluster, caller.objectId, [cluster]);
    if (ADMIN_ACTIONS.every((action) => allows(grants, { action, target: cluster }, "data")))
      return passed(subject, "Your roles make you an admin of the existing cluster.");
  }
  const adminGroups = stringsAt(entra, "adminGroupObjectIDs");
  const memberships = adminGroups.length === 0 ? [] : await groupsOf(caller, graph);
  if (adminGroups.some((id) => memberships.some((own) => isSame(own, id))))
    return passed(subject, "You are in an admin group of the existing cluster.");
  const message =
    "Azure does not make you an admin of the existing cluster. A binding inside it may, so ask Kubernetes:";
  throw new Unanswered(message, ["kubectl auth can-i '*' '*' --all-namespaces"]);
}
