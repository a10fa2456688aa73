import assert from "node:assert/strict";
import { join, relative } from "node:path";
import { chooseTarget } from "../../../programs/cli/target";
import { temporaryFolder } from "../../support/files";

const PROJECT = "name: theirs\nruntime: nodejs\n";
const OWN = { "Pulumi.yaml": PROJECT, "index.js": "" };

describe("choosing the stack to plan", () => {
  function choose(files, { cwd = ".", ...options } = {}) {
    const folder = temporaryFolder(files);
    const { project, file, hasFile, isExample, warnings = [] } = chooseTarget(join(folder, cwd), options);
    const chosen = isExample ? "the example" : hasFile ? relative(folder, file) : "no file";
    return [project.name, chosen, ...warnings.map(({ rule }) => rule)];
  }

  const CHOICES = {
    "the example, labelled, in an empty folder": [{}, {}, ["slurm-platform", "the example", "packaged-stack"]],
    "no file in a project that has none": [OWN, {}, ["theirs", "no file"]],
    "a file that is empty": [{ ...OWN, "Pulumi.a.yaml": "" }, { stack: "a" }, ["theirs", "Pulumi.a.yaml"]],
    "the project above a subfolder": [
      { ...OWN, "Pulumi.a.yaml": "", "src/lib.js": "" },
      { cwd: "src" },
      ["theirs", "Pulumi.a.yaml"],
    ],
    "the project above the folder of its stack files": [
      { ...OWN, "Pulumi.yaml": `${PROJECT}stackConfigDir: stacks`, "stacks/Pulumi.a.yaml": "" },
      { cwd: "stacks" },
      ["theirs", "stacks/Pulumi.a.yaml"],
    ],
    "the packaged program for stack files that the project above does not read": [
      { ...OWN, "clusters/Pulumi.a.yaml": "" },
      { cwd: "clusters" },
      ["slurm-platform", "clusters/Pulumi.a.yaml"],
    ],
    "the files of a project in .yml": [
      { "Pulumi.yml": PROJECT, "index.js": "", "Pulumi.a.yml": "" },
      {},
      ["theirs", "Pulumi.a.yml"],
    ],
    "the files of a project in JSON": [
      { "Pulumi.json": `{ "name": "theirs", "runtime": "nodejs" }`, "index.js": "", "Pulumi.a.json": "{}" },
      {},
      ["theirs", "Pulumi.a.json"],
    ],
    "the only stack, beside files that look like one": [
      { ...OWN, "Pulumi.a.yaml": "", "Pulumi.a.deploy.yaml": "", "Pulumi.a.json": "" },
      {},
      ["theirs", "Pulumi.a.yaml"],
    ],
    "a file that Pulumi would not read, with a warning": [
      { ...OWN, "Pulumi.a.yml": "" },
      {},
      ["theirs", "Pulumi.a.yml", "stack-file-extension"],
    ],
    "a --config-file without the policy config beside it, with a warning": [
      { "Pulumi.a.yaml": "", "policy.a.json": "{}" },
      { configFile: "Pulumi.a.yaml" },
      ["slurm-platform", "Pulumi.a.yaml", "unread-policy-config"],
    ],
  };
  for (const [subject, [files, options, expected]] of Object.entries(CHOICES)) {
    it(`takes ${subject}`, () => assert.deepEqual(choose(files, options as object), expected));
  }

  const ERRORS = {
    "a named stack in an empty folder": [{}, { stack: "prod" }, /no Pulumi project or stack file/],
    "a comparison in an empty folder": [{}, { against: "main" }, /no Pulumi project or stack file/],
    "a named stack in a project without stack files": [OWN, { stack: "prod" }, /no such stack file/],
    "several stacks, none of them dev": [{ "Pulumi.a.yaml": "", "Pulumi.b.yaml": "" }, {}, /--stack: a, b\./],
    "two files of one stack": [{ ...OWN, "Pulumi.a.yaml": "", "Pulumi.a.yml": "" }, {}, /Both Pulumi\.a\.yaml and/],
    "a stackConfigDir that is not there": [
      { ...OWN, "Pulumi.yaml": `${PROJECT}stackConfigDir: stakcs`, "stacks/Pulumi.a.yaml": "" },
      {},
      /stackConfigDir[^]*no such directory/,
    ],
  };
  for (const [subject, [files, options, message]] of Object.entries(ERRORS)) {
    it(`refuses ${subject}`, () => assert.throws(() => choose(files, options), { name: "InvalidInputError", message }));
  }
});
