import { FileShare } from "@pulumi/azure-native/storage";
import * as pulumi from "@pulumi/pulumi";
import { RandomPassword } from "@pulumi/random";
import assert from "node:assert/strict";
import { join } from "node:path";
// Compiled, because it starts a process that has no TypeScript.
import { runProgram } from "../../../dist/programs/offline/run-program";
import { findEntry } from "../../../programs/offline/entry";
import { maskSecrets } from "../../../programs/offline/values";
import { ROOT, writeTemporary } from "../../support/files";
import { record } from "../../support/record";

const component = (type, name, args = {}, opts = {}) => new pulumi.ComponentResource(type, name, args, opts);

describe("recording a program", () => {
  it("gives a resource the engine's URN, with its whole chain of parents", async () => {
    const { resources } = await record(
      () =>
        void component("t:m:C", "c", {}, { parent: component("t:m:B", "b", {}, { parent: component("t:m:A", "a") }) }),
    );
    assert.deepEqual(
      resources.map(({ urn }) => urn.replace("urn:pulumi:test::slurm-platform::", "")),
      ["t:m:A$t:m:B$t:m:C::c", "t:m:A$t:m:B::b", "t:m:A::a"],
    );
  });

  it("keeps every alias that Azure's SDK adds, after the program's own", async () => {
    let declared;
    const observe = ({ opts }) => void (declared = opts.aliases);
    const { resources } = await record(() => {
      const aliases = [{ name: "old" }, { type: pulumi.output("azure-native:storage/v19990101:FileShare") }];
      new FileShare("home", { resourceGroupName: "g", accountName: "a" }, { aliases, transformations: [observe] });
    });
    const versions = declared.slice(2).map(({ type }) => `${type}::home`);
    assert.ok(versions.length > 5);
    assert.deepEqual(
      resources[0].aliases.map((urn) => urn.replace("urn:pulumi:test::slurm-platform::", "")),
      ["azure-native:storage:FileShare::old", "azure-native:storage/v19990101:FileShare::home", ...versions],
    );
  });

  const aliasesOfShare = async (opts, stackTransformation?) => {
    const { resources } = await record(() => {
      if (stackTransformation) pulumi.runtime.registerStackTransformation(stackTransformation);
      new FileShare("home", { resourceGroupName: "g", accountName: "a" }, opts);
    });
    return resources[0].aliases.map((urn) => urn.replace("urn:pulumi:test::slurm-platform::", ""));
  };

  it("shows Azure's aliases to a stack transformation, which may remove some", async () => {
    const all = await aliasesOfShare({});
    const keepFirst = ({ props, opts }) => ({ props, opts: { ...opts, aliases: opts.aliases.slice(0, 1) } });
    assert.deepEqual(await aliasesOfShare({}, keepFirst), [all[0]]);
  });

  it("spares the SDK from resolving each of Azure's aliases", async () => {
    let share;
    await record(() => void (share = new FileShare("home", { resourceGroupName: "g", accountName: "a" })));
    assert.equal(share.__aliases.length, 1);
  });

  it("keeps the order of a program's aliases, even if one looks like Azure's", async () => {
    const aliases = [{ type: "azure-native:storage/v19990101:FileShare" }, { name: "old" }];
    assert.deepEqual((await aliasesOfShare({ aliases })).slice(0, 2), [
      "azure-native:storage/v19990101:FileShare::home",
      "azure-native:storage:FileShare::old",
    ]);
  });

  it("takes null for no aliases, as Pulumi's SDK does", async () => {
    const { resources } = await record(() => void component("t:m:A", "a", {}, { aliases: null }));
    assert.deepEqual(resources[0].aliases, []);
  });

  it("keeps a secret marked in place, in inputs and in outputs", async () => {
    const stack = await record(() => {
      const { result } = new RandomPassword("password", { length: 8 });
      component("t:m:A", "a", { spec: { open: "visible", password: result } });
      return { result };
    });
    assert.deepEqual(maskSecrets(stack.resources.at(-1).inputs), { spec: { open: "visible", password: "[secret]" } });
    assert.deepEqual(maskSecrets(stack.outputs), { result: "[secret]" });
  });
});

describe("running a program in its own process", () => {
  const run = (body) => {
    const source = `const pulumi = require(${JSON.stringify(require.resolve("@pulumi/pulumi"))});
      const make = (name, opts) => new pulumi.CustomResource("t:m:Thing", name, {}, opts);
      ${body}`;
    return runProgram({
      entry: findEntry(writeTemporary("index.js", source)),
      context: { project: "p", stack: "s", config: {}, secretKeys: [] },
    });
  };

  it("waits for a resource that a slow apply declares, and ignores what the program prints", async () => {
    const { resources, warnings } = await run(`console.log("noise"); pulumi.log.warn("careful");
      make("first").id.apply(() => new Promise((done) => setTimeout(done, 200)).then(() => make("late")));`);
    assert.deepEqual(
      resources.map(({ name }) => name),
      ["first", "late"],
    );
    assert.deepEqual(warnings, [{ rule: "program-warning", path: [], message: "careful" }]);
  });

  it("keeps the warnings of a slow apply, both reported and logged", async () => {
    const module = JSON.stringify(join(ROOT, "dist/components/common/warnings"));
    const { warnings } = await run(`setTimeout(() => {
      require(${module}).reportWarnings([{ rule: "late", path: ["a.b", 0], message: "reported" }]);
      pulumi.log.warn("logged");
    }, 200);`);
    assert.deepEqual(warnings, [
      { rule: "late", path: ["a.b", 0], message: "reported" },
      { rule: "program-warning", path: [], message: "logged" },
    ]);
  });

  it("does not take what a program prints for a logged error", async () => {
    const { errors } = await run(`console.error("error: [runtime] printed");`);
    assert.deepEqual(errors, []);
  });

  it("reads the errors of an older copy of this package, which has only dotted paths", async () => {
    const faults = [{ path: "shares.home.sizeGiB", value: 1, message: "Too small." }];
    const fields = JSON.stringify({ name: "InvalidInputError", faults, __pulumiRunError: true });
    await assert.rejects(run(`throw Object.assign(new Error("old"), ${fields});`), { faults });
  });

  const FAILURES = [
    ["a throw", `throw new Error("at once");`, /The program failed: at once$/],
    ["a throw in an apply", `make("a").id.apply(() => { throw new Error("later"); });`, /The program failed: later$/],
    ["a logged error", `pulumi.log.error("logged");`, /logged$/],
    ["an error that is logged late", `setTimeout(() => pulumi.log.error("late"), 200);`, /late$/],
    [
      "an error that a transform logs",
      `make("a", { transforms: [() => void pulumi.log.error("inside")] });`,
      /inside$/,
    ],
    [
      "a call of a resource's method",
      `pulumi.runtime.call("t:m:Thing/go", {}, make("a"));`,
      /cannot call a resource's method/,
    ],
    ["two resources with one URN", `make("twin"); make("twin");`, /Two resources have the URN/],
    [
      "a throw in a transform",
      `make("a", { transforms: [() => { throw new Error("no"); }] });`,
      /transform failed: Error: no$/,
    ],
    ["a wait that never ends", `module.exports = () => new Promise(() => {});`, /never finished/],
    ["an exit", `process.exit(0);`, /exited early/],
  ];
  for (const [subject, body, message] of FAILURES) it(`reports ${subject}`, () => assert.rejects(run(body), message));
});
