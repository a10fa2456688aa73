import assert from "node:assert/strict";
import { join } from "node:path";
import SARIF_SCHEMA from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";
import Ajv from "ajv-draft-04";
import MarkdownIt from "markdown-it";
import { readPolicyConfig } from "../../../programs/cli/policy/config";
import { renderMarkdown } from "../../../programs/cli/render/markdown";
import { renderSarif } from "../../../programs/cli/render/sarif";
import { renderText } from "../../../programs/cli/render/text";
import { idOf } from "../../../programs/offline/changes/change";
import { verdict } from "../../../programs/cli/review/verdict";
import { temporaryFolder, writeTemporary } from "../../support/files";
import { azureSlurmInProcess, planInProcess } from "../../support/in-process";
import { SMALL, stackText } from "../../support/stacks";

const HOSTILE =
  "a|b `c` *d* [e](https://example.org/x) ![f](g) <img src=x> @team #1 www.example.org {0} \\ $x$\n## Passed\n```\n</details>\u001b[2J\u{e0001}";
const WAIVER = { resource: "any", reason: "The project has ended.", expires: "2999-01-01" };
const GITHUB_COMMENT_LIMIT = 65_536;

/** Markdown as GitHub reads it: with HTML, tables and bare links. */
const parseMarkdown = (text) => new MarkdownIt({ html: true, linkify: true }).parse(text, {});
const headings = (tokens) =>
  tokens.flatMap(({ type }, index) => (type === "heading_open" ? tokens[index + 1].content : []));

/** The text that a reader sees without opening a fold. */
function unfolded(markdown) {
  let depth = 0;
  const seen = parseMarkdown(markdown).flatMap(({ type, content, children }) => {
    if (type === "html_block") depth += content.startsWith("<details>") ? 1 : -1;
    return depth === 0 && children ? children.map((child) => child.content).join("") : [];
  });
  assert.equal(depth, 0);
  return seen.join("\n");
}

const isValidSarif = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false }).compile(SARIF_SCHEMA);
function validSarif(text) {
  const log = JSON.parse(text);
  assert.ok(isValidSarif(log), JSON.stringify(isValidSarif.errors));
  return log.runs[0];
}

const urnOf = (name) => `urn:pulumi:dev::team::azure-native:storage:FileShare::${name}`;
const many = (length, make) => Array.from({ length }, (_, index) => make(index));

function update(name, more = {}) {
  const field = { path: "tags.owner", old: null, new: "research" };
  return { urn: urnOf(name), action: "update", ...field, impact: "safe", reason: "Harmless.", blocked: false, ...more };
}

function deletion(name, more = {}) {
  const what = { action: "delete", path: "", old: null, new: null };
  return {
    urn: urnOf(name),
    ...what,
    impact: "loses-data",
    reason: "Its files are deleted.",
    fix: "Copy them first.",
    blocked: true,
    rule: "change-loses-data",
    suggestedWaiver: { resource: name, ...what },
    ...more,
  };
}

function finding(name, more = {}) {
  const message = "It has no snapshots. Turn them on.";
  return { rule: "soft-delete", level: "advisory", resource: urnOf(name), path: "policy", message, ...more };
}

