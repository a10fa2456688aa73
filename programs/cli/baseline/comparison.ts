import { calloutsOf } from "../../offline/changes/callouts";
import { compare, IMPACTS, type Change } from "../../offline/changes/compare";
import { invalidOption } from "../../offline/invalid-option";
import { urnWithinStack } from "../../offline/values";
import type { PlannedStack } from "../plan-stack";
import type { Callout, Edit } from "../report";
import type { Target } from "../target";
import { changesOfSecrets } from "./changed-secrets";
import { editsBetween } from "./edits";
import type { Baseline } from "./index";

export interface Comparison {
  readonly changes: Change[];
  readonly edits?: Edit[];
  readonly callouts?: Callout[];
}

/** What deploying the plan over the baseline would do. */
export async function compareWithBaseline(
  baseline: Baseline,
  planned: PlannedStack,
  target: Target,
): Promise<Comparison> {
  assertSameProject(baseline, planned, target.project.name);
  const visible = compare(baseline.resources, planned.resources);
  const hidden = baseline.config ? await changesOfSecrets(baseline.config, planned) : [];
  return {
    changes: merge(visible, hidden),
    edits: baseline.config && editsBetween(baseline.config, planned.config),
    callouts: calloutsOf(baseline.resources, planned.resources),
  };
}

/** Another project's plan shares no resource with this one, unless aliases say that the project was renamed. */
function assertSameProject({ resources: [resource], source }: Baseline, planned: PlannedStack, project: string): void {
  if (source.savedPlan === undefined || !resource) return;
  const projectOf = (urn: string): string | undefined => urnWithinStack(urn).split("::")[0];
  const other = projectOf(resource.urn);
  const formerNames = planned.resources.flatMap(({ aliases }) => aliases.map(projectOf));
  if (other === project || formerNames.includes(other)) return;
  const message = `This is a plan of the project "${String(other)}", not of "${project}". Give it a saved plan of this project.`;
  throw invalidOption("--against", source.savedPlan, message);
}

/** Adds the hidden changes that say something more, and keeps the most severe first. */
function merge(visible: Change[], hidden: Change[]): Change[] {
  const keyOf = ({ urn, action, path, impact }: Change): string => JSON.stringify([urn, action, path, impact]);
  const created = new Set(visible.filter(({ action }) => action === "create").map(({ urn }) => urn));
  const known = new Set(visible.map(keyOf));
  const more = hidden.filter((change) => !created.has(change.urn) && !known.has(keyOf(change)));
  const distinct = new Map(more.map((change) => [keyOf(change), change]));
  return [...visible, ...distinct.values()].sort((a, b) => IMPACTS.indexOf(a.impact) - IMPACTS.indexOf(b.impact));
}
