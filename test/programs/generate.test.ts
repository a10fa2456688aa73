import Ajv from "ajv";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { PLATFORM_SCHEMA } from "../../components/platform/read-settings";
import { configurationReference } from "../../programs/generate/configuration-reference";
import { generatedFiles } from "../../programs/generate/files";
import { fillTemplate } from "../../programs/generate/template";
import { ROOT } from "../support/files";
import { LARGE, SMALL } from "../support/stacks";

describe("the generated files", () => {
  it("are up to date; if not, run `npm run generate`", async () => {
    for (const [path, content] of Object.entries(await generatedFiles()))
      assert.equal(readFileSync(join(ROOT, path), "utf8"), content, path);
  });

  it("cannot be written while a top-level key belongs to no topic", () => {
    const schema = structuredClone(PLATFORM_SCHEMA);
    schema.definitions.SlurmPlatformArgs.properties.quotas = { type: "string", description: "New." };
    assert.throws(() => configurationReference(schema), /configuration\.md: Add \{\{key quotas\}\}/);
  });

  it("include a schema by which a standard validator checks arguments as the parser does", () => {
    const isValid = new Ajv().compile(PLATFORM_SCHEMA);
    assert.deepEqual(
      [SMALL, LARGE, { ...SMALL, nodesets: {} }].map((args) => isValid(args)),
      [true, true, false],
    );
  });

  it("include a schema by which an editor checks the stack files that name it", () => {
    const directory = join(ROOT, "programs/environments");
    const isValid = new Ajv().compile(JSON.parse(readFileSync(join(directory, "stack.schema.json"), "utf8")));
    for (const stack of ["dev", "staging", "prod"]) {
      const text = readFileSync(join(directory, `Pulumi.${stack}.yaml`), "utf8");
      assert.match(text, /^# yaml-language-server: \$schema=stack.schema.json$/m);
      assert.ok(isValid(parse(text)), JSON.stringify(isValid.errors));
    }
    const configs = [
      { sssd: { config: { secure: "v1:x" } } },
      { "slurm-platform:nodesets": {} },
      { login: { replicas: [] } },
    ];
    assert.deepEqual(
      configs.map((config) => isValid({ config })),
      [true, false, false],
    );
  });

  it("include a schema with only the keywords that the parser applies", () => {
    const known = [
      "$schema",
      "$ref",
      "$comment",
      "definitions",
      "type",
      "description",
      "enum",
      "writeOnly",
      "items",
      "properties",
      "required",
      "additionalProperties",
      "maxProperties",
    ];
    const keywords = (schema) => {
      const inner = [
        schema.items,
        schema.additionalProperties,
        ...Object.values({ ...schema.properties, ...schema.definitions }),
      ];
      return [...Object.keys(schema), ...inner.filter((value) => typeof value === "object").flatMap(keywords)];
    };
    assert.deepEqual(
      keywords(PLATFORM_SCHEMA).filter((keyword) => !known.includes(keyword)),
      [],
    );
  });
});

describe("a page's template", () => {
  it("gets its parts as they are, and a list of the sections below the contents", () => {
    const template = "## Above\n{{contents}}\n## Shares\n{{key}}\n```sh\n## a comment\n```\n";
    assert.equal(
      fillTemplate("page.md", template, { key: "### `home`\n$& {{ x }}" }),
      "## Above\n- **[Shares](#shares)**: [`home`](#home)\n## Shares\n### `home`\n$& {{ x }}\n```sh\n## a comment\n```\n",
    );
  });

  for (const [mistake, template, message] of [
    ["a part that does not exist", "{{key}} {{gone}}", /Remove \{\{gone\}\}/],
    ["a part twice", "{{key}} {{key}}", /second \{\{key\}\}/],
    ["a heading with the anchor of a generated one", "## Network\n{{key}}", /anchor of `network`/],
  ]) {
    it(`may not have ${mistake}`, () => {
      assert.throws(() => fillTemplate("page.md", template, { key: "### `network`" }), message);
    });
  }
});
