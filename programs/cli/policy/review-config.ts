// Warnings about the policy config itself. A waiver is called unused only by a run that could have used it.
import { WARNINGS, type WarningId } from "../../../components/catalog/warnings";
import { sortedUnique } from "../../../components/util/collections";
import { formatPath } from "../../../components/util/paths";
import {
  hasExpired,
  levelOf,
  namesResource,
  settingsOf,
  type PolicyConfig,
  type Waiver,
} from "../../../policies/engine/config";
import type { Resource } from "../../../policies/engine/resource";
import type { Rule } from "../../../policies/engine/rule";
import type { Change } from "../../offline/changes/compare";
import { nameInUrn } from "../../offline/values";
import type { Finding } from "../report";
import { CONFIG_FILE_STACK } from "../target";
import { CHANGE_RULES } from "./change-rules";
import { isExact, matchesChange, suggestWaiver } from "./change-waiver";
import { isManifestId, stackInUrn } from "./waiver-targets";
import { judgeWarnings, levelOfWarning, matchesWarning, type PlacedWarning } from "./warnings";

/** What a run found under a policy config. */
interface Run {
  readonly config: PolicyConfig;
  /** The config's file, as the report shows it. */
  readonly file?: string;
  readonly rules: readonly Rule[];
  /** With those that are waived. */
  readonly findings: readonly Finding[];
}

export interface PlanRun extends Run {
  readonly stackUrn: string;
  /** Whether part of the program could not be simulated, so that Pulumi may see more than the plan. */
  readonly isPartial: boolean;
  readonly changes?: readonly Change[];
}

/** Manifests may be only part of a cluster, and their config may also serve a stack. */
export interface LintRun extends Run {
  readonly resources: readonly Resource[];
}

/** A waiver, and its place in the config. */
interface Listed {
  readonly id: string;
  readonly waiver: Waiver;
  readonly path: string;
}

/** The warnings that this file raises, which no run has among its findings yet. */
const OWN_WARNINGS: readonly WarningId[] = ["broad-waiver", "missing-enforcement-level", "unused-waiver"];

/** More replacements than this would bury the message. */
const MOST_SHOWN = 3;

export function reviewConfigForPlan(run: PlanRun): Finding[] {
  const { config, rules, findings, changes, stackUrn, isPartial } = run;
  const isForThisPlan = ({ waiver: { resource } }: Listed): boolean =>
    !isManifestId(resource) && [undefined, CONFIG_FILE_STACK, stackInUrn(stackUrn)].includes(stackInUrn(resource));
  const ruleIds = isPartial ? [] : enabledRuleIds(rules, config);
  const warningIds = Object.keys(WARNINGS).filter(
    (id) => levelOfWarning(config, id) !== "disabled" && !OWN_WARNINGS.some((own) => own === id),
  );
  return asFindings(run, [
    ...waiversUnder(ruleIds, config)
      .filter((listed) => isForThisPlan(listed) && !matchesViolation(listed, findings))
      .map((listed) => unused(listed, "finding")),
    ...waiversUnder(warningIds, config)
      .filter(isForThisPlan)
      .flatMap((listed) => reviewWarningWaiver(listed, findings)),
    ...waiversUnder(Object.keys(CHANGE_RULES), config).flatMap((listed) =>
      reviewChangeWaiver(listed, changes, isForThisPlan(listed)),
    ),
  ]);
}

/** Judges only a waiver that gives the full id of an object, under a rule that looks at that object alone. */
export function reviewConfigForLint(run: LintRun): Finding[] {
  const { config, rules, findings, resources } = run;
  const ids = new Set(resources.map(({ id }) => id));
  const resourceRules = rules.filter((rule) => "check" in rule);
  return asFindings(
    run,
    waiversUnder(enabledRuleIds(resourceRules, config), config)
      .filter((listed) => ids.has(listed.waiver.resource) && !matchesViolation(listed, findings))
      .map((listed) => unused(listed, "finding")),
  );
}

