// What a reviewer should see of a change. It is read from resources, so that it holds for any program and saved plan.
import { withKeptIds } from "../kept-ids";
import type { Resources } from "../resources";
import type { Aspect, Callout } from "./callout";
import { CAPACITY } from "./capacity";
import { DATA_ACCESS } from "./data-access";
import { NETWORK_ACCESS } from "./network-access";
import { PERMISSIONS } from "./permissions";
import { PROTECTION } from "./protection";

export type { Callout };

const TOPICS: readonly [Callout["topic"], readonly Aspect[]][] = [
  ["access", [...PERMISSIONS, ...DATA_ACCESS, ...NETWORK_ACCESS]],
  ["protection", PROTECTION],
  ["capacity", CAPACITY],
];

/** The changes of access, protection and capacity. A new stack has none, because it has no state to change. */
export function calloutsOf(oldResources: Resources, newResources: Resources): Callout[] {
  if (oldResources.length === 0) return [];
  const deployable = withKeptIds(oldResources, newResources);
  return TOPICS.flatMap(([topic, aspects]) =>
    aspects.flatMap((aspect) => aspect(oldResources, deployable)).map((contrast) => ({ topic, ...contrast })),
  );
}
