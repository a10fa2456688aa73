import type {
  Policies,
  ReportViolation,
  ResourceValidationArgs,
  ResourceValidationPolicy,
  StackValidationPolicy,
} from "@pulumi/policy";
import type { Path } from "../../components/util/paths";
import { WAIVERS_SCHEMA, type RuleSettings } from "./config";
import { verdictOn } from "./evaluate";
import type { Violation } from "./field";
import { kindOfType } from "./kinds";
import type { Resource } from "./resource";
import { appliesTo, type ResourceRule, type Rule, type StackRule } from "./rule";
import { resourceOf, StackCollector } from "./stack-collector";

type Container = Record<string | number, unknown>;

/** Turns rules into the policies of a CrossGuard pack. */
export function asPolicies(rules: readonly Rule[]): Policies {
  const stack = new StackCollector();
  return rules.map((rule) => ({
    name: rule.id,
    description: rule.reason,
    enforcementLevel: rule.level,
    severity: rule.severity,
    remediationSteps: rule.fix,
    configSchema: { properties: { waivers: WAIVERS_SCHEMA as object } },
    ...("check" in rule ? resourcePolicy(rule, stack) : stackPolicy(rule, stack)),
  }));
}

function resourcePolicy(rule: ResourceRule, stack: StackCollector): Partial<ResourceValidationPolicy> {
  return {
    validateResource(args, report) {
      if (!appliesTo(rule, kindOfType(args.type))) return;
      const resource = stack.remember(args);
      reportAll(rule, resource, rule.check(resource), args, report);
    },
    ...(rule.remediable && { remediateResource: (args) => remediate(rule, args) }),
  };
}

function stackPolicy(
  rule: StackRule,
  stack: StackCollector,
): Partial<ResourceValidationPolicy & StackValidationPolicy> {
  return {
    validateResource: stack.validations(),
    validateStack(args, report) {
      const inventory = stack.inventory(args);
      for (const resource of inventory.resources.filter(({ kind }) => appliesTo(rule, kind))) {
        reportAll(rule, resource, rule.checkAmong(resource, inventory), args, report);
      }
    },
  };
}

function reportAll(
  rule: Rule,
  resource: Resource,
  violations: Iterable<Violation>,
  args: Pick<ResourceValidationArgs, "getConfig">,
  report: ReportViolation,
): void {
  for (const violation of violations) {
    const { path, message, waiver } = verdictOn(violation, rule, resource, args.getConfig<RuleSettings>().waivers);
    if (!waiver) report(path.length > 0 ? `${path.join(".")}: ${message}` : message, resource.id);
  }
}

function remediate(rule: ResourceRule, args: ResourceValidationArgs): Container | undefined {
  if (!appliesTo(rule, kindOfType(args.type))) return undefined;
  const resource = resourceOf(args);
  const { waivers } = args.getConfig<RuleSettings>();
  const mendable = [...rule.check(resource)].filter(
    (violation) => violation.remedy !== undefined && !verdictOn(violation, rule, resource, waivers).waiver,
  );
  // Changed in place, because a copy would lose the marks on its secrets.
  for (const { path, remedy } of mendable) setAt(args.props, path, remedy);
  return mendable.length > 0 ? args.props : undefined;
}

function setAt(container: Container, [key = "", ...rest]: Path, value: unknown): void {
  if (rest.length === 0) {
    container[key] = value;
    return;
  }
  container[key] ??= {};
  setAt(container[key] as Container, rest, value);
}
