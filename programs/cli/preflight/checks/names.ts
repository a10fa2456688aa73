// Names that must be free. Pulumi's state is not read, so a name is the stack's own if its other resources are there too.
import { isOfType, kindOfType, TOKENS } from "../../../../components/catalog/resource-types";
import { AZURE_TYPES } from "../../../../components/catalog/azure-types";
import { textAt, valueAt } from "../../../offline/values";
import { API } from "../azure/api-versions";
import { unlessMissing, type Query } from "../azure/reader";
import { requiredText } from "../azure/replies";
import { setConfig, sh } from "../commands";
import { isSame, lineageOf, nameOf } from "../ids";
import { isPlatform, ofType, plannedGroupOf, type AzureResource, type Needs } from "../needs";
import { attempt, failed, forEach, passed, Unanswered, type Result } from "../results";
import type { Context } from "./check";

interface NameKind {
  readonly title: string;
  readonly token: string;
  /** Undefined where the resource has no such name, or gets a random one. */
  readonly nameOf: (resource: AzureResource) => string | undefined;
  /** Undefined if the name is free. */
  readonly holderOf: (context: Context, resource: AzureResource, name: string) => Promise<Holder | undefined>;
}

type Holder = "this stack" | Pick<Result, "message" | "fix">;

const KINDS: readonly NameKind[] = [
  { title: "resource group", token: TOKENS.ResourceGroup, nameOf: chosenName, holderOf: holderOfGroup },
  {
    title: "resource group",
    token: TOKENS.ManagedCluster,
    nameOf: input("nodeResourceGroup"),
    holderOf: holderOfNodeGroup,
  },
  { title: "storage account", token: TOKENS.StorageAccount, nameOf: chosenName, holderOf: holderOfAccount },
  { title: "vault", token: TOKENS.Vault, nameOf: chosenName, holderOf: holderOfVault },
  {
    title: "DNS label",
    token: TOKENS.PublicAddress,
    nameOf: input("dnsSettings.domainNameLabel"),
    holderOf: holderOfLabel,
  },
  { title: "role", token: TOKENS.RoleDefinition, nameOf: input("roleName"), holderOf: holderOfRole },
];

export function checkNames(context: Context): Promise<Result[]> {
  return forEach(KINDS, (kind) =>
    forEach(ofType(context.needs, kind.token), async (resource) => {
      const name = kind.nameOf(resource);
      if (name === undefined || resource.importId !== undefined) return [];
      const subject = `${kind.title} ${name}`;
      return attempt(subject, async () => {
        const holder = await kind.holderOf(context, resource, name);
        if (holder === undefined) return passed(subject, "The name is free.");
        return holder === "this stack"
          ? passed(subject, "It is this stack's own.")
          : failed(subject, holder.message, holder.fix);
      });
    }),
  );
}

function input(path: string): NameKind["nameOf"] {
  return ({ inputs }) => textAt(inputs, path);
}

/** The platform's vault has a random suffix, and so has whatever a program leaves to the provider to name. */
function chosenName({ type, inputs, inputDependencies }: AzureResource): string | undefined {
  const key = AZURE_TYPES.get(kindOfType(type))?.nameInput ?? "";
  const isRandom = inputDependencies?.[key]?.some((urn) => /(\$|::)random:[^:]+:\w+::/.test(urn));
  return isRandom ? undefined : textAt(inputs, key);
}

/** The ids of what the resource group around an id holds, or undefined if there is no such group. */
async function contentsAround({ azure }: Context, id: string): Promise<string[] | undefined> {
  const contents = await azure.list(`${lineageOf(id)[1] ?? id}/resources`, API.resources).catch(unlessMissing);
  return contents?.map((each) => requiredText(each, "id"));
}

async function exists(context: Context, { id }: AzureResource): Promise<boolean> {
  return (await contentsAround(context, id))?.some((other) => isSame(other, id)) ?? false;
}

/** What is retained when a stack is destroyed is no sign that this one is deployed. */
async function isDeployed(context: Context): Promise<boolean> {
  const { resources } = context.needs;
  const signs = resources.filter((each) => each.location && lineageOf(each.id).length === 3);
  const telling = signs.filter(
    (each) => !each.retainOnDelete && !each.importId && !isOfType(each, TOKENS.StorageAccount),
  );
  const found = await Promise.all((telling.length > 0 ? telling : signs).map((each) => exists(context, each)));
  return found.includes(true);
}

async function holderOfGroup(context: Context, group: AzureResource, name: string): Promise<Holder | undefined> {
  const contents = await contentsAround(context, group.id);
  if (contents === undefined) return undefined;
  if (await isDeployed(context)) return "this stack";
  if (contents.length === 0) {
    const message =
      "It exists and is empty. That is fine if an update of this stack created it, which its state shows. " +
      "Otherwise delete it, or have the stack use it as an existing group.";
    throw new Unanswered(message, [sh`pulumi stack --stack ${context.needs.target.stack} --show-ids`]);
  }
  const { needs } = context;
  const isMain = needs.resources.some((each) => each !== group && plannedGroupOf(needs, each.id) === group);
  const message = "It exists, and this stack is not deployed in it. Use it as it is, or choose another name.";
  const fix =
    isPlatform(needs) && isMain
      ? setConfig(needs.target, ["existing", "resourceGroup"], "true")
      : sh`az resource list --subscription ${group.subscriptionId} --resource-group ${name} --output table`;
  return { message, fix: [fix] };
}

