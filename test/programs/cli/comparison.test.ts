import assert from "node:assert/strict";
// Compiled, as `withPlansInProcess` requires.
import { compareWithBaseline } from "../../../dist/programs/cli/baseline/comparison";
import { planWithConfig } from "../../../dist/programs/cli/plan-stack";
import { chooseTarget } from "../../../dist/programs/cli/target";
import { temporaryProject } from "../../support/files";
import { withPlansInProcess } from "../../support/in-process";
import { HUB_SUBSCRIPTION } from "../../support/stacks";

const PROGRAM = `const pulumi = require("@pulumi/pulumi");
  const config = new pulumi.Config();
  const declare = (type, name, inputs) => new pulumi.CustomResource("azure-native:" + type, name, inputs);
  declare("storage:FileShare", "share", { shareName: config.getSecret("share"), password: config.get("password") });
  const group = declare("resources:ResourceGroup", "group", {});
  declare("authorization:RoleAssignment", "role", { scope: group.id });
  for (const id of config.getObject("ids") ?? []) declare("authorization:RoleAssignment", id, { principalId: id });`;

describe("comparing a plan with its baseline", () => {
  const target = chooseTarget(
    temporaryProject({ "Pulumi.yaml": "name: theirs\nruntime: nodejs", "index.js": PROGRAM }),
    {},
  );
  const inProcess = (action) => withPlansInProcess(action, target.project.entry.file);
  const secure = (ciphertext) => ({ secure: ciphertext });
  const CONFIG = {
    share: secure("a"),
    ids: [secure("b"), secure("c")],
    mode: secure("d"),
    "azure-native:clientSecret": secure("e"),
    password: "Xk29fLq7vB3mZp81",
  };
  let planned, saved;
  before(async () => {
    planned = await inProcess(() => planWithConfig(target, CONFIG));
    const { resources, config } = JSON.parse(JSON.stringify(planned));
    saved = { resources, config, source: { savedPlan: "plan.json", isNewStack: false } };
  });

  async function compareWith(baseline, edited) {
    const comparison = await inProcess(async () =>
      compareWithBaseline(baseline, await planWithConfig(target, { ...CONFIG, ...edited }), target),
    );
    const changes = comparison.changes.map(({ action, path, impact }) =>
      [action, path, impact].filter(Boolean).join(" "),
    );
    return { ...comparison, changes, text: JSON.stringify(comparison) };
  }

  it("classifies what each changed encrypted value does, or says that it cannot", async () => {
    const edited = { share: secure("A"), mode: secure("D"), "azure-native:clientSecret": secure("E") };
    const { changes, edits, text } = await compareWith(saved, edited);
    assert.deepEqual(changes, ["replace shareName loses-data", "update mode unclassified"]);
    assert.deepEqual(
      edits,
      ["azure-native:clientSecret", "mode", "share"].map((path) => ({ path, old: "[secret]", new: "[secret]" })),
    );
    assert.doesNotMatch(text, /hidden[\da-f]{8}/);
  });

  it("sees that an encrypted entry of a list was replaced", async () =>
    assert.deepEqual((await compareWith(saved, { ids: [secure("b"), secure("C")] })).changes, [
      "delete interrupts",
      "create safe",
    ]));

  it("does not take an encrypted entry that is put first for a change of the others", async () =>
    assert.deepEqual((await compareWith(saved, { ids: [secure("new"), ...CONFIG.ids] })).changes, ["create safe"]));

  it("shows that a plain credential has changed, without either value", async () => {
    const revision = { ...planned.unredacted, source: { revision: "main", isNewStack: false } };
    const { changes, edits, text } = await compareWith(revision, { password: "Ru55tWc0yH6nDs42" });
    assert.deepEqual([changes.length, edits], [1, [{ path: "password", old: "[secret]", new: "[secret]" }]]);
    assert.doesNotMatch(text + JSON.stringify(saved), /Xk29fLq7vB3mZp81|Ru55tWc0yH6nDs42/);
  });

  it("does not take every id for changed when a stack first names its subscription", async () =>
    assert.deepEqual((await compareWith(saved, { "azure-native:subscriptionId": HUB_SUBSCRIPTION })).changes, [
      "update (provider's subscriptionId) unclassified",
    ]));

  it("finds nothing between a plan and itself, saved with or without its config", async () => {
    const released = { resources: planned.unredacted.resources, source: saved.source };
    const { changes, edits } = await compareWithBaseline(saved, planned, target);
    assert.deepEqual([changes, edits], [[], []]);
    assert.deepEqual(await compareWithBaseline(released, planned, target), {
      changes: [],
      edits: undefined,
      callouts: [],
    });
  });

  it("takes the saved plan of another stack, and refuses that of another project", async () => {
    const renamed = (prefix) => JSON.parse(JSON.stringify(saved).replaceAll("urn:pulumi:dev::theirs::", prefix));
    assert.deepEqual((await compareWithBaseline(renamed("urn:pulumi:qa::theirs::"), planned, target)).changes, []);
    await assert.rejects(
      compareWithBaseline(renamed("urn:pulumi:dev::other::"), planned, target),
      /a plan of the project "other", not of "theirs"/,
    );
  });
});
