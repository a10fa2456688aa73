import * as providerConfig from "@pulumi/azure-native/config";
import assert from "node:assert/strict";
import { providerFor } from "../../../components/azure/network/other-subscription";
import { mapKeys } from "../../../components/util/collections";
import { revealSecrets } from "../../../programs/offline/values";
import { record } from "../../support/record";
import { HUB_SUBSCRIPTION } from "../../support/stacks";

async function inputsWith(config, environment = {}) {
  const before = process.env;
  process.env = { ...before, ARM_ENVIRONMENT: "", AZURE_ENVIRONMENT: "", ...environment };
  try {
    const program = () => void providerFor("hub", HUB_SUBSCRIPTION, undefined);
    const stack = await record(
      program,
      mapKeys(config, (key) => `azure-native:${key}`),
    );
    return stack.inputs("providers:azure-native");
  } finally {
    process.env = before;
  }
}

describe("the provider of another subscription", () => {
  for (const [source, config, environment, expected] of [
    ["the stack's config", { environment: "china" }, { ARM_ENVIRONMENT: "usgovernment" }, "china"],
    ["ARM_ENVIRONMENT", {}, { ARM_ENVIRONMENT: "usgovernment", AZURE_ENVIRONMENT: "china" }, "usgovernment"],
    ["AZURE_ENVIRONMENT", {}, { AZURE_ENVIRONMENT: "china" }, "china"],
    ["a government region", { location: "usgovvirginia" }, {}, "usgovernment"],
    ["a public region", { location: "westus3" }, {}, "public"],
    ["nothing", {}, {}, "public"],
  ] as const) {
    it(`takes its cloud from ${source}`, async () => {
      assert.equal((await inputsWith(config, environment)).environment, expected);
    });
  }

  it("gets every setting that the SDK knows, except the subscription and the region", async () => {
    const keys = Object.keys(providerConfig).filter((key) => !["subscriptionId", "location"].includes(key));
    assert.ok(keys.includes("oidcTokenFilePath"));
    const valueOf = (key) => (/^(use|disable)/.test(key) ? "true" : key.endsWith("Ids") ? '["a"]' : `the ${key}`);
    const config = Object.fromEntries(keys.map((key) => [key, valueOf(key)]));
    const inputs = await inputsWith({ ...config, subscriptionId: "own" });
    assert.deepEqual(revealSecrets(inputs), { ...config, subscriptionId: HUB_SUBSCRIPTION });
    assert.notEqual(inputs.oidcRequestToken, config.oidcRequestToken);
  });

  it("puts no credential of the environment into the state, where it would expire", async () => {
    const environment = { ARM_USE_OIDC: "true", ARM_OIDC_TOKEN: "a", ACTIONS_ID_TOKEN_REQUEST_TOKEN: "b" };
    assert.deepEqual(await inputsWith({}, environment), { environment: "public", subscriptionId: HUB_SUBSCRIPTION });
  });
});
