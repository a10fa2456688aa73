// Which resources Pulumi replaces, and why. The causes are those of its engine's step generator.
import { replaceOnChangesOf } from "../../../components/catalog/resource-types";
import { own } from "../../../components/util/collections";
import { UNKNOWN } from "../../../policies/engine/field";
import { nameInUrn, valueAt } from "../values";
import { asChange, cause, type Change, type Comparable } from "./change";
import { causesReplacement, classifyReplacement } from "./classify";
import { classifyRemoval } from "./components";
import { differences, type Difference } from "./differences";
import type { Pair } from "./pairs";
import { isCoveredByOption, parsePropertyPath } from "./property-paths";
import type { Providers } from "./providers";
import { simulated, type Plans } from "./resources";
import { isUnreadable } from "../unknowns";

/** The changes that cause each replacement. */
export function replacements(pairs: readonly Pair[], plans: Plans, providers: Providers): Map<Pair, Change[]> {
  const found = new Map<Pair, Change[]>();
  const replacedUrns = new Set<string>();
  const collect = (causesOf: (pair: Pair) => Change[]): boolean => {
    const sizeBefore = found.size;
    for (const pair of pairs) {
      const causes = found.has(pair) ? [] : causesOf(pair);
      if (causes.length === 0) continue;
      found.set(pair, causes);
      replacedUrns.add(pair.next.urn);
    }
    return found.size > sizeBefore;
  };

  let spreads = collect((pair) => [...byInputs(pair, plans), ...byOptions(pair, plans, providers)]);
  while (spreads) spreads = collect((pair) => byOtherResources(pair, plans, replacedUrns));
  return found;
}

function byInputs(pair: Pair, plans: Plans): Change[] {
  const { next } = pair;
  if (!next.custom) return [];
  return differences(pair.old.inputs, next.inputs).flatMap((difference) => {
    if (causesReplacement(next, difference)) {
      return asChange(next, "replace", difference, classifyReplacement(asReplaced(pair), difference, next, plans));
    }
    const { replaceOnChanges = [], ignoreChanges } = next;
    if (!isCoveredByOption(difference, replaceOnChanges) || isCoveredByOption(difference, ignoreChanges)) return [];
    return replacement(pair, plans, difference, "Its replaceOnChanges option covers this field");
  });
}

function byOptions(pair: Pair, plans: Plans, providers: Providers): Change[] {
  const { old, next } = pair;
  const causes: [Difference | undefined, string][] = [
    [providers.certainMove(pair), "Its provider now points to another place"],
    [otherImport(pair, providers), "The import option names another resource than the one that Pulumi manages"],
    [changedTrigger(pair), "Its replacementTrigger option has changed"],
    [
      old.custom === next.custom ? undefined : cause("custom", old.custom, next.custom),
      "It changes between a component and a custom resource",
    ],
  ];
  return causes.flatMap(([difference, why]) => (difference ? replacement(pair, plans, difference, why) : []));
}

/** Naming the id of the resource that Pulumi already manages changes nothing, and neither does removing the option. */
function otherImport({ old, next }: Pair, providers: Providers): Difference | undefined {
  if (next.importId === undefined) return undefined;
  const currentId = old.importId ?? simulated(old, providers.subscriptionOf(old)).id;
  return next.importId === currentId ? undefined : cause("import option", old.importId, next.importId);
}

/** Adding or removing the option replaces nothing. */
function changedTrigger({ old, next }: Pair): Difference | undefined {
  if (!old.replacementTrigger || !next.replacementTrigger) return undefined;
  if (old.replacementTrigger === next.replacementTrigger) return undefined;
  return cause("replacementTrigger option", old.replacementTrigger, next.replacementTrigger);
}

function byOtherResources(pair: Pair, plans: Plans, replacedUrns: ReadonlySet<string>): Change[] {
  const { deletedWith = [], replaceWith = [] } = pair.next;
  const leader = [deletedWith, replaceWith, sourcesOfFixedInputs(pair.next)]
    .flat()
    .find((urn) => replacedUrns.has(urn));
  if (leader === undefined) return [];
  const name = nameInUrn(leader);
  return [replacement(pair, plans, cause("replaced with", undefined, name), `It follows the replacement of ${name}`)];
}

/**
 * The resources from which those inputs come whose change replaces a resource. Such an input looks the same in both
 * plans if it is simulated or unknown, but a preview takes it to be changed once its source is replaced.
 */
function sourcesOfFixedInputs(resource: Comparable): string[] {
  const { type, inputs, inputDependencies, ignoreChanges, replaceOnChanges = [] } = resource;
  return [...replaceOnChangesOf(type), ...replaceOnChanges]
    .map(parsePropertyPath)
    .filter((path) => !isCoveredByOption({ path, old: undefined, next: undefined }, ignoreChanges))
    .flatMap(([input = "", ...rest]) => {
      if (input === "*") return Object.values(inputDependencies ?? {}).flat();
      // Pulumi tracks the sources of a whole input, so a field within it counts only if its value is not known.
      const value = valueAt(inputs, [input, ...rest].join("."));
      const mayChange = rest.length === 0 || isUnreadable(value) || own(inputs, input) === UNKNOWN;
      return mayChange ? (own(inputDependencies, input) ?? []) : [];
    });
}

function replacement(pair: Pair, plans: Plans, difference: Difference, why: string): Change {
  const old = asReplaced(pair);
  const loss = old.custom ? classifyReplacement(old, difference, pair.next, plans) : classifyRemoval(old, plans);
  return asChange(pair.next, "replace", difference, { ...loss, reason: `${why}, so it is replaced. ${loss.reason}` });
}

/** One update can both remove a resource's protection and replace it. */
function asReplaced({ old, next }: Pair): Comparable {
  return { ...old, protect: old.protect && next.protect };
}