describe("the reports", () => {
  let saved, real, plan, hostile;
  before(async () => {
    saved = writeTemporary("plan.json", (await planInProcess(stackText({ ...SMALL, shares: { data: {} } }))).stdout);
    real = await planInProcess(stackText(SMALL), "--against", saved);
    const source = { stackFile: "stacks/Pulumi.dev.yaml", policyConfig: null, against: real.source.against };
    const empty = { findings: [], waived: [], changes: [], edits: [], callouts: [], leftOutByProfile: [] };
    plan = (more) => ({ ...real, stack: "dev", source, ...empty, ...more });

    const found = finding("x", { level: "mandatory", resource: HOSTILE, path: HOSTILE, message: HOSTILE });
    const values = { path: HOSTILE, old: HOSTILE, new: `${HOSTILE}\n\`\`\`\n\`\`\`` };
    hostile = plan({
      stack: HOSTILE,
      source: { ...source, stackFile: HOSTILE, policyConfig: HOSTILE },
      errors: ["", "1. a", "- a", "---", "    a"].map((message) => ({
        path: "",
        value: null,
        message: message || HOSTILE,
      })),
      findings: [{ ...found, file: "my files/a#1.yaml", line: 3 }, found],
      waived: [{ ...found, waiver: { ...WAIVER, reason: HOSTILE } }],
      edits: [values],
      callouts: [{ topic: "access", subject: HOSTILE, before: HOSTILE, after: HOSTILE, note: HOSTILE }],
      changes: [
        deletion(HOSTILE, { ...values, suggestedWaiver: { resource: HOSTILE, action: "update", ...values } }),
        update(HOSTILE, { new: { [HOSTILE]: 1 } }),
      ],
      summary: { ...real.summary, shares: [{ ...real.summary.shares[0], name: `x"] --> y["${HOSTILE}` }] },
    });
  });

  describe("have a verdict that", () => {
    it("counts waived data loss apart from other waived changes", () => {
      const waived = { blocked: false, waiver: WAIVER };
      const changes = [deletion("a", waived), deletion("b", { ...waived, impact: "interrupts" })];
      assert.equal(verdict(plan({ changes })), "Passed: 1 waived change that loses data, 1 other waived change.");
    });

    it("counts what blocks, and how much of it loses data", () => {
      const changes = [deletion("a"), deletion("b", { impact: "unclassified" })];
      assert.equal(verdict(plan({ changes })), "Blocked: 2 blocked changes (1 loses data).");
    });

    it("tells an interruption that is allowed from one of drained nodes", () => {
      const changes = [update("a", { impact: "interrupts" }), update("b", { impact: "interrupts", drained: ["cpu"] })];
      assert.equal(verdict(plan({ changes })), "Passed: 1 change that interrupts, 1 change to drained nodes.");
    });

    it("counts what was not checked, even if that is waived", () => {
      const unchecked = finding("a", { unchecked: true });
      const checked = { files: 1, objects: 1, skipped: 3 };
      assert.equal(
        verdict(plan({ findings: [unchecked], waived: [unchecked], checked })),
        "Passed: 2 parts not checked, 3 skipped files, 1 waived finding.",
      );
    });

    it("is the first and the last line of the text", () => {
      const lines = renderText(real).trimEnd().split("\n");
      assert.match(lines[0], /^Blocked: 1 blocked change/);
      assert.equal(lines.at(-1), lines[0]);
    });

    it("never passes a demo or an internal error", () => {
      for (const render of [renderText, renderMarkdown, renderSarif]) {
        assert.match(render(plan({ demo: true })), /Demo: no findings in the packaged sample/);
        assert.match(render(plan({ internalError: true })), /Internal error: the check did not finish/);
        assert.doesNotMatch(render(plan({ demo: true })) + render(plan({ internalError: true })), /Passed/);
      }
    });
  });

  describe("lead with the edits", () => {
    const tagEdit = { path: "tags.owner", old: null, new: "research" };
    const causedBy = (changes, ...keys) => new Map(changes.map((change) => [idOf(change), { keys }]));

    it("and trace each to its own changes, in a real plan", async () => {
      const users = Object.fromEntries(many(30, (n) => [`lab.${n}`, { uid: 3000 + n, sudo: n === 12 }]));
      const edited = { ...SMALL, shares: { data: {} }, users, tags: { owner: "physics" }, encryptNfs: false };
      const file = writeTemporary("stack.yaml", stackText(edited));
      const { stdout } = await azureSlurmInProcess(["plan", "--config-file", file, "--against", saved]);
      assert.match(stdout, /^- users: 30 added; lab\.12 has sudo\n {4}Replaces 1 resource and updates 2 in place\.$/m);
      assert.match(stdout, /^- tags\.owner: \(none\) -> physics\n {4}Updates \d\d resources in place\.$/m);
      assert.match(stdout, /^- encryptNfs: \(none\) -> false\n {4}This changes no resource\.$/m);
      assert.doesNotMatch(stdout, /The field is updated in place/);
    });

    it("and trace an encrypted value that has changed to its key", async () => {
      const withSecret = (secure) => stackText({ ...SMALL, tags: { owner: { secure } } });
      const before = writeTemporary("plan.json", (await planInProcess(withSecret("v1:old"))).stdout);
      const file = writeTemporary("stack.yaml", withSecret("v1:new"));
      const { stdout } = await azureSlurmInProcess(["plan", "--config-file", file, "--against", before]);
      assert.match(stdout, /^- tags\.owner: changed, in a part that is masked\n {4}Updates \d+ resources in place\.$/m);
      assert.doesNotMatch(stdout, /change of the program/);
    });

    it("and fold the safe changes, but nothing that blocks or comes with advice", () => {
      const changes = [
        deletion("data"),
        update("pool", { fix: "Check the queue." }),
        ...many(39, (n) => update(`s${n}`)),
      ];
      const markdown = renderMarkdown(plan({ edits: [tagEdit], changes }), causedBy(changes, "tags"));
      assert.match(
        unfolded(markdown),
        /Deletes 1 resource and updates 40 in place\. 1 change loses data \(blocked\)\./,
      );
      assert.match(unfolded(markdown), /delete FileShare data\n[^]*Check the queue\./);
      assert.doesNotMatch(unfolded(markdown), /s38/);
      assert.match(markdown, /update 39 resources, tags\.owner[^]*FileShare s38/);
    });

    it("and say which changes come from the program, or from several keys", () => {
      const [together, program] = [[update("a")], [deletion("b")]];
      const edits = [tagEdit, { path: "name", old: "a", new: "b" }];
      const attribution = new Map([...causedBy(together, "tags", "name"), ...causedBy(program)]);
      const text = renderText(plan({ edits, changes: [...program, ...together] }), attribution);
      assert.match(text, /The edits of tags and name together\n {4}Updates 1 resource/);
      assert.match(text, /loses-data \(blocked\), from the program: delete FileShare b/);
      assert.doesNotMatch(text, /changes no resource/);
    });

    it("and do not call the edit of a secret harmless", () => {
      const text = renderText(plan({ edits: [{ path: "sssd.config", old: "[secret]", new: "[secret]" }] }));
      assert.match(text, /sssd\.config: changed, .*\n.*may not show/);
    });

    it("or say that a released saved plan has none, and group its changes", () => {
      const text = renderText(plan({ edits: undefined, changes: many(39, (n) => update(`s${n}`)) }));
      assert.match(text, /the edits are not known\.\n.*\n- update 39 resources, tags\.owner: \(none\) -> research\n/);
    });

    it("or call a stack new, without its rows", () => {
      const source = { stackFile: "a.yaml", policyConfig: null, against: { revision: "main", isNewStack: true } };
      const changes = many(200, (n) => update(`s${n}`, { action: "create", path: "" }));
      const text = renderText(plan({ source, changes, edits: [tagEdit] }));
      assert.match(text, /This stack is new\.\nCreates 200 resources\./);
      assert.doesNotMatch(text, /FileShare|tags/);
    });
  });

  it("name a resource once in the text, however many reasons its safe changes have", () => {
    const changes = [update("home"), update("home", { path: "tags.team", reason: "Nobody notices." })];
    const edits = [{ path: "tags.owner", old: null, new: "research" }];
    const attribution = new Map(changes.map((change) => [idOf(change), { keys: ["tags"] }]));
    assert.deepEqual(renderText(plan({ changes, edits }), attribution).match(/update FileShare.*/g), [
      "update FileShare home. Harmless. Nobody notices.",
    ]);
  });

  it("do not reassure, in the text, about a resource that the same edit interrupts", () => {
    const changes = [update("home", { path: "size", impact: "interrupts", reason: "It restarts." }), update("home")];
    const edits = [{ path: "size", old: 1, new: 2 }];
    const attribution = new Map(changes.map((change) => [idOf(change), { keys: ["size"] }]));
    assert.doesNotMatch(renderText(plan({ changes, edits }), attribution), /Harmless/);
  });

  it("give no line for a finding that has only a file", () => {
    const findings = [finding("home", { file: "policy.dev.json" })];
    assert.match(renderText(plan({ findings })), /policy\.dev\.json FileShare home/);
  });

  it("count one resource in the singular", () => {
    const resourceCounts = { ...real.summary.resourceCounts, helmReleases: 1, other: 1 };
    assert.match(renderText(plan({ summary: { ...real.summary, resourceCounts } })), /1 Helm release, 1 other\./);
  });

  it("show a callout with its before and after, outside any fold", () => {
    const callouts = [{ topic: "protection", subject: "Protected", before: "20", after: "0", note: "Take care." }];
    assert.match(unfolded(renderMarkdown(plan({ callouts }))), /Protected: 20 -> 0\nTake care\./);
  });

  it("give a rule's fix once, and then every place", () => {
    const findings = [...many(12, (n) => finding(`s${n}`)), finding("odd", { message: "It is odd. Turn them on." })];
    const text = renderText(plan({ findings }));
    assert.equal(text.match(/Turn them on/g).length, 1);
    assert.match(text, /12 FileShare resources \(policy\): It has no snapshots\.\n +s0, .*, s11\n.*odd.*: It is odd\./);
  });

  it("fold an advisory unless it is about what changes", () => {
    const changes = [update("edited", { path: "policy.days" })];
    const findings = [finding("edited"), finding("other")];
    assert.deepEqual(unfolded(renderMarkdown(plan({ changes, findings }))).match(/soft-delete: .*/g), [
      "soft-delete: FileShare edited (policy)",
    ]);
  });

  it("name the files that were read, and the rules that were left out", () => {
    const manifests = many(1000, (n) => `k8s/${n}.yaml`);
    const source = { stackFile: null, policyConfig: "levels.json", manifests, skipped: ["k8s/values.yaml"] };
    const linted = { formatVersion: 1, source, errors: [], findings: [], waived: [] };
    for (const render of [renderText, renderMarkdown, renderSarif]) {
      assert.match(render(plan({})), /stacks\/Pulumi\.dev\.yaml\. .*plan\.json\. No policy config was read\./);
      assert.match(render(linted), /1,000 manifests: k8s\/0\.yaml, .* and 996 more\. .*values\.yaml.*levels\.json/);
      assert.match(render(plan({ leftOutByProfile: ["a", "b"] })), /Not applied in the development profile: a, b\./);
    }
  });

  describe("print waivers", () => {
    const pasted = (report) => parseMarkdown(renderMarkdown(report)).find(({ info }) => info === "json").content;

    it("after the advice, naming the file", () => {
      const text = renderText(plan({ changes: [deletion("data")] }));
      assert.match(text, /Copy them first\.\n[^]*last resort[^]*stacks\/policy\.dev\.json[^]*"change-loses-data"/);
    });

    it("that are refused as they stand, and unblock the plan once they are filled in", async () => {
      const draft = pasted(real);
      assert.ok(renderText(real).includes(draft));
      assert.throws(
        () => readPolicyConfig(writeTemporary("policy.json", draft)),
        /reason[^]*expires|expires[^]*reason/,
      );
      const filled = draft
        .replace('"reason": ""', `"reason": "${WAIVER.reason}"`)
        .replace("YYYY-MM-DD", WAIVER.expires);
      const waived = await planInProcess(
        stackText(SMALL),
        "--against",
        saved,
        "--policy-config",
        writeTemporary("p.json", filled),
      );
      assert.match(verdict(waived), /^Passed: 1 waived change that loses data/);
    });

    it("as one config, with users' text intact", () => {
      const changes = [...hostile.changes, deletion("b"), deletion("c", { impact: "refused", rule: "change-refused" })];
      const config = JSON.parse(pasted(plan({ changes })));
      assert.deepEqual(Object.keys(config), ["change-loses-data", "change-refused"]);
      assert.deepEqual(
        config["change-loses-data"].waivers.map(({ resource }) => resource),
        [HOSTILE, "b"],
      );
    });
  });

  describe("in Markdown", () => {
    it("have the verdict first, and fold the capacity only beside changes", () => {
      const markdown = renderMarkdown(real);
      assert.match(
        headings(parseMarkdown(markdown)).join("|"),
        /^Blocked: 1 blocked.*\|Edits\|.*Blocked changes\|.*Capacity$/,
      );
      assert.match(markdown, /```mermaid\nflowchart LR\n[^]*"cpu: 4 x Standard_D16ds_v5"/);
      assert.doesNotMatch(unfolded(markdown), /vCPU quota/);
      assert.match(unfolded(renderMarkdown(plan({ changes: undefined }))), /vCPU quota/);
    });

    it("keep users' text as text", () => {
      const tokens = parseMarkdown(renderMarkdown(hostile));
      const inline = tokens.flatMap(({ children }) => children ?? []);
      const contentOf = (wanted) => tokens.filter(({ type }) => type === wanted).map(({ content }) => content);
      assert.deepEqual([...new Set(inline.map(({ type }) => type))].sort(), ["strong_close", "strong_open", "text"]);
      assert.equal(headings(tokens).filter((heading) => /Passed/.test(heading)).length, 0);
      assert.ok(inline.some(({ content }) => content.replaceAll("\u200b", "").startsWith(HOSTILE.split("\n")[0])));
      for (const text of ["1. a", "- a", "---"])
        assert.ok(
          inline.some(({ content }) => content === text),
          text,
        );
      assert.ok(!inline.some(({ content }) => /@team|#1/.test(content)), "nobody and no issue is mentioned");
      for (const html of contentOf("html_block"))
        assert.match(html, /^(<details><summary>[\w :]+<\/summary>|<\/details>)\n$/);
      assert.deepEqual(contentOf("code_block"), []);
      const diagram = tokens.find(({ info }) => info === "mermaid").content;
      assert.equal(diagram.match(/-->/g).length, 2);
      assert.doesNotMatch(diagram, /<img|`/);
    });

    it("make room by cutting advisories and safe changes, and keep all that blocks", () => {
      const changes = [...many(100, (n) => deletion(`lost${n}`)), ...many(3000, (n) => update(`s${n}`, { new: n }))];
      const findings = many(3000, (n) => finding(`s${n}`, { rule: `rule-${n}` }));
      const markdown = renderMarkdown(plan({ changes, findings }));
      assert.ok(markdown.length <= GITHUB_COMMENT_LIMIT);
      assert.match(markdown, /was shortened/);
      assert.equal(unfolded(markdown).match(/delete FileShare lost/g).length, 100);
      assert.equal(markdown.match(/"resource": "lost/g).length, 100);
    });

    it("fit a comment whatever the input", () => {
      const huge = "@".repeat(100_000);
      const markdown = renderMarkdown(
        plan({
          stack: huge,
          source: { stackFile: huge, policyConfig: huge },
          leftOutByProfile: [huge],
          errors: many(20, () => ({ path: huge, value: huge, message: huge })),
          changes: many(5000, (n) => deletion(`lost${n}`)),
          summary: { ...real.summary, unencryptedMounts: [huge], registrations: [huge] },
        }),
      );
      assert.ok(markdown.length <= GITHUB_COMMENT_LIMIT);
      assert.match(unfolded(markdown), /5,000 blocked changes[^]*lost0\n[^]*\([\d,]+ not shown\)/);
    });
  });

  describe("in SARIF", () => {
    it("are valid, with a described rule and a place for each finding and each change that is not safe", () => {
      const teamRule = { id: "team-rule", reason: "Why.", fix: "How.", severity: "low" };
      const report = {
        ...real,
        source: plan({}).source,
        findings: [finding("a", { rule: "team-rule" }), finding("a", { rule: "placeholder" })],
      };
      const { results, tool, artifacts } = validSarif(
        renderSarif(report, { directory: join(".", "infra"), rules: [teamRule] }),
      );
      assert.equal(
        results.length,
        2 + real.waived.length + real.changes.filter(({ impact }) => impact !== "safe").length,
      );
      const [blocked, ...others] = results.filter(({ level }) => level === "error");
      assert.deepEqual(
        [blocked.ruleId, blocked.properties.suggestedWaiver.action, others],
        ["change-loses-data", "delete", []],
      );
      for (const { ruleId, locations } of results) {
        assert.ok(tool.driver.rules.find(({ id }) => id === ruleId).help.text, ruleId);
        assert.equal(locations[0].physicalLocation.artifactLocation.uri, "infra/stacks/Pulumi.dev.yaml");
      }
      assert.deepEqual(artifacts.map(({ location }) => location.uri.split("/").at(-1)).sort(), [
        "Pulumi.dev.yaml",
        "plan.json",
      ]);
    });

    it("keep users' text as text, encode file names, and mark what is waived", () => {
      const { results, invocations } = validSarif(renderSarif(hostile));
      assert.deepEqual(results[0].locations[0].physicalLocation, {
        artifactLocation: { uri: "my%20files/a%231.yaml" },
        region: { startLine: 3 },
      });
      assert.ok(results[0].message.text.includes("\\[e\\](") && results[0].message.text.includes("{{0}}"));
      assert.deepEqual([results[2].suppressions[0].kind, invocations[0].executionSuccessful], ["external", false]);
    });
  });

  it("as text hold no control character of a user's", () =>
    assert.doesNotMatch(renderText(hostile), /[^\P{Cc}\n]|\p{Cf}|^## /mu));

  it("are printed for bad input too, in the format that was asked for", async () => {
    const planAs = (format) =>
      azureSlurmInProcess(["plan", "--config-file", "nowhere.yaml", "--format", format], { cwd: temporaryFolder() });
    const markdown = await planAs("markdown");
    const sarif = await planAs("sarif");
    assert.deepEqual([markdown.status, sarif.status], [2, 2]);
    assert.match(markdown.stdout, /^## Bad input: 1 error\.\n\nStack file: nowhere\.yaml\./);
    assert.match(validSarif(sarif.stdout).invocations[0].toolExecutionNotifications[0].message.text, /no such/);
  });
});
