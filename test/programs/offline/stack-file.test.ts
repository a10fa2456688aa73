import assert from "node:assert/strict";
import { FILE_LIMITS } from "../../../programs/offline/pulumi-yaml";
import { errorsOf, pathsOf } from "../../support/errors";
import { readStackText, SMALL, stackText } from "../../support/stacks";

const messageFor = (text) => errorsOf(() => readStackText(text))[0].message;

describe("reading a stack file", () => {
  const clean = stackText(SMALL);
  const utf16 = Buffer.from(`\uFEFF${clean}`, "utf16le");
  const forms = {
    "bare keys": clean.replaceAll("slurm-platform:", ""),
    "CRLF and a byte order mark": `\uFEFF${clean.replaceAll("\n", "\r\n")}`,
    "old Macintosh line endings": clean.replaceAll("\n", "\r"),
    "UTF-16": utf16,
    "big-endian UTF-16": Buffer.from(utf16).swap16(),
    "the secrets provider's keys": `encryptionsalt: v1:abc\n${clean}`,
  };
  for (const [form, text] of Object.entries(forms)) {
    it(`gives the same config for ${form}`, () => assert.deepEqual(readStackText(text), readStackText(clean)));
  }

  it("gives every value as a string, with anchors resolved and keys sorted", () => {
    const { config } = readStackText(
      "config:\n  a: &base { z: 1, y: [yes] }\n  b: { <<: *base, x: 0755 }\n  c: 1.30\n  d:\n",
    );
    assert.deepEqual(Object.values(config), ['{"y":["yes"],"z":1}', '{"x":493,"y":["yes"],"z":1}', "1.3", ""]);
  });

  it("keeps a secure value opaque, and marks its whole key", () => {
    const { config, secretKeys, encrypted } = readStackText(
      "config:\n  tags: { a: { secure: v1:ciphertext }, b: plain }\n",
    );
    assert.deepEqual([secretKeys, pathsOf(encrypted)], [["slurm-platform:tags"], ["tags.a"]]);
    assert.deepEqual(JSON.parse(config["slurm-platform:tags"]), { a: encrypted[0].placeholder, b: "plain" });
  });

  it("keeps a namespace that only ends in the project's name", () => {
    const { encrypted } = readStackText("config:\n  my-slurm-platform:token: { secure: v1:ciphertext }\n");
    assert.deepEqual(encrypted[0].path, ["my-slurm-platform:token"]);
  });

  it("reports what the CLI would silently drop", () => {
    const { errors } = readStackText("config:\n  name: a\n  slurm-platform:name: b\nnodeSets: {}\n");
    assert.deepEqual(pathsOf(errors), ["name", "nodeSets"]);
  });

  const laughs = Array.from(
    { length: 9 },
    (_, level) => `  a${level + 1}: &a${level + 1} [${Array(9).fill(`*a${level}`)}]`,
  );
  const REFUSED = [
    [
      "a repeated key, by line",
      "config:\n  a: { b: 1,\n    b: 2 }\n",
      /^Line 3, column 5: The key "b" is on line 2 too/,
    ],
    ["bad syntax, by line", "config:\n\tname: lab\n", /^Line 2, column 1: Tabs/],
    ["a second document", "config: {}\n---\nconfig: {}\n", /second YAML document/],
    ["a list", "- config\n", /must be a map/],
    ["an alias without its anchor", "config: *nothing\n", /^Line 1, column 9: No anchor/],
    ["bytes that are not text", Buffer.from([0x63, 0xff, 0xfe, 0x00]), /UTF-8/],
    ["a file past the size limit", "#".repeat(FILE_LIMITS.bytes + 1), /limit of 256 KiB/],
    ["deep nesting", `config: { a: ${"[".repeat(40)}${"]".repeat(40)} }`, /nested deeper/],
    ["a value that holds itself", "config: &loop { a: *loop }\n", /nested deeper/],
    ["aliases that multiply", ["config:", "  a0: &a0 [x]", ...laughs].join("\n"), /alias/],
    [
      "a long string behind many aliases",
      `config:\n  a: &a ${"x".repeat(100_000)}\n  b: [${Array(90).fill("*a")}]`,
      /aliases expanded/,
    ],
  ];
  for (const [subject, text, message] of REFUSED)
    it(`refuses ${subject}`, () => assert.match(messageFor(text), message));
});
