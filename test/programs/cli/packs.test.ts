import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { join } from "node:path";
import { azureSlurm } from "../../support/cli";
import { ROOT, temporaryProject, writeTemporary } from "../../support/files";
import { azureSlurmInProcess, planInProcess } from "../../support/in-process";
import { SMALL, stackText } from "../../support/stacks";

const POLICY_SDK = createRequire(__filename)("@pulumi/policy");
const CONFIG_MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\n  labels: { tier: web }\n";

const OWNER_RULE = `{
  id: "owner-label", level: "mandatory", severity: "low", reason: "Nobody answers for it.", fix: "Add the label.",
  kinds: [Kind.ConfigMap],
  *check({ props }) {
    const label = props.at("metadata.labels.owner");
    if (label.isEmpty) yield label.violation("It has no owner.");
  },
}`;

const PLAIN_POLICY = `{
  name: "tier", description: "Only some tiers exist.",
  configSchema: { properties: { tiers: { type: "array", default: ["db"] } } },
  validateResource: async ({ type, props, getConfig, notApplicable }, report) => {
    if (type !== "kubernetes:core/v1:ConfigMap") notApplicable();
    await new Promise((done) => setImmediate(done));
    if (!getConfig().tiers.includes(props.metadata.labels.tier)) report("There is no such tier.");
  },
}`;

function pack(code, files = {}) {
  return temporaryProject({
    "PulumiPolicy.yaml": "runtime: nodejs\n",
    "index.js": `
      const { PolicyPack, validateResourceOfType } = require("@pulumi/policy");
      const { asPolicies, Kind, storageRules } = require(${JSON.stringify(join(ROOT, "dist/policies"))});
      ${code}`,
    ...files,
  });
}

const packOf = (...rules) => pack(`new PolicyPack("team", { policies: asPolicies([${rules}]) });`);
const configFlag = (config) => ["--policy-config", writeTemporary("policy.json", JSON.stringify(config))];

async function lint(directory, ...more) {
  const args = ["lint", writeTemporary("map.yaml", CONFIG_MAP), "--policy-pack", directory, "--format", "json"];
  const { status, stdout } = await azureSlurmInProcess([...args, ...more]);
  return { status, ...JSON.parse(stdout) };
}

