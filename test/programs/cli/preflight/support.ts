import assert from "node:assert/strict";
import { ProviderSettings } from "../../../../programs/cli/preflight/azure/provider-settings";
import { signIn } from "../../../../programs/cli/preflight/azure/sign-in";
import { CLIENT, SUBSCRIPTION, TENANT } from "./azure";

export const TARGET = { isNamed: true, stack: "dev", file: "Pulumi.dev.yaml" };

/** Instance discovery would ask Microsoft's own login host about the stand-in. */
export function environmentFor(azure) {
  return {
    ARM_METADATA_HOSTNAME: new URL(azure.url).host,
    ARM_DISABLE_INSTANCE_DISCOVERY: "true",
    ARM_SUBSCRIPTION_ID: SUBSCRIPTION,
    ARM_TENANT_ID: TENANT,
    ARM_CLIENT_ID: CLIENT,
  };
}

/** The real SDK, which trusts the stand-in, retries at once, and may send to nothing else. */
export function clientOptionsFor(azure) {
  const sendRequest = (request, next) => {
    assert.equal(new URL(request.url).origin, azure.url);
    return next(request);
  };
  return {
    agent: azure.agent,
    retryOptions: { retryDelayInMs: 1, maxRetryDelayInMs: 1 },
    additionalPolicies: [{ position: "perRetry" as const, policy: { name: "loopbackOnly", sendRequest } }],
  };
}

export function signInTo(azure, environment: object = { ARM_CLIENT_SECRET: "open" }, config = {}, secretKeys = []) {
  const settings = new ProviderSettings(TARGET, { config, secretKeys }, { ...environmentFor(azure), ...environment });
  return signIn(settings, clientOptionsFor(azure));
}
