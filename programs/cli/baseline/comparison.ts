import { own } from "../../../components/util/collections";
import { redactorFor, type Redactor } from "../../../components/util/credentials";
import { calloutsOf } from "../../offline/changes/callouts";
import { compare, type Change, type Comparable } from "../../offline/changes/compare";
import { invalidOption } from "../../offline/invalid-option";
import { typeChainInUrn, urnWithinStack, type Properties } from "../../offline/values";
import { PROVIDER_SUBSCRIPTION } from "../../platform/project-layout";
import { planWithConfig, redactResources, type PlannedStack } from "../plan-stack";
import type { Callout, Edit } from "../report";
import type { Target } from "../target";
import { changesOfSecrets } from "./changed-secrets";
import { editsBetween, editsOfUsersFile } from "./edits";
import { mergeChanges, mergeEdits, withMaskedValues } from "./hidden-differences";
import type { Baseline } from "./index";

export interface Comparison {
  readonly changes: Change[];
  readonly edits?: Edit[];
  readonly callouts?: Callout[];
}

const AZURE_PROVIDER = "pulumi:providers:azure-native";

/** What deploying the plan over the baseline would do. */
export async function compareWithBaseline(
  baseline: Baseline,
  planned: PlannedStack,
  target: Target,
): Promise<Comparison> {
  assertSameProject(baseline, planned, target.project.name);
  const comparison = await comparePlans(baseline, planned);
  const ofProvider = comparison.changes.filter(({ urn }) => typeChainInUrn(urn) === AZURE_PROVIDER);
  const { config } = planned.unredacted;
  if (!baseline.config || ofProvider.length === 0 || !isSimulatedOnOneSide(baseline.config, config)) return comparison;

  // Every id would seem to change. What is in doubt is only whether the subscription does, which `ofProvider` says.
  const aligned = await planWithConfig(target, {
    ...config,
    [PROVIDER_SUBSCRIPTION]: own(baseline.config, PROVIDER_SUBSCRIPTION),
  });
  const { changes, callouts } = await comparePlans(baseline, aligned);
  return { changes: mergeChanges(changes, ofProvider), edits: comparison.edits, callouts };
}

/** Whether one config has the subscription as plain text and the other encrypted, or only one has it at all. */
function isSimulatedOnOneSide(old: Properties, next: Properties): boolean {
  return typeof own(old, PROVIDER_SUBSCRIPTION) !== typeof own(next, PROVIDER_SUBSCRIPTION);
}

async function comparePlans(baseline: Baseline, planned: PlannedStack): Promise<Comparison> {
  const circumstances = { reads: planned.recording.reads, oldProfile: baseline.profile, newProfile: planned.profile };
  const changesBetween = (old: readonly Comparable[], next: readonly Comparable[]): Change[] =>
    compare(old, next, circumstances);
  const redactOld = redactorFor([baseline.config, baseline.resources.map(({ inputs }) => inputs)]);
  // Both sides lose the credentials of both, so that masking alone makes no difference between them.
  const redact: Redactor = (value) => redactOld(planned.maskPlaceholders(value));
  const before = redactResources(baseline.resources, redact);
  const after = redactResources(planned.resources, redact);

  // A plan that records its config was redacted when it was saved, so a change of a credential cannot be seen in it.
  const isRedacted = baseline.source.savedPlan !== undefined && baseline.config !== undefined;
  const { config, resources } = planned.unredacted;
  const hiddenChanges = [
    ...(isRedacted ? [] : changesBetween(baseline.resources, resources).map(withMaskedValues)),
    ...(baseline.config ? await changesOfSecrets(baseline.config, planned) : []),
  ];
  const hiddenEdits = baseline.config && !isRedacted ? editsBetween(baseline.config, config).map(withMaskedValues) : [];
  return {
    changes: mergeChanges(changesBetween(before, after), redact(hiddenChanges)),
    edits: baseline.config && [
      ...mergeEdits(editsBetween(redact(baseline.config), redact(config)), redact(hiddenEdits)),
      ...redact(editsOfUsersFile(baseline.usersFromFile, planned.usersFromFile)),
    ],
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
