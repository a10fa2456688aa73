import type {
  Policies,
  Policy,
  ReportViolation,
  ResourceRemediation,
  ResourceValidation,
  ResourceValidationArgs,
  StackValidation,
} from "@pulumi/policy";
import { formatPath, type Path } from "../../components/util/paths";
import type { RuleSettings } from "./config";
import { WAIVERS_SCHEMA } from "./config-schema";
import { verdictOn } from "./evaluate";
import type { Violation } from "./field";
import { kindOfType } from "./kinds";
import type { Resource } from "./resource";
import { appliesTo, resourcesFor, type ResourceRule, type Rule, type StackRule } from "./rule";
import { markWithRule } from "./rule-of-policy";
import { resourceOf, StackCollector } from "./stack-collector";

type Container = Record<string | number, unknown>;

interface Validations {
  readonly validateResource: ResourceValidation;
  readonly remediateResource?: ResourceRemediation;
  readonly validateStack?: StackValidation;
}

/** Converts rules to the policies of a Pulumi CrossGuard `PolicyPack`, with support for waivers. */
export function asPolicies(rules: readonly Rule[]): Policies {
  const stack = new StackCollector();
  return rules.map((rule) => asPolicy(rule, stack));
}

/** The policies of one pack share a collector. */
export function asPolicy(rule: Rule, stack: StackCollector): Policy & Validations {
  return {
    name: rule.id,
    description: rule.reason,
    enforcementLevel: rule.level,
    severity: rule.severity,
    remediationSteps: rule.fix,
    configSchema: { properties: { waivers: WAIVERS_SCHEMA as object } },
    ...("check" in rule ? resourcePolicy(rule, stack) : stackPolicy(rule, stack)),
  };
}

function resourcePolicy(rule: ResourceRule, stack: StackCollector): Validations {
  return {
    validateResource: markWithRule<ResourceValidation>(rule, (args, report) => {
      if (!appliesTo(rule, kindOfType(args.type))) return;
      const resource = stack.remember(args);
      reportAll(rule, resource, rule.check(resource), args, report);
    }),
    ...(rule.remediable && { remediateResource: (args) => remediate(rule, args) }),
  };
}

function stackPolicy(rule: StackRule, stack: StackCollector): Validations {
  return {
    // Every stack rule collects, because a policy config may disable any of the others.
    validateResource: markWithRule<ResourceValidation>(rule, (args) => void stack.remember(args)),
    validateStack(args, report) {
      const inventory = stack.inventory(args);
      for (const resource of resourcesFor(rule, inventory)) {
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
    if (!waiver) report(path.length > 0 ? `${formatPath(path)}: ${message}` : message, resource.id);
  }
}

function remediate(rule: ResourceRule, args: ResourceValidationArgs): Container | undefined {
  if (!appliesTo(rule, kindOfType(args.type))) return undefined;
  const resource = resourceOf(args);
  const { waivers } = args.getConfig<RuleSettings>();
  const remediable = [...rule.check(resource)].filter(
    (violation) => violation.remedy !== undefined && !verdictOn(violation, rule, resource, waivers).waiver,
  );
  // The properties are changed in place, because a copy would lose the marks on their secrets.
  for (const { path, remedy } of remediable) setAt(args.props, path, remedy);
  return remediable.length > 0 ? args.props : undefined;
}

function setAt(container: Container, [key = "", ...rest]: Path, value: unknown): void {
  if (rest.length === 0) {
    container[key] = value;
    return;
  }
  container[key] ??= {};
  setAt(container[key] as Container, rest, value);
}
