import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { costOf } from "../../../../programs/cli/cost";
import { renderMarkdown } from "../../../../programs/cli/render/markdown";
import { renderText } from "../../../../programs/cli/render/text";
import { temporaryFolder } from "../../../support/files";
import { azureSlurmInProcess } from "../../../support/in-process";
import { SMALL } from "../../../support/stacks";
import { h100Pool, resource } from "./support";

describe("a plan that goes from 2 to 64 H100 nodes", () => {
  const stackFile = (nodes, more = {}) => {
    const args = { ...SMALL, nodeSets: { h100: { vmSize: "Standard_ND96isr_H100_v5", nodes } }, ...more };
    const entries = Object.entries(args).map(([key, value]) => [`slurm-platform:${key}`, value]);
    return JSON.stringify({ config: Object.fromEntries(entries) });
  };
  let status;
  let report;

  before(async () => {
    const vms = { Standard_ND96isr_H100_v5: 100 };
    const cwd = temporaryFolder({
      "stacks/old.yaml": stackFile(2),
      "stacks/new.yaml": stackFile(64, { pricesFile: "prices.json" }),
      "stacks/prices.json": JSON.stringify({
        formatVersion: 1,
        region: "westus3",
        currency: "USD",
        savedOn: "2026-12-01",
        vms,
      }),
      "policy.json": JSON.stringify({ "cost-limit": { enforcementLevel: "mandatory", idleMonthly: 200_000 } }),
    });
    const plan = (file, ...more) =>
      azureSlurmInProcess(["plan", "--config-file", file, "--format", "json", ...more], { cwd });
    const old = (await plan("stacks/old.yaml")).stdout;
    assert.ok(!("before" in JSON.parse(old).cost));
    writeFileSync(join(cwd, "old.json"), old);
    const result = await plan("stacks/new.yaml", "--against", "old.json", "--policy-config", "policy.json");
    status = result.status;
    report = JSON.parse(result.stdout);
  });

  it("prices both sides from the file beside the stack file", () => {
    const { currency, idleMonthly, before, pricesFrom } = report.cost;
    assert.equal(currency, "USD");
    assert.equal(Math.round(idleMonthly - before.idleMonthly), Math.round(62 * (100 * 730 + 38.01)));
    assert.match(pricesFrom, /westus3, saved on 2026-12-01; the built-in list prices/);
    assert.deepEqual(report.source.pricesFiles, ["stacks/prices.json"]);
  });

  it("is blocked by the cap", () => {
    const blocking = report.findings.filter(({ level }) => level === "mandatory");
    assert.deepEqual([status, blocking.map(({ rule }) => rule)], [1, ["cost-limit"]]);
    assert.match(blocking[0].message, /The largest part is h100/);
  });

  it("has the difference in the verdict's line, and before the edits", () => {
    const markdown = renderMarkdown(report);
    assert.match(markdown.split("\n")[0], /Monthly cost: \+4,528,357 USD idle/);
    assert.match(
      markdown,
      /- \*\*Idle: [\d,]+ -&gt; [\d,]+ USD a month \(\+4,528,357, [\d.]+ times as much\)\*\*[^]*### Edits/,
    );
    const text = renderText(report);
    assert.match(text, /^Pool h100 +2 -> 64 +\+4,528,357 +\+4,528,357$/m);
    assert.match(text, /This is an estimate in USD.*It leaves out .*network traffic/);
  });

  const rendered = (before, after, changes = []) =>
    renderText({ ...report, cost: costOf({ resources: after }, { resources: before }), changes });

  it("would say so if the cost stayed the same", () => {
    const text = rendered([h100Pool({ count: 2 })], [h100Pool({ count: 2 })]);
    assert.match(text, /This change does not move the estimate/);
    assert.doesNotMatch(text, /Monthly cost:|cost of this change/);
  });

  it("would not pass off a change without a price as no change, or as a saving", () => {
    const nat = resource("NatGateway", "nat", {});
    const unpriced = (count) => h100Pool({ vmSize: "Standard_ND128isr_v9", count });
    const grown = rendered([nat, unpriced(2)], [nat, unpriced(64)]);
    assert.match(grown, /the difference is incomplete: Pool h100/);
    assert.match(grown, /At least 33 USD a month idle[^]*Not priced: Pool h100/);
    const replaced = rendered([nat, h100Pool({ count: 2 })], [nat, unpriced(64)]);
    assert.match(replaced.split("\n")[0], /The change in cost is not known/);
    assert.doesNotMatch(replaced, /-143,547/);
  });

  it("would not pass over a change to something whose very size is not understood", () => {
    const nat = resource("NatGateway", "nat", {});
    const scaleSet = resource("ScaleSet", "render", {});
    const changing = (path) =>
      rendered([nat, scaleSet], [nat, scaleSet], [{ ...report.changes[0], urn: scaleSet.urn, path }]);
    assert.match(changing("sku.capacity"), /the difference is incomplete: render/);
    assert.doesNotMatch(changing("sku.capacity"), /does not move the estimate/);
    assert.match(changing("tags.team"), /does not move the estimate/);
  });
});
