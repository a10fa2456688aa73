import assert from "node:assert/strict";
import { allRules } from "../../../../policies";
import { manifestResource } from "../../../../policies/engine/resource";
import { reviewConfigForLint } from "../../../../programs/cli/policy/review-config";
import { entry, EXPIRED, judge, rulesIn, SIGNED } from "./support";

const TYPE = "azure-native:storage:StorageAccount";
const ACCOUNT = {
  urn: `urn:pulumi:prod::hpc::${TYPE}::files`,
  type: TYPE,
  name: "files",
  inputs: { minimumTlsVersion: "TLS1_0" },
  dependencies: [],
};
const RULE = "storage-minimum-tls";

function aboutConfig(waivers, { level = "mandatory", ...plan } = {}) {
  const config = { all: "mandatory", [RULE]: { enforcementLevel: level, waivers } };
  const { findings } = judge(config, { resources: [ACCOUNT], configFile: "policy.json", ...plan });
  return findings.filter(({ file }) => file === "policy.json");
}
const waiverOf = (resource, signed = SIGNED) => ({ resource, ...signed });

describe("a rule's waiver in a plan", () => {
  it("is an advisory if it matches nothing, even under `all: mandatory`", () => {
    assert.deepEqual(
      aboutConfig([waiverOf("files"), waiverOf("fiels")]).map(({ rule, level, resource, path }) => [
        rule,
        level,
        resource,
        path,
      ]),
      [["unused-waiver", "advisory", "fiels", `${RULE}.waivers.1`]],
    );
    assert.match(aboutConfig([waiverOf("gone", EXPIRED)])[0].message, /expired on 2020-01-01/);
  });

  for (const [what, waivers, plan] of [
    ["it has expired, which the finding says", [waiverOf("files", EXPIRED)]],
    ["another waiver lasts longer", [waiverOf("files"), waiverOf(ACCOUNT.urn, { ...SIGNED, expires: "3999-01-01" })]],
    ["it keeps a resource from being remediated", [waiverOf("files")], { level: "remediate" }],
    ["its rule is disabled", [waiverOf("gone")], { level: "disabled" }],
    ["it is for another stack", [waiverOf(ACCOUNT.urn.replace("prod", "staging"))]],
    ["it is for a manifest", [waiverOf("StorageClass/fast")]],
    ["the plan is incomplete", [waiverOf("gone")], { warnings: [{ rule: "not-simulated", path: [], message: "" }] }],
  ]) {
    it(`is not called unused when ${what}`, () => assert.deepEqual(aboutConfig(waivers, plan), []));
  }

  it("blocks when it is unused, if the config raises that warning by name", () => {
    const { findings } = judge({ "unused-waiver": "mandatory", [RULE]: entry(waiverOf("gone")) });
    assert.deepEqual(
      findings.map(({ rule, level }) => [rule, level]),
      [["unused-waiver", "mandatory"]],
    );
  });

  it("applies without an enforcement level, with an advisory that Pulumi may refuse the file", () => {
    const { findings, waived } = judge({ [RULE]: { waivers: [waiverOf("files")] } }, { resources: [ACCOUNT] });
    assert.deepEqual(rulesIn(waived), [RULE]);
    assert.ok(rulesIn(findings).includes("missing-enforcement-level"));
  });
});

describe("a rule's waiver in lint", () => {
  const database = manifestResource({
    apiVersion: "k8s.mariadb.com/v1alpha1",
    kind: "Database",
    metadata: { name: "jobs", namespace: "team" },
  });
  const review = (config, findings = []) =>
    rulesIn(reviewConfigForLint({ config, rules: allRules, resources: [database], findings }));

  it("is unused if it gives the id of an object that passes the rule", () => {
    const config = { "sql-cleanup-policy": entry(waiverOf("Database/team/jobs")) };
    assert.deepEqual(review(config), ["unused-waiver"]);
    assert.deepEqual(review(config, [{ rule: "sql-cleanup-policy", resource: "Database/team/jobs" }]), []);
  });

  it("is left alone if it may be for a stack, for other manifests, or for a change", () => {
    const waivers = entry(waiverOf("jobs"), waiverOf("Database/other/jobs"));
    assert.deepEqual(review({ "sql-cleanup-policy": waivers, "change-refused": waivers, placeholder: waivers }), []);
  });
});
