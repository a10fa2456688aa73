import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, temporaryProject } from "../../support/files";
import { azureSlurmInProcess } from "../../support/in-process";

const PROJECT = "name: theirs\nruntime: nodejs\n";
const IMPORTS = `import * as pulumi from "@pulumi/pulumi";
  import { StorageAccount } from "@pulumi/azure-native/storage/index.js";`;
const REQUIRES = `const pulumi = require("@pulumi/pulumi");
  const { StorageAccount } = require("@pulumi/azure-native/storage");`;
const account = (more = "", opts = "", name = "data") =>
  `new StorageAccount("${name}", {
    resourceGroupName: "team", kind: "StorageV2", sku: { name: "Standard_LRS" }, ${more}
  }, { ${opts} })`;

function project(files) {
  return temporaryProject({ "Pulumi.yaml": PROJECT, ...files });
}

async function plan(directory, ...more) {
  const { status, stdout } = await azureSlurmInProcess(["plan", "--cwd", directory, "--format", "json", ...more]);
  const report = JSON.parse(stdout);
  assert.deepEqual(report.errors, []);
  const found = (rule) => report.findings.filter((finding) => finding.rule === rule);
  return { status, stdout, ...report, found, inputs: report.resources.find(({ custom }) => custom)?.inputs };
}

describe("a plan of another team's program", () => {
  const body = `const made = ${account("enableHttpsTrafficOnly: false")};`;
  const LAYOUTS = {
    TypeScript: { "index.ts": `${IMPORTS} ${body} export const name: pulumi.Output<string> = made.name;` },
    "TypeScript modules": {
      "package.json": `{ "type": "module" }`,
      "index.ts": `${IMPORTS} import { wait } from "./wait.js"; await wait; ${body} export const { name } = made;`,
      "wait.ts": "export const wait: Promise<void> = Promise.resolve();",
    },
    "a module with a default function": {
      "index.mjs": `${IMPORTS} export default async () => { ${body} return { name: made.name }; };`,
    },
    "what package.json names": {
      "package.json": `{ "main": "bin/app.js" }`,
      "bin/app.js": `${REQUIRES} ${body} exports.name = made.name;`,
    },
    "the directory that Pulumi.yaml names": {
      "Pulumi.yaml": `${PROJECT}main: src`,
      "src/index.ts": `${IMPORTS} ${body} export = { name: made.name };`,
    },
  };
  for (const [layout, files] of Object.entries(LAYOUTS)) {
    it(`checks ${layout}, without a stack file`, async () => {
      const { status, found, outputs } = await plan(project(files));
      assert.deepEqual([status, found("storage-secure-transfer").length], [1, 1]);
      assert.match(outputs.name, /^data/);
    });
  }

  it("takes config from the project, under the stack's", async () => {
    const { outputs, found } = await plan(
      project({
        "Pulumi.yaml": `${PROJECT}config: { a: 1, b: { default: 2 },
          c: { type: integer, default: 3 }, "other:d": { value: [4] } }`,
        "Pulumi.live.yaml": "config: { c: 30 }",
        "index.js": `${REQUIRES} module.exports = pulumi.runtime.allConfig();`,
      }),
    );
    assert.deepEqual(outputs, { "theirs:a": "1", "theirs:b": "2", "theirs:c": "30", "other:d": "[4]" });
    assert.equal(found("no-resources").length, 1);
  });

  it("checks a resource as its transforms leave it: its own, its parent's, then the stack's", async () => {
    const { inputs, found } = await plan(
      project({
        "index.js": `${REQUIRES}
          const step = (name, more) => ({ props, opts }) =>
            ({ props: { ...props, ...more, tags: { by: (props.tags?.by ?? "") + name } }, opts });
          pulumi.runtime.registerResourceTransform(step(" stack"));
          const parent = new pulumi.ComponentResource("a:b:C", "c", {}, {
            transforms: [step(" parent", { enableHttpsTrafficOnly: false })],
          });
          ${account("", `parent, transforms: [step("own")]`)};`,
      }),
    );
    assert.deepEqual([inputs.tags.by, found("storage-secure-transfer").length], ["own parent stack", 1]);
  });

  it("continues past what cannot be read offline, and says so", async () => {
    const { inputs, found } = await plan(
      project({
        "index.js": `${REQUIRES}
          const { getResourceGroupOutput, ResourceGroup } = require("@pulumi/azure-native/resources");
          const looked = getResourceGroupOutput({ resourceGroupName: "looked-up" }).name;
          const read = ResourceGroup.get("read", "/subscriptions/s/resourceGroups/read").name;
          const tls = new pulumi.StackReference("a/b/c").getOutput("tls");
          ${account("tags: { looked, read }, enableHttpsTrafficOnly: tls")};`,
      }),
    );
    assert.deepEqual([inputs.tags, found("storage-secure-transfer")], [{ looked: "looked-up", read: "read" }, []]);
    assert.deepEqual(
      found("not-simulated").map(({ path }) => path),
      [
        "azure-native:resources:ResourceGroup",
        "azure-native:resources:getResourceGroup",
        "pulumi:pulumi:StackReference",
      ],
    );
  });

  it("reports a component's warning on that component, and names it in the text", async () => {
    const directory = project({
      "index.js": `${REQUIRES}
        const { reportWarnings } = require(${JSON.stringify(join(ROOT, "dist/components/common/warnings"))});
        const declare = (component, name, opts) => {
          reportWarnings([{ rule: "odd", path: ["shares", "home"], message: "Odd." }], { component, name });
          return new pulumi.ComponentResource("azure-slurm:index:" + component, name, {}, opts);
        };
        declare("SharedStorage", "files");
        const parent = declare("SlurmPlatform", "files");
        declare("Network", "twin");
        declare("Network", "twin", { parent });`,
    });
    assert.deepEqual(
      (await plan(directory))
        .found("odd")
        .map(({ resource, message }) => [resource.replace("urn:pulumi:dev::theirs::", ""), message]),
      [
        ["azure-slurm:index:SharedStorage::files", "Odd."],
        ["pulumi:pulumi:Stack::theirs-dev", "Odd."],
        ["pulumi:pulumi:Stack::theirs-dev", 'Network "twin": Odd.'],
        ["pulumi:pulumi:Stack::theirs-dev", 'Network "twin": Odd.'],
      ],
    );
    assert.match(
      (await azureSlurmInProcess(["plan", "--cwd", directory])).stdout,
      /- SharedStorage files \(shares\.home\): Odd\./,
    );
  });

  it("calls a rename a loss, unless an ancestor has an alias", async () => {
    const program = (name, opts = "") => `${REQUIRES}
      const top = new pulumi.ComponentResource("a:b:C", "${name}", {}, { ${opts} });
      const parent = new pulumi.ComponentResource("a:b:D", "${name}-part", {}, { parent: top });
      ${account("", "parent", `${name}-part-data`)};`;
    const directory = project({ "index.js": program("old") });
    writeFileSync(join(directory, "plan.json"), (await plan(directory)).stdout);
    const actionsOf = async (source) => {
      writeFileSync(join(directory, "index.js"), source);
      return (await plan(directory, "--against", "plan.json")).changes.map(({ action }) => action);
    };
    assert.deepEqual(await actionsOf(program("new")), ["delete", "create"]);
    assert.deepEqual(await actionsOf(program("new", `aliases: [{ name: "old" }]`)), []);
  });
});
