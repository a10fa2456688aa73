// What each resource provider says of itself: whether the subscription has registered it, and where it is offered.
import { regionName } from "../../../../components/catalog/regions";
import { groupBy } from "../../../../components/util/collections";
import type { Path } from "../../../../components/util/paths";
import { listed } from "../../../../components/util/prose";
import { arrayAt, textAt } from "../../../offline/values";
import { nodePoolsOf } from "../../../offline/node-pools";
import { PROVIDER_LOCATION } from "../../../platform/project-layout";
import { registrationsOf } from "../../subscription";
import { API } from "../azure/api-versions";
import { NOT_KNOWN, type Reader } from "../azure/reader";
import { requiredText, stringsAt } from "../azure/replies";
import { setConfig, sh } from "../commands";
import { isSame } from "../ids";
import { isKnown, isPlatform, type AzureResource, type Needs } from "../needs";
import { attempt, failed, forEach, passed, Unanswered, type Result } from "../results";
import type { Context } from "./check";

export function checkRegistrations({ needs, session, azure }: Context): Promise<Result[]> {
  return forEach(
    groupBy(needs.resources, ({ subscriptionId }) => subscriptionId),
    ([subscriptionId, resources]) =>
      forEach(registrationsOf(resources, nodePoolsOf(resources)), (name) => {
        const subject = isSame(subscriptionId, session.subscriptionId) ? name : `${name} in ${subscriptionId}`;
        return attempt(subject, () => checkRegistration(azure, subscriptionId, name, subject));
      }),
  );
}

/** A feature's name is its provider's, a slash and its own. */
async function checkRegistration(
  azure: Reader,
  subscriptionId: string,
  name: string,
  subject: string,
): Promise<Result> {
  const [namespace = "", feature] = name.split("/");
  const registerProvider = sh`az provider register --subscription ${subscriptionId} --namespace ${namespace} --wait`;
  if (feature === undefined) {
    const state = requiredText(await providerOf(azure, subscriptionId, namespace), "registrationState");
    return isSame(state, "Registered")
      ? passed(subject, "The provider is registered.")
      : failed(subject, `The provider is ${state}.`, [registerProvider]);
  }
  const path = `/subscriptions/${subscriptionId}/providers/Microsoft.Features/providers/${namespace}/features/${feature}`;
  const state = requiredText(await azure.get(path, API.features), "properties.state");
  if (isSame(state, "Registered")) return passed(subject, "The feature is registered.");
  return failed(subject, `The feature is ${state}. Once it is Registered, register its provider again.`, [
    sh`az feature register --subscription ${subscriptionId} --namespace ${namespace} --name ${feature}`,
    registerProvider,
  ]);
}

/** Not every region has NetApp Files or Managed Lustre, for example. */
export function checkRegion(context: Context): Promise<Result[]> {
  // A child lies where its parent does, and its provider need not list it.
  const regional = context.needs.resources.filter(
    ({ location, azureType }) => location && azureType.split("/").length === 2,
  );
  const groups = groupBy(regional, ({ azureType, subscriptionId, location }) =>
    [azureType, subscriptionId, location].join(),
  );
  return forEach(
    [...groups.values()].flatMap((same) => same.slice(0, 1)),
    (resource) => attempt(resource.azureType, () => checkOffered(context, resource)),
  );
}

async function checkOffered({ needs, azure }: Context, resource: AzureResource): Promise<Result> {
  const { azureType, subscriptionId, location = "" } = resource;
  if (!isKnown(needs, location)) throw new Unanswered(NOT_KNOWN);
  const [namespace = "", type] = azureType.split("/");
  const types = arrayAt(await providerOf(azure, subscriptionId, namespace), "resourceTypes");
  const entry = types.find((each) => isSame(textAt(each, "resourceType"), type));
  const regions = stringsAt(entry, "locations").map(regionName).sort();
  if (regions.length === 0) throw new Unanswered("Azure lists no region for this type.");
  if (regions.includes(location)) return passed(azureType, `It is offered in ${location}.`);
  const message = `It is not offered in ${location}. Do without it, or choose one of ${listed(regions, Infinity)}.`;
  return failed(azureType, message, [setConfig(needs.target, locationSettingOf(needs, azureType), "REGION")]);
}

function locationSettingOf(needs: Needs, azureType: string): Path {
  const isForDashboards = /^Microsoft\.(Dashboard|Monitor|AlertsManagement)\//.test(azureType);
  if (isForDashboards && isPlatform(needs)) return ["monitoring", "dashboardsLocation"];
  return ["location" in needs.config ? "location" : PROVIDER_LOCATION];
}

function providerOf(azure: Reader, subscriptionId: string, namespace: string): Promise<unknown> {
  return azure.get(`/subscriptions/${subscriptionId}/providers/${namespace}`, API.resources);
}
