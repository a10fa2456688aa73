import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { configVariableBytes, MAX_VARIABLE_BYTES } from "../../../programs/offline/config-size";
import { azureSlurm } from "../../support/cli";
import { temporaryFolder, temporaryProject } from "../../support/files";
import { edit } from "../../support/git";
import { readStackText, SMALL, stackText } from "../../support/stacks";
import { openStack } from "../rig/engine";
import { tool } from "../rig/environment";

describe("the limit of a stack's config", () => {
  it("is where Pulumi can no longer start a program, to the byte", async () => {
    const root = temporaryProject({
      "Pulumi.yaml":
        "name: slurm-platform\nruntime: { name: nodejs, options: { typescript: false } }\nconfig: { shared: <all> }\n",
      "index.js": "",
    });
    const stack = await openStack("large", undefined, root, { doubles: [] });
    const file = join(root, "Pulumi.large.yaml");
    const awkward = { text: 'a <b> & "c"\\\n\tü€😀\u2028', list: [1, 2.5, true, { empty: "" }] };
    const keys = `config:\n  map: ${JSON.stringify(awkward)}\n  other:text: ${JSON.stringify(awkward.text)}\n  none:\n`;
    writeFileSync(file, keys, { flag: "a" });
    await stack.pulumi(
      "config",
      "set-all",
      "--path",
      "--secret",
      "map.secret=one",
      "--secret",
      `whole=${"s".repeat(3001)}`,
    );
    await stack.pulumi("config", "set", "padding", "PADDING");
    const template = readFileSync(file, "utf8");
    const { values, ciphertexts } = readStackText(template.replace("PADDING", '""')).written;
    const room =
      MAX_VARIABLE_BYTES -
      configVariableBytes({ values: { ...values, "slurm-platform:shared": "<all>" }, ciphertexts });

    const outcomesWith = async (length) => {
      writeFileSync(file, template.replace("PADDING", "x".repeat(length)));
      const { status, output } = await stack.attempt("preview");
      return { plan: azureSlurm(["plan"], { cwd: root }).status, pulumi: status, output };
    };
    const fitting = await outcomesWith(room);
    assert.deepEqual([fitting.plan, fitting.pulumi], [0, 0], fitting.output);
    const tooLarge = await outcomesWith(room + 1);
    assert.equal(tooLarge.plan, 2);
    assert.match(tooLarge.output, /argument list too long|E2BIG/);
  });
});

describe("usersFile under Pulumi", () => {
  const STACK = stackText({ ...SMALL, usersFile: "users.csv" });
  let stack, elsewhere;

  before(async () => {
    stack = await openStack("campus", undefined);
    const file = join(stack.root, "programs/environments/Pulumi.campus.yaml");
    const salt = readFileSync(file, "utf8");
    edit(stack.root, {
      "programs/environments/Pulumi.campus.yaml": salt + STACK,
      "programs/environments/users.csv": "name,uid\nbeside,2001\n",
      "users.csv": "name,uid\nstray,2001\n",
    });
    const other = salt + STACK.replace("name: lab", "name: other");
    elsewhere = join(temporaryFolder({ "stack.yaml": other, "users.csv": "name,uid\nelsewhere,7\n" }), "stack.yaml");
  });

  it("is read from the directory of the stack files", async () => {
    const { stdout } = await stack.pulumi("preview", "--json");
    assert.deepEqual([...new Set(stdout.match(/user-(beside|stray)/g))], ["user-beside"]);
  });

  it("is not taken from there for --config-file, but from beside the file that the variable names", async () => {
    const { output } = await stack.attempt("preview", "--config-file", elsewhere);
    assert.match(output, /set AZURE_SLURM_STACK_FILE/);
    const preview = `'${tool("pulumi")}' preview --non-interactive --config-file '${elsewhere}'`;
    const named = await stack.shell(`AZURE_SLURM_STACK_FILE='${elsewhere}' ${preview}`);
    assert.match(named.output, /usersFile.elsewhere.uid = 7\s+users.csv, line 2: /);
  });
});
