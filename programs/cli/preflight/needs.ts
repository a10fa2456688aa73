import { splitId } from "../../../components/catalog/azure-ids";
import { GLOBAL, regionName } from "../../../components/catalog/regions";
import { idTemplateOf, isOfType, TOKENS } from "../../../components/catalog/resource-types";
import type { ReportedWarning } from "../../../components/common/warnings";
import { formatPath, type Path } from "../../../components/util/paths";
import { SECRET_MASK, UNKNOWN } from "../../../components/util/text";
import { resourcesForPolicies } from "../../offline/inventory";
import { partsOfPlaceholder } from "../../offline/record-stack";
import type { RecordedResource } from "../../offline/recording";
import { simulateResource } from "../../offline/simulator";
import { maskSecrets, textAt, urnWithinStack, type Properties } from "../../offline/values";
import { PROVIDER_SUBSCRIPTION } from "../../platform/project-layout";
import { planStack } from "../plan-stack";
import { secretPlaceholderFor } from "../secret-placeholders";
import type { Target } from "../target";
import { isAtOrUnder, isSame, lineageOf } from "./ids";

/** A resource of the plan, with the place that it will have in Azure. */
export interface AzureResource extends RecordedResource {
  readonly id: string;
  /** Such as `Microsoft.Network/virtualNetworks/subnets`. */
  readonly azureType: string;
  readonly subscriptionId: string;
  /** Absent for a global resource, and for a child that lies wherever its parent does. */
  readonly location?: string;
}

/** What a stack asks of Azure. */
export interface Needs {
  readonly target: Target;
  readonly config: Properties;
  readonly resources: readonly AzureResource[];
  /** The Azure types in the plan that the catalog does not describe, and whose ids are therefore not known. */
  readonly unknownTypes: readonly string[];
  readonly warnings: readonly ReportedWarning[];
  /** What stands in the plan for values that it cannot know. A question that holds one is not about this stack. */
  readonly standIns: readonly string[];
  /** Masks credentials and encrypted values in anything derived from the plan. */
  readonly mask: <T>(value: T) => T;
}

/** Plans with the real subscription, because the names of storage accounts are derived from it. */
export async function planNeeds(target: Target, subscriptionId: string | undefined): Promise<Needs> {
  const standIns = [UNKNOWN, SECRET_MASK];
  const placeholderFor = (path: Path): string => {
    if (subscriptionId !== undefined && formatPath(path) === PROVIDER_SUBSCRIPTION) return subscriptionId;
    const placeholder = secretPlaceholderFor(path);
    standIns.push(...partsOfPlaceholder(placeholder));
    return placeholder;
  };
  const config = { ...target.project.config, ...(subscriptionId && { [PROVIDER_SUBSCRIPTION]: subscriptionId }) };
  const planned = await planStack({ ...target, project: { ...target.project, config } }, { placeholderFor });

  const masked = planned.recording.resources.map((each) => ({ ...each, inputs: maskSecrets(each.inputs) }));
  const all = resourcesForPolicies({ ...planned.recording, resources: masked });
  const inAzure = all.filter(({ type, custom }) => custom && type.startsWith("azure-native:"));
  const subscriptionOf = ({ provider }: RecordedResource): string | undefined =>
    textAt(all.find(({ urn }) => urn === provider)?.inputs, "subscriptionId") ?? subscriptionId;
  return {
    target,
    config: planned.config,
    resources: inAzure.filter(({ type }) => idTemplateOf(type)).map((each) => place(each, subscriptionOf(each))),
    unknownTypes: [...new Set(inAzure.map(({ type }) => type).filter((type) => !idTemplateOf(type)))],
    warnings: planned.warnings,
    standIns,
    mask: planned.maskPlaceholders,
  };
}

function place(resource: RecordedResource, subscriptionId: string | undefined): AzureResource {
  const { id } = simulateResource({ ...resource, seed: urnWithinStack(resource.urn), subscriptionId });
  const location = regionName(textAt(resource.inputs, "location") ?? GLOBAL);
  // The template has the type even where the scope in the id is unknown.
  const template = idTemplateOf(resource.type)?.replace(/^\{\w+\}/, "/subscriptions/any") ?? "";
  return {
    ...resource,
    id,
    azureType: splitId(template)?.type ?? "",
    subscriptionId: splitId(id)?.subscription ?? UNKNOWN,
    location: location === GLOBAL ? undefined : location,
  };
}

export function ofType({ resources }: Needs, token: string): AzureResource[] {
  return resources.filter((resource) => isOfType(resource, token));
}

export function isKnown({ standIns }: Pick<Needs, "standIns">, text: string): boolean {
  return !standIns.some((standIn) => text.includes(standIn));
}

/** The part of an id's lineage that the stack does not create, from the subscription inwards. */
export function existingLineageOf({ resources }: Needs, id: string): string[] {
  return lineageOf(id).filter((scope) => !resources.some((planned) => isAtOrUnder(scope, planned.id)));
}

/** The resource group around an id, if the stack creates it. */
export function plannedGroupOf(needs: Needs, id: string): AzureResource | undefined {
  return ofType(needs, TOKENS.ResourceGroup).find((group) => isSame(group.id, lineageOf(id)[1]));
}

/** Whether the stack has the platform's settings, so that a fix can name their keys. */
export function isPlatform({ config }: Needs): boolean {
  return "nodeSets" in config;
}
