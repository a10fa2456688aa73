import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readStackConfig } from "../../../programs/platform/stack-config";
import { record } from "../../support/record";
import { readStackText, SMALL, stackText } from "../../support/stacks";
import { openStack } from "../rig/engine";

const SCALARS = [
  "1.30",
  "1.0",
  "0755",
  "0089",
  "1_000",
  "0x10",
  "0o17",
  "0b11",
  "-0755",
  "+4",
  "1e3",
  "2026-01-01",
  "2026-01-01T10:00:00Z",
  "2026-01-01T10:00:00+00:00",
  "2026-01-01T10:00:00-05:30",
  "2026-01-01T10:00:00+0530",
  "2026-01-01T10:00:00",
  "2026-01-01 10:00:00",
  "2026-01-01 10:00:00Z",
  "2026-01-01T10:00:00.120Z",
  "2026-01-01T10:00:00.000Z",
  "2026-02-30T10:00:00Z",
  "2026-01-01T25:00:00Z",
  "2026-1-2",
  "2026-1-2 3:4:5",
  "2026-1-2t3:4:5.50+02:00",
  "2026-01-01  10:00:00,5",
  "2026-01-01T10:00:00.1234567891Z",
  "0X1F",
  "_1",
  "1_0.5",
  "1e999",
  "123456789012345678901234567",
  "{ 0755: a }",
  "{ 1.30: b, 2026-01-01: c }",
  "48:00:00",
  "2-00:00:00",
  "yes",
  "True",
  "~",
  '"0755"',
  "10.0.0.1",
  "00000000-0000-0000-0000-000000000001",
];

describe("our reading of a stack file", () => {
  it("is the Pulumi CLI's", async () => {
    const entries = SCALARS.flatMap((scalar, index) => [
      `  top${index}: ${scalar}`,
      `  slurm-platform:nested${index}: { b: [${scalar}], a: 1 }`,
    ]);
    const text = `\uFEFF${["config:", "  base: &base { x: 1 }", "  other:merged: { <<: *base, w: 2 }", ...entries].join("\r\n")}\r\n`;
    const stack = await openStack("reading", undefined);
    writeFileSync(join(stack.root, "programs/environments/Pulumi.reading.yaml"), text);

    const theirs = Object.entries(JSON.parse((await stack.pulumi("config", "--json")).stdout));
    assert.deepEqual(readStackText(text).config, Object.fromEntries(theirs.map(([key, { value }]) => [key, value])));
  });
});

describe("what `pulumi config set --path` writes", () => {
  it("is accepted, with the values as typed", async () => {
    const texts = [
      "4711",
      "-5",
      "true",
      "True",
      "1.30",
      "0755",
      "1e3",
      "9007199254740993",
      "12345678901234567890",
      "2027-03-01",
      "null",
      "a #b",
    ];
    const tags = Object.fromEntries(texts.map((text, index) => [`tag.${index}`, text]));
    const typed = {
      ...Object.fromEntries(Object.entries(tags).map(([name, text]) => [`tags["${name}"]`, text])),
      resourceGroupName: "2027",
      encryptNfs: "true",
      "zones[0]": "2",
      "kubernetes.version": "1.36",
      "nodeSets.cpu.pricePerHour": "3.50",
      "partitions.batch.nodeSets[0]": "cpu",
      "partitions.batch.maxTime": "90",
      "partitions.batch.settings.Hidden": "true",
      "slurm.settings.MaxArraySize": "10001",
    };
    const stack = await openStack("typed", undefined);
    const path = join(stack.root, "programs/environments/Pulumi.typed.yaml");
    writeFileSync(path, stackText(SMALL), { flag: "a" });
    const pairs = Object.entries(typed).flatMap(([key, text]) => ["--plaintext", `${key}=${text}`]);
    await stack.pulumi("config", "set-all", "--path", ...pairs);

    const file = readStackText(readFileSync(path, "utf8"));
    assert.deepEqual([file.errors, file.warnings], [[], []]);
    const listed = Object.entries<{ value: string }>(JSON.parse((await stack.pulumi("config", "--json")).stdout));
    for (const config of [file.config, Object.fromEntries(listed.map(([key, { value }]) => [key, value]))]) {
      const { outputs, warnings } = await record(readStackConfig, config);
      assert.deepEqual(warnings, []);
      assert.deepEqual(outputs.args, {
        ...SMALL,
        tags,
        resourceGroupName: "2027",
        encryptNfs: true,
        zones: [2],
        kubernetes: { ...SMALL.kubernetes, version: "1.36" },
        nodeSets: { cpu: { ...SMALL.nodeSets.cpu, pricePerHour: 3.5 } },
        partitions: { batch: { nodeSets: ["cpu"], maxTime: "90", settings: { Hidden: "true" } } },
        slurm: { settings: { MaxArraySize: "10001" } },
      });
    }
  });
});
