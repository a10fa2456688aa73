// Runs a policy that was written for the plain CrossGuard API, and not with `asPolicies`.
import type {
  PolicyResource,
  ResourceValidationArgs,
  ResourceValidationPolicy,
  StackValidationPolicy,
} from "@pulumi/policy";
import type { PolicyConfig } from "../../../policies/engine/config";
import { packError } from "./load";
import { configuredLevel, configuredSettings, type TeamPolicy } from "./team-policy";
import { UnknownValueRead } from "./unknown-values";

export interface Reported {
  readonly resource: PolicyResource;
  readonly message: string;
}

export interface PolicyRun {
  readonly reported: readonly Reported[];
  /** Whether a value that is unknown stopped one of its checks. */
  readonly isPartial: boolean;
}

class NotApplicable extends Error {}

export async function runPlainPolicy(
  teamPolicy: TeamPolicy,
  resources: readonly PolicyResource[],
  config: PolicyConfig,
): Promise<PolicyRun> {
  const policy: Partial<ResourceValidationPolicy & StackValidationPolicy> = teamPolicy.policy;
  const validations = [policy.validateResource ?? []].flat();
  if (validations.length === 0 && !policy.validateStack && !policy.remediateResource) {
    const message = `The rule "${teamPolicy.id}" would check nothing. Give it validateResource or validateStack.`;
    throw packError(teamPolicy.directory, message);
  }
  const settings = configuredSettings(teamPolicy, config);
  const missing = policy.configSchema?.required?.find((name) => !(name in settings));
  if (missing !== undefined) {
    throw packError(teamPolicy.directory, `The rule "${teamPolicy.id}" needs "${missing}" in the policy config.`);
  }
  const shared = {
    getConfig: (() => settings) as ResourceValidationArgs["getConfig"],
    stackTags: new Map<string, string>(),
    notApplicable: (): never => {
      throw new NotApplicable();
    },
  };
  const remediate = configuredLevel(teamPolicy, config) === "remediate" ? policy.remediateResource : undefined;

  let isPartial = false;
  async function ifApplicable<T>(call: () => T): Promise<Awaited<T> | undefined> {
    try {
      return await call();
    } catch (error) {
      if (error instanceof UnknownValueRead) isPartial = true;
      else if (!(error instanceof NotApplicable)) throw error;
      return undefined;
    }
  }

  const reported: Reported[] = [];
  for (const resource of resources) {
    const args = { ...resource, ...shared } as ResourceValidationArgs;
    // Pulumi remediates before it validates, but nothing remediates a manifest.
    if (remediate && resource.urn.startsWith("urn:pulumi:")) {
      args.props = (await ifApplicable(() => remediate(args))) ?? args.props;
    }
    for (const validate of validations) {
      await ifApplicable(() => validate(args, (message) => reported.push({ resource, message })));
    }
  }
  await ifApplicable(() =>
    policy.validateStack?.({ ...shared, resources: [...resources] }, (message, urn) => {
      // A violation that names no resource goes to the first, which in a plan is the stack itself.
      const resource = resources.find((each) => each.urn === urn) ?? resources[0];
      if (resource) reported.push({ resource, message });
    }),
  );
  return { reported, isPartial };
}