function asFindings({ config, file }: Run, warnings: readonly PlacedWarning[]): Finding[] {
  const placed = [...missingLevels(config), ...warnings].map((warning) => ({ ...warning, file }));
  return judgeWarnings(placed, config);
}

function missingLevels(config: PolicyConfig): PlacedWarning[] {
  const message =
    "This entry has no enforcementLevel, so Pulumi refuses the file unless every pack that it loads has a rule of " +
    'this name. Add one, such as "enforcementLevel": "mandatory".';
  return Object.keys(config)
    .filter((id) => {
      const { enforcementLevel, ...others } = settingsOf(config, id);
      return enforcementLevel === undefined && Object.keys(others).length > 0;
    })
    .map((id) => ({ rule: "missing-enforcement-level", resource: id, path: `${id}.enforcementLevel`, message }));
}

function enabledRuleIds(rules: readonly Rule[], config: PolicyConfig): string[] {
  return rules.filter((rule) => levelOf(config, rule) !== "disabled").map(({ id }) => id);
}

function waiversUnder(ids: readonly string[], config: PolicyConfig): Listed[] {
  return ids.flatMap((id) =>
    (settingsOf(config, id).waivers ?? []).map((waiver, index) => ({
      id,
      waiver,
      path: formatPath([id, "waivers", index]),
    })),
  );
}

function matchesViolation({ id, waiver }: Listed, findings: readonly Finding[]): boolean {
  return findings.some(
    ({ rule, resource }) => rule === id && namesResource(waiver, { id: resource, name: nameInUrn(resource) }),
  );
}

function reviewWarningWaiver(listed: Listed, findings: readonly Finding[]): PlacedWarning[] {
  const { id, waiver } = listed;
  const matched = findings.filter((finding) => finding.rule === id && matchesWarning(waiver, finding));
  if (matched.length === 0) return [unused(listed, "warning")];
  const paths = sortedUnique(matched.map(({ path }) => path));
  if (paths.length === 1 || hasExpired(waiver)) return [];
  const advice = `Write one for each, with its path as the resource, such as ${JSON.stringify(paths[0])}.`;
  return [
    about(listed, "broad-waiver", `This waiver excuses ${matched.length} warnings, and any later one. ${advice}`),
  ];
}

function reviewChangeWaiver(
  listed: Listed,
  changes: readonly Change[] | undefined,
  isForThisPlan: boolean,
): PlacedWarning[] {
  const { id, waiver } = listed;
  const matched = (changes ?? []).filter((change) => `change-${change.impact}` === id && matchesChange(waiver, change));
  if (changes && matched.length === 0) return isForThisPlan ? [unused(listed, "change")] : [];
  const isBroad = !isExact(waiver) || new Set(matched.map(({ urn }) => urn)).size > 1;
  if (!isBroad || hasExpired(waiver)) return [];
  const problem = isExact(waiver)
    ? "Several resources have this name, so this waiver excuses a change to each."
    : "This waiver names only a resource, so it excuses every change of this impact to it, now and later.";
  return [about(listed, "broad-waiver", `${problem} ${replacementAdvice(matched)}`)];
}

function replacementAdvice(matched: readonly Change[]): string {
  if (matched.length === 0 || matched.length > MOST_SHOWN) {
    return "Remove it, and plan --against prints a waiver for each change that is blocked.";
  }
  const replacements = matched.map((change) => JSON.stringify(suggestWaiver(change)));
  return `Keep its reason and expires, and write in its place: ${replacements.join(", ")}`;
}

function unused(listed: Listed, subject: "finding" | "warning" | "change"): PlacedWarning {
  const { id, waiver } = listed;
  const message = hasExpired(waiver)
    ? `This waiver expired on ${waiver.expires}, and matches no ${subject}. Remove it.`
    : `This waiver matches no ${subject} of ${id}. Remove it, or correct it.`;
  return about(listed, "unused-waiver", message);
}

function about({ waiver, path }: Listed, rule: WarningId, message: string): PlacedWarning {
  return { rule, resource: waiver.resource, path, message };
}
