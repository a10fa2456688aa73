// What follows when a resource's provider points to another subscription, region or cluster.
import { isDeepStrictEqual } from "node:util";
import { replaceOnChangesOf, type Consequence } from "../../../components/catalog/resource-types";
import { refused, unclassified } from "../../../components/catalog/resource-types/consequences";
import { sortedUnique } from "../../../components/util/collections";
import { packageOf, placementSettings } from "../provider-config";
import { nameInUrn, textAt, urnWithinStack, type Properties } from "../values";
import { asChange, cause, type Change, type Comparable } from "./change";
import type { Difference } from "./differences";
import type { Pair } from "./pairs";
import type { Resources } from "./resources";
import { isUnreadable } from "../unknowns";

/** A setting that differs between the providers of one resource. */
interface Move extends Difference {
  readonly key: string;
}

const CLUSTER_KEYS = ["kubeconfig", "context", "cluster"];

const STAYS_IN_SUBSCRIPTION = refused(
  "Pulumi does not move this provider's existing resources to the other subscription, but creates new ones there.",
  "Undo the change, or create a new stack in that subscription and move the data to it.",
);
const STAYS_IN_REGION = refused(
  "Existing resources that take their location from this provider stay where they are, and only new ones go elsewhere.",
  "Undo the change. If only new resources are meant, waive it.",
);
const MAY_BE_ANOTHER_SUBSCRIPTION = unclassified(
  "Only one of the plans names its subscription, so this may be another than the one in which the stack runs.",
  "Compare it with the resource ids in `pulumi stack export`. If it is the same subscription, waive this change.",
);
const MAY_REPLACE_ALL = unclassified(
  "If this setting points the provider to another place, its resources are replaced and lose their data.",
  "Check with `pulumi preview` that nothing is replaced, then waive this change.",
);

/** The providers of two plans. */
export class Providers {
  private readonly declared = new Map<Comparable, Comparable | undefined>();

  constructor(...plans: Resources[]) {
    for (const resources of plans) {
      const byUrn = new Map(resources.map((resource) => [urnWithinStack(resource.urn), resource]));
      for (const resource of resources) this.declared.set(resource, byUrn.get(urnWithinStack(resource.provider ?? "")));
    }
  }

  subscriptionOf(resource: Comparable): string | undefined {
    return textAt(this.settingsOf(resource), "subscriptionId");
  }

  /** Whether both resources go to the same subscription or cluster, as far as the plans tell. */
  agree(pair: Pair): boolean {
    return this.movesOf(pair).every(({ key }) => key === "location");
  }

  /** The setting for which the Kubernetes provider replaces every resource. The Azure provider has none. */
  certainMove(pair: Pair): Difference | undefined {
    if (packageOf(pair.next.type) !== "kubernetes") return undefined;
    return this.movesOf(pair).find(
      (move) => move.key === "renderYamlToDirectory" || (move.key === "clusterIdentifier" && isSetInBoth(move)),
    );
  }

  /** One change for each setting of a provider, however many resources use that provider. */
  doubtfulMoves(pairs: readonly Pair[]): Change[] {
    const changes = pairs.flatMap((pair) =>
      this.movesOf(pair).flatMap((move) => {
        const consequence = consequenceOf(move, pair.next);
        return consequence ? asChange({ urn: providerUrnOf(pair.next) }, "update", move, consequence) : [];
      }),
    );
    return [...new Map(changes.map((change) => [JSON.stringify(change), change])).values()];
  }

  private movesOf({ old, next }: Pair): Move[] {
    // Earlier releases did not save the settings of a default provider.
    if (!this.settingsOf(old) && !next.provider) return [];
    const before = this.settingsOf(old) ?? {};
    const after = this.settingsOf(next) ?? {};
    const identifiesCluster = Boolean(before.clusterIdentifier && after.clusterIdentifier);
    return sortedUnique([...Object.keys(before), ...Object.keys(after)])
      .filter((key) => !(identifiesCluster && CLUSTER_KEYS.includes(key)))
      .flatMap((key) => {
        const isHidden = isUnreadable(before[key]) && isUnreadable(after[key]);
        const move = isHidden
          ? cause(`source of the provider's ${key}`, this.sourcesOf(old), this.sourcesOf(next))
          : cause(`provider's ${key}`, normalize(key, before[key]), normalize(key, after[key]));
        return isDeepStrictEqual(move.old, move.next) ? [] : { ...move, key };
      });
  }

  private settingsOf(resource: Comparable): Properties | undefined {
    const provider = this.declared.get(resource);
    return provider ? placementSettings(packageOf(resource.type), provider.inputs) : resource.providerConfig;
  }

  /** All that tells two hidden settings apart: the resources from which they are read, or else their provider. */
  private sourcesOf(resource: Comparable): string[] {
    const { urn = "", dependencies = [] } = this.declared.get(resource) ?? {};
    return sortedUnique((dependencies.length > 0 ? dependencies : [urn]).map(nameInUrn));
  }
}

function consequenceOf(move: Move, { type, inputs }: Comparable): Consequence | undefined {
  switch (`${packageOf(type)}:${move.key}`) {
    case "azure-native:subscriptionId":
      return isSetInBoth(move) ? STAYS_IN_SUBSCRIPTION : MAY_BE_ANOTHER_SUBSCRIPTION;
    case "azure-native:location": {
      const inheritsLocation = inputs.location === undefined && replaceOnChangesOf(type).includes("location");
      return inheritsLocation && isSetInBoth(move) ? STAYS_IN_REGION : undefined;
    }
    case "kubernetes:clusterIdentifier":
      // The provider replaces nothing when the identifier is added or removed.
      return undefined;
    case "kubernetes:namespace":
      return (textAt(inputs, "metadata.namespace") ?? inputs.namespace) ? undefined : MAY_REPLACE_ALL;
    default:
      return MAY_REPLACE_ALL;
  }
}

function isSetInBoth({ old, next }: Difference): boolean {
  return [old, next].every((value) => value !== undefined && !isUnreadable(value));
}

/** Azure ignores letter case, and takes `West US 3` for `westus3`. */
function normalize(key: string, value: unknown): unknown {
  const isAzureName = typeof value === "string" && (key === "subscriptionId" || key === "location");
  return isAzureName ? value.toLowerCase().replaceAll(" ", "") : value;
}

function providerUrnOf({ urn, type, provider }: Comparable): string {
  const [stack, project] = urn.split("::");
  return provider ?? `${stack}::${project}::pulumi:providers:${packageOf(type)}::default`;
}