describe("--policy-pack", () => {
  // Loading a pack replaces the console and the policy SDK's exports, which other tests in this process use.
  const { console } = globalThis;
  afterEach(() => {
    globalThis.console = console;
    require.cache[require.resolve("@pulumi/policy")].exports = POLICY_SDK;
  });

  it("reports a team's rule with its path and line, whatever the pack logs", () => {
    const noisy = pack(`console.log("loading"); new PolicyPack("team", { policies: asPolicies([${OWNER_RULE}]) });`);
    const args = ["lint", "-", "--policy-pack", noisy, "--format", "json"];
    const { status, stdout } = azureSlurm(args, { input: CONFIG_MAP });
    const { findings } = JSON.parse(stdout);
    assert.deepEqual(
      [status, findings.map(({ rule, path, line, message }) => [rule, path, line, message])],
      [1, [["owner-label", "metadata.labels.owner", 5, "It has no owner. Add the label."]]],
    );
  });

  it("lets the policy config waive a team's rule", async () => {
    const waivers = [{ resource: "settings", reason: "It is going away.", expires: "2999-01-01" }];
    const config = { "owner-label": { enforcementLevel: "mandatory", waivers } };
    const { status, waived } = await lint(packOf(OWNER_RULE), ...configFlag(config));
    assert.deepEqual([status, waived.map(({ rule }) => rule)], [0, ["owner-label"]]);
  });

  it("runs a plain CrossGuard policy at its pack's level, with its settings", async () => {
    // Two copies, because a process loads a file only once.
    const plain = () => pack(`new PolicyPack("team", { enforcementLevel: "mandatory", policies: [${PLAIN_POLICY}] });`);
    const { status, findings } = await lint(plain());
    assert.deepEqual([status, findings.map(({ message }) => message)], [1, ["There is no such tier."]]);
    const allowed = await lint(plain(), ...configFlag({ tier: { enforcementLevel: "mandatory", tiers: ["web"] } }));
    assert.deepEqual([allowed.status, allowed.findings], [0, []]);
  });

  it("gives a plain policy's description for a violation without a message", async () => {
    const silent = PLAIN_POLICY.replace('"There is no such tier."', '""');
    const { findings } = await lint(pack(`new PolicyPack("team", { policies: [${silent}] });`));
    assert.deepEqual(
      findings.map(({ message }) => message),
      ["Only some tiers exist."],
    );
  });

  it("says that a plain policy did not check a value that is unknown, and lets it check the rest", async () => {
    const project = temporaryProject({
      "Pulumi.yaml": "name: team\nruntime: nodejs\n",
      "index.js": `
        const { CustomResource, StackReference } = require("@pulumi/pulumi");
        new CustomResource("acme:index:Disk", "unknown", { sizes: [new StackReference("a/b/c").getOutput("size")] });
        new CustomResource("acme:index:Disk", "large", { sizes: [2] });`,
    });
    const plain = pack(`
      const check = ({ props, urn }, report) => props.sizes?.some((size) => size !== 1) && report("Too large.", urn);
      new PolicyPack("plain", { enforcementLevel: "mandatory", policies: [
        { name: "each", description: "d", validateResource: check },
        { name: "whole", description: "d", validateStack: ({ resources }, report) =>
          check(resources.find(({ name }) => name === "unknown"), report) },
      ] });`);
    const { stdout } = await azureSlurmInProcess([
      "plan",
      "--cwd",
      project,
      "--policy-pack",
      plain,
      "--format",
      "json",
    ]);
    assert.deepEqual(
      JSON.parse(stdout).findings.map(({ rule, resource, path }) => [rule, path || resource.split("::").at(-1)]),
      [
        ["each", "large"],
        ["not-simulated", "pulumi:pulumi:StackReference"],
        ["not-simulated", "each"],
        ["not-simulated", "whole"],
      ],
    );
  });

  it("checks a plan with several packs, and runs a packaged rule only once", async () => {
    const plain = pack(`
      const { StorageAccount } = require("@pulumi/azure-native/storage");
      new PolicyPack("plain", { policies: [
        { name: "typed", description: "d", validateResource: validateResourceOfType(StorageAccount, (account, _, report) => report(account.kind)) },
        { name: "whole", description: "d", validateStack: ({ resources }, report) => {
          const share = resources.find(({ type }) => type.endsWith(":FileShare"));
          report(share.propertyDependencies.accountName.find(({ type }) => type.endsWith(":StorageAccount")).type);
        } },
        { name: "off", description: "d", enforcementLevel: "disabled", validateStack: (_, report) => report("Ran.") },
      ] });`);
    const packs = [plain, packOf("...storageRules"), join(ROOT, "policies/all"), `${plain}/`];
    const { findings } = await planInProcess(
      stackText(SMALL),
      ...packs.flatMap((directory) => ["--policy-pack", directory]),
    );
    const found = (id) => findings.filter(({ rule }) => rule === id);
    assert.deepEqual(
      ["typed", "whole", "off"].flatMap(found).map(({ resource, message }) => [resource.split("::").at(-1), message]),
      [
        ["platform-storage", "FileStorage"],
        ["slurm-platform-plan", "azure-native:storage:StorageAccount"],
      ],
    );
    assert.equal(found("nfs-encrypted").length, 1);
  });

  for (const [name, make, message] of [
    ["is missing", () => join(ROOT, "missing"), /no such directory/],
    ["is no pack", () => ROOT, /no PulumiPolicy\.yaml/],
    ["is in Python", () => pack("", { "PulumiPolicy.yaml": "runtime: python" }), /runtime: nodejs/],
    ["cannot be loaded", () => pack(`require("./absent")`), /failed to load: Cannot find module '\.\/absent'$/],
    ["declares nothing", () => pack(""), /must call `new PolicyPack` once/],
    ["has a misspelt kind", () => packOf(OWNER_RULE.replace("ConfigMap", "Configmap")), /"owner-label" cannot run/],
    [
      "has a policy that would never run",
      () => pack(`new PolicyPack("team", { policies: [${PLAIN_POLICY.replace("validateResource", "validate")}] });`),
      /"tier" would check nothing/,
    ],
    ["throws", () => packOf(OWNER_RULE.replace("props.at", "props.get")), /"owner-label" failed: .*not a function/],
    [
      "takes a packaged rule's name",
      () => packOf(OWNER_RULE.replace("owner-label", "nfs-encrypted")),
      /different rule/,
    ],
  ] as const) {
    it(`is refused if it ${name}`, async () => {
      const { status, errors } = await lint(make());
      assert.equal(status, 2);
      assert.match(errors[0].message, message);
    });
  }

  it("cannot end the command with status 0 and no report", () => {
    const { status, stderr } = azureSlurm(["lint", "-", "--policy-pack", pack("process.exit(0)")], {
      input: CONFIG_MAP,
    });
    assert.deepEqual([status, stderr.includes("nothing was checked")], [3, true]);
  });
});