async function holderOfNodeGroup(
  { azure, needs }: Context,
  cluster: AzureResource,
  name: string,
): Promise<Holder | undefined> {
  const group = await azure.find(`/subscriptions/${cluster.subscriptionId}/resourceGroups/${name}`, API.resources);
  if (group === undefined) return undefined;
  if (isSame(textAt(group, "managedBy"), cluster.id)) return "this stack";
  const message = "AKS must create this group for the nodes, and it exists. Delete it, or choose another name.";
  return { message, fix: rename(needs, cluster) };
}

async function holderOfAccount(context: Context, account: AzureResource, name: string): Promise<Holder | undefined> {
  if (await exists(context, account)) {
    if (await isDeployed(context)) return "this stack";
    const message = "An earlier stack seems to have left it. Import its data with `adopt`, or choose another name.";
    return { message, fix: rename(context.needs, account) };
  }
  const reason = await whyUnavailable(context, account, name, API.storage);
  return reason === undefined ? undefined : { message: reason, fix: rename(context.needs, account) };
}

async function holderOfVault(context: Context, vault: AzureResource, name: string): Promise<Holder | undefined> {
  if (await exists(context, vault)) return "this stack";
  const { subscriptionId, location = "" } = vault;
  const reason = await whyUnavailable(context, vault, name, API.vaults);
  if (reason === undefined) return undefined;
  const path = `/subscriptions/${subscriptionId}/providers/Microsoft.KeyVault/locations/${location}/deletedVaults/${name}`;
  // The name is taken either way, so a refusal here only makes the advice less precise.
  const deleted = await context.azure.find(path, API.vaults).catch(Unanswered.keep);
  if (deleted === undefined || deleted instanceof Unanswered)
    return { message: reason, fix: [sh`az keyvault check-name --name NEW_NAME`] };
  const which = sh`--subscription ${subscriptionId} --name ${name} --location ${location}`;
  if (valueAt(deleted, "properties.purgeProtectionEnabled") !== true) {
    const message = "A deleted vault keeps the name. Purge it, which destroys its secrets, or choose another name.";
    return { message, fix: [`az keyvault purge ${which}`] };
  }
  const message =
    "A deleted vault keeps the name, and cannot be purged. Recover and import it, or choose another name.";
  return { message, fix: [`az keyvault recover ${which}`] };
}

async function holderOfLabel({ azure }: Context, address: AzureResource, label: string): Promise<Holder | undefined> {
  const { subscriptionId, location = "" } = address;
  const path = `/subscriptions/${subscriptionId}/providers/Microsoft.Network/locations/${location}/CheckDnsNameAvailability`;
  if (isAvailable(await azure.get(path, { ...API.network, domainNameLabel: label }), "available")) return undefined;
  const deployed = await azure.find(address.id, API.network);
  if (isSame(textAt(deployed, "properties.dnsSettings.domainNameLabel"), label)) return "this stack";
  const query = `[?dnsSettings.domainNameLabel=='${label}'].id`;
  return {
    message: `Another address in ${location} has this label. Choose another, or free it if it is yours.`,
    fix: [sh`az network public-ip list --subscription ${subscriptionId} --query ${query}`],
  };
}

async function holderOfRole(
  context: Context,
  { subscriptionId }: AzureResource,
  name: string,
): Promise<Holder | undefined> {
  const path = `/subscriptions/${subscriptionId}/providers/Microsoft.Authorization/roleDefinitions`;
  const query = { ...API.roleDefinitions, $filter: `roleName eq '${name.replaceAll("'", "''")}'` };
  const [roles, deployed] = await Promise.all([context.azure.list(path, query), isDeployed(context)]);
  if (roles.length === 0) return undefined;
  if (deployed) return "this stack";
  return {
    message: "A role has this name. If an earlier stack left it, delete it.",
    fix: [sh`az role definition delete --subscription ${subscriptionId} --name ${name}`],
  };
}

async function whyUnavailable(
  { azure }: Context,
  resource: AzureResource,
  name: string,
  api: Query,
): Promise<string | undefined> {
  const { subscriptionId, azureType: type } = resource;
  const provider = `/subscriptions/${subscriptionId}/providers/${type.split("/")[0] ?? ""}`;
  const reply = await azure.checkNameAvailability(provider, api, { name, type });
  return isAvailable(reply, "nameAvailable") ? undefined : (textAt(reply, "message") ?? "The name is taken.");
}

function isAvailable(reply: unknown, field: string): boolean {
  const available = valueAt(reply, field);
  if (typeof available !== "boolean") throw new Unanswered(`Azure's reply has no ${field}.`);
  return available;
}

function rename(needs: Needs, resource: AzureResource): string[] {
  const isAccount = isOfType(resource, TOKENS.StorageAccount);
  if (!isPlatform(needs))
    return [isAccount ? "az storage account check-name --name NEW_NAME" : "az group exists --name NEW_NAME"];
  const key = ["storage", "backupStorage"].find(
    (each) => textAt(needs.config, `${each}.accountName`) === nameOf(resource.id),
  );
  // Every name that the platform derives depends on the resource group's.
  return [setConfig(needs.target, isAccount && key ? [key, "accountName"] : ["resourceGroupName"], "NEW_NAME")];
}
