// A plan simulates a resource's id from its inputs, even from those that `ignoreChanges` keeps Pulumi from applying.
import { mapValues, own } from "../../../components/util/collections";
import { textFrom } from "../seeded";
import { urnWithinStack } from "../values";
import type { Comparable } from "./change";
import { differences } from "./differences";
import { matchResources, type Pair } from "./pairs";
import { isCoveredByOption } from "./property-paths";
import { Providers } from "./providers";
import { replacements } from "./replacements";
import { simulated, type Resources } from "./resources";

/** A resource's id in the new plan, and the id that it has after a deployment. */
interface KeptId {
  readonly planned: string;
  readonly kept: string;
}

/**
 * The new plan as a deployment over the old one would see it: an input that is another resource's id has the id which
 * that resource keeps. A value that only contains the id or the name stays as planned, because nothing shows whether the
 * program took that part from the resource or from the ignored input.
 */
export function withKeptIds(before: Resources, after: Resources): Resources {
  const { kept } = matchResources(before, after);
  const providers = new Providers(before, after);
  const candidates = kept.flatMap((pair) => {
    const id = keptIdOf(pair, providers, before);
    return id ? [{ pair, id }] : [];
  });
  if (candidates.length === 0) return after;

  // A replacement is a new resource, which does not keep the id.
  const replaced = replacements(kept, { before, after }, providers);
  const idsByUrn = new Map(
    candidates.filter(({ pair }) => !replaced.has(pair)).map(({ pair, id }) => [pair.next.urn, id]),
  );
  return after.map((resource) => usingKeptIds(resource, idsByUrn));
}

function keptIdOf(pair: Pair, providers: Providers, before: Resources): KeptId | undefined {
  const { next } = pair;
  if (next.ignoreChanges.length === 0) return undefined;
  const subscriptionId = providers.subscriptionOf(next);
  const planned = simulated(next, subscriptionId).id;
  const kept = simulated(withoutIgnoredEdits(pair), subscriptionId).id;
  return planned === kept ? undefined : { planned, kept: asInOldPlan(kept, pair.old, before) };
}

/** A plan saved by the first release has a suffix on the simulated name of an auto-named child, such as a secret. */
function asInOldPlan(id: string, { urn }: Comparable, before: Resources): string {
  const suffixed = id + textFrom(urnWithinStack(urn), 8);
  return before.some(({ inputs }) => Object.values(inputs).includes(suffixed)) ? suffixed : id;
}

/** An input gets its old value back only if every difference within it is ignored. */
function withoutIgnoredEdits({ old, next }: Pair): Comparable {
  const applied = differences(old.inputs, next.inputs).filter((edit) => !isCoveredByOption(edit, next.ignoreChanges));
  const inputs = mapValues({ ...old.inputs, ...next.inputs }, (_, key) =>
    own(applied.some(({ path }) => path[0] === key) ? next.inputs : old.inputs, key),
  );
  return { ...next, inputs };
}

/** An id that the program writes out itself is deployed as written, so the input must come from that resource alone. */
function usingKeptIds(resource: Comparable, idsByUrn: ReadonlyMap<string, KeptId>): Comparable {
  const inputs = mapValues(resource.inputs, (value, key) => {
    const [source = "", ...otherSources] = own(resource.inputDependencies, key) ?? [];
    const id = otherSources.length === 0 ? idsByUrn.get(source) : undefined;
    return id && value === id.planned ? id.kept : value;
  });
  return { ...resource, inputs };
}
