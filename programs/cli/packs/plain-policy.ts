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

export interface Reported {
  readonly resource: PolicyResource;
  readonly message: string;
}

class NotApplicable extends Error {}

export async function runPlainPolicy(
  teamPolicy: TeamPolicy,
  resources: readonly PolicyResource[],
  config: PolicyConfig,
): Promise<Reported[]> {
  const policy: Partial<ResourceValidationPolicy & StackValidationPolicy> = teamPolicy.policy;
  const settings = configuredSettings(teamPolicy, config);
  const missing = policy.configSchema?.required?.find((name) => !(name in settings));
  if (missing !== undefined) {
    throw packError(teamPolicy.directory, `The rule "${teamPolicy.id}" needs "${missing}" in the policy config.`);
  }
  const shared = {
    getConfig: (() => settings) as <T extends object>() => T,
    stackTags: new Map<string, string>(),
    notApplicable: (): never => {
      throw new NotApplicable();
    },
  };
  const remediate = configuredLevel(teamPolicy, config) === "remediate" ? policy.remediateResource : undefined;

  const reported: Reported[] = [];
  for (const resource of resources) {
    const args = { ...resource, ...shared } as ResourceValidationArgs;
    // Pulumi remediates before it validates, but nothing remediates a manifest.
    if (remediate && resource.urn.startsWith("urn:pulumi:")) {
      args.props = (await ifApplicable(() => remediate(args))) ?? args.props;
    }
    for (const validate of [policy.validateResource ?? []].flat()) {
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
  return reported;
}

async function ifApplicable<T>(call: () => T): Promise<Awaited<T> | undefined> {
  try {
    return await call();
  } catch (error) {
    if (error instanceof NotApplicable) return undefined;
    throw error;
  }
}
