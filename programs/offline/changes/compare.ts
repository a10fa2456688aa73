import type { Impact } from "../../../components/catalog/resource-types";
import { compareText } from "../../../components/util/collections";
import type { RecordedRead } from "../recording";
import { adviseOnHandOver } from "./advice/hand-over";
import { adviseOnProfile } from "./advice/profile";
import { asChange, WHOLE_RESOURCE, type Change, type Comparable } from "./change";
import { classifyCreation } from "./classify";
import { withoutPlainComponents } from "./components";
import { deletions, rivalries } from "./deletions";
import { allowForDrain } from "./drain";
import { withKeptIds } from "./kept-ids";
import { optionChanges } from "./options";
import { matchResources } from "./pairs";
import { Providers } from "./providers";
import { replacements } from "./replacements";
import type { Resources } from "./resources";
import { joinShards } from "./shards";
import { slurmChanges } from "./slurm";
import { updates, updatesDespiteReplacement } from "./updates";

export type { Change, Comparable };

/** Ordered from the most to the least severe. */
export const IMPACTS: readonly Impact[] = ["loses-data", "refused", "unclassified", "interrupts", "safe"];

/** What is known of two plans besides their resources. */
export interface Circumstances {
  /** The existing resources that the new plan looks up. */
  readonly reads?: readonly RecordedRead[];
  readonly oldProfile?: string;
  readonly newProfile?: string;
}

/** What deploying the new resources over the old ones would do, with the most severe changes first. */
export function compare(deployed: Resources, planned: Resources, circumstances: Circumstances = {}): Change[] {
  const oldResources = joinShards(deployed);
  const newResources = withKeptIds(oldResources, joinShards(planned));
  const { reads = [], oldProfile, newProfile } = circumstances;
  const plans = { before: oldResources, after: newResources };
  const matching = withoutPlainComponents(matchResources(oldResources, newResources), oldResources);
  const providers = new Providers(oldResources, newResources);
  const replaced = replacements(matching.kept, plans, providers);
  const staying = matching.kept.filter((pair) => !replaced.has(pair));

  const found = [
    ...matching.created.map((next) => asChange(next, "create", WHOLE_RESOURCE, classifyCreation(next, plans))),
    ...[...replaced].flatMap(([pair, causes]) => [...causes, ...updatesDespiteReplacement(pair, causes, plans)]),
    ...staying.flatMap((pair) => updates(pair, plans)),
    ...matching.kept.flatMap(optionChanges),
    ...providers.doubtfulMoves(staying),
    ...deletions(matching, plans, reads, providers),
    ...rivalries(matching),
    ...slurmChanges(plans, matching.kept),
  ];
  const judged = adviseOnHandOver(allowForDrain(found, plans, matching), newResources, matching);
  const hasNewProfile = oldProfile !== undefined && newProfile !== undefined && oldProfile !== newProfile;
  return (hasNewProfile ? adviseOnProfile(judged, matching) : judged).sort(
    (a, b) => IMPACTS.indexOf(a.impact) - IMPACTS.indexOf(b.impact) || compareText(a.urn, b.urn),
  );
}
