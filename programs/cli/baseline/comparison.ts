import { repeats } from "../../../components/util/collections";
import { redactorFor, type Redactor } from "../../../components/util/credentials";
import { calloutsOf } from "../../offline/changes/callouts";
import { compare, IMPACTS, type Change, type Comparable } from "../../offline/changes/compare";
import { invalidOption } from "../../offline/invalid-option";
import { urnWithinStack } from "../../offline/values";
import { redactResources, type PlannedStack } from "../plan-stack";
import type { Callout, Edit } from "../report";
import type { Target } from "../target";
import { changesOfSecrets } from "./changed-secrets";
import { editsBetween } from "./edits";
import type { Baseline } from "./index";
import { withMaskedValues } from "./masked-values";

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
  const redactOld = redactorFor([baseline.config, baseline.resources.map(({ inputs }) => inputs)]);
  // Both sides lose the credentials of both, so that masking alone makes no difference between them.
  const redact: Redactor = (value) => redactOld(planned.maskPlaceholders(value));
  const before = redactResources(baseline.resources, redact);
  const after = redactResources(planned.resources, redact);
  const changesBetween = (old: readonly Comparable[], next: readonly Comparable[]): Change[] => compare(old, next);

  // A plan that records its config was redacted when it was saved, so a change of a credential cannot be seen in it.
  const isRedacted = baseline.source.savedPlan !== undefined && baseline.config !== undefined;
  const { config, resources } = planned.unredacted;
  const hiddenChanges = [
    ...(isRedacted ? [] : changesBetween(baseline.resources, resources).map(withMaskedValues)),
    ...(baseline.config ? await changesOfSecrets(baseline.config, planned) : []),
  ];
  const hiddenEdits = baseline.config && !isRedacted ? editsBetween(baseline.config, config).map(withMaskedValues) : [];
  const edits = baseline.config && editsBetween(redact(baseline.config), redact(config));
  return {
    changes: mergeChanges(changesBetween(before, after), redact(hiddenChanges)),
    edits: edits && firstOfEach([...edits, ...redact(hiddenEdits)], ({ path }) => path),
    callouts: calloutsOf(before, after),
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
function mergeChanges(visible: Change[], hidden: Change[]): Change[] {
  const keyOf = ({ urn, action, path, impact }: Change): string => JSON.stringify([urn, action, path, impact]);
  const created = new Set(visible.filter(({ action }) => action === "create").map(({ urn }) => urn));
  const known = new Set(visible.map(keyOf));
  const more = firstOfEach(hidden, keyOf).filter((change) => !created.has(change.urn) && !known.has(keyOf(change)));
  return [...visible, ...more].sort((a, b) => IMPACTS.indexOf(a.impact) - IMPACTS.indexOf(b.impact));
}

function firstOfEach<T>(items: T[], keyOf: (item: T) => string): T[] {
  const repeated = new Set(repeats(items, keyOf).map(([repeat]) => repeat));
  return items.filter((item) => !repeated.has(item));
}
