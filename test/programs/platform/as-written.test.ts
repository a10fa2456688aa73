import assert from "node:assert/strict";
import { readSettings } from "../../../components/platform/read-settings";
import { InvalidInputError } from "../../../components/validation/errors";
import { readStackConfig } from "../../../programs/platform/stack-config";
import { pathsOf } from "../../support/errors";
import { record } from "../../support/record";
import { ADMIN, PUBLIC_KEY, readStackText } from "../../support/stacks";

const BASE = `config:
  azure-native:location: westus3
  name: lab
  profile: development
  admins:
    - { id: ${ADMIN.id}, type: Group }
  kubernetes:
    allowedIps: [198.18.7.0/24]
  nodeSets:
    cpu:
      vmSize: Standard_D16ds_v5
      nodes: 4
`;

/** What the reader of the file and the program find together. */
async function read(text) {
  try {
    const file = readStackText(text);
    const { outputs, warnings } = await record(readStackConfig, file.config, file.secretKeys).catch((error) => {
      throw new InvalidInputError("It", [...file.errors, ...error.cause.errors]);
    });
    const all = [...file.warnings, ...warnings, ...readSettings(outputs.args).warnings];
    return { args: outputs.args, errors: file.errors, warnings: all };
  } catch (error) {
    if (!(error instanceof InvalidInputError)) throw error;
    return { args: undefined, errors: error.errors, warnings: [] };
  }
}

const adding = (lines) => `${BASE}${lines.replace(/^/gm, "  ")}\n`;
const helm = (values) => `operators:\n  kruise:\n    values: ${values}`;
const partition = (settings) => `partitions:\n  p: { nodeSets: [cpu], ${settings} }`;

describe("a stack file as people write it", () => {
  describe("gives the value as typed for", () => {
    const VALUES = {
      "4711": "4711",
      "-5": "-5",
      true: "true",
      "9007199254740993": "9007199254740993",
      "2027-03-01": "2027-03-01",
      '"1.30"': "1.30",
      "!!str 0755": "0755",
      "C#": "C#",
      "hpc # the team": "hpc",
      "Ada’s “big” lab": "Ada’s “big” lab",
      ">-\n      a long\n      sentence": "a long sentence",
    };
    for (const [written, expected] of Object.entries(VALUES)) {
      it(JSON.stringify(written), async () => {
        const { args, errors, warnings } = await read(adding(`tags:\n  a: ${written}`));
        assert.deepEqual([args?.tags, errors, warnings], [{ a: expected }, [], []]);
      });
    }
  });

  describe("has nothing to say about", () => {
    for (const lines of [
      "login:",
      "shares: { data, scratch }",
      "shares:\n  data:\n    sizeGiB: 1_024 #big",
      "shares:\n  data:\n    mountPath: /data #big",
      "location: West US 3",
      "    pricePerHour: 3.50",
      "encryptNfs: False",
      "slurm:\n  prolog: |\n    #!/usr/bin/env bash\n    echo a # b\n    echo c",
      "slurm:\n  prolog: >\n    #!/bin/bash -e\n\n    echo a\n\n    echo b",
      `login:\n  rootSshPublicKeys:\n    - ${PUBLIC_KEY.replace(" ", "\n      ")}`,
      partition('maxTime: 90, defaultTime: "00:30:00", settings: { Hidden: true, DefMemPerCPU: 4096 }'),
      partition("maxTime: 1-12:00"),
      helm("{ a: null, b: 0.5, c: True, resources: { limits: { memory: 1Gi } } }"),
    ]) {
      it(JSON.stringify(lines), async () => {
        const { errors, warnings } = await read(adding(lines));
        assert.deepEqual([errors, warnings], [[], []]);
      });
    }
  });

  describe("warns once of", () => {
    const VALUES = "operators.kruise.values";
    const WARNED: [string, string, string, RegExp][] = [
      ["tags: { a: 2027-03-01T10:00:00Z }", "unquoted-timestamp", "tags.a", /Quote it/],
      ["tags: { a: 2027-03-01T00:00:00Z }", "unquoted-timestamp", "tags.a", /Quote it/],
      ["tags: { a: 2027-3-1 }", "unquoted-timestamp", "tags.a", /Quote it/],
      ["other:expires: 2027-03-01", "unquoted-timestamp", "other:expires", /Quote it/],
      ["tags: { 1.30: a }", "rewritten-number", "tags.1.3", /1\.30 as the number 1\.3/],
      ["resourceGroupName: 1e3", "rewritten-number", "resourceGroupName", /number 1000/],
      [helm("{ tag: 1.30 }"), "rewritten-number", `${VALUES}.tag`, /quote it/],
      ["login: { tmpGiB: 010 }", "octal-number", "login.tmpGiB", /^Line 13: .* 010 as octal: 8/],
      ['slurm: { settings: { KillWait: "030" } }', "octal-number", "slurm.settings.KillWait", /Slurm .* octal: 24/],
      ["tags:\n  a: Room #4b", "truncated-value", "tags.a", /comment/],
      ["shares:\n  data:\n    mountPath: /lab # 2", "truncated-value", "shares.data.mountPath", /comment/],
      ["tags:\n  a: !important work", "truncated-value", "tags.a", /as a tag/],
      ["tags: { a: “hpc” }", "stray-character", "tags.a", /curly quotes/],
      ["tags: { a: b,\u00A0c: d }", "stray-character", "tags.\u00A0c", /non-breaking/],
      ['slurm: { prolog: "#!/bin/sh\\na\\r\\nb" }', "stray-character", "slurm.prolog", /CRLF/],
      ["login: { allowedIps: ~ }", "empty-value", "login.allowedIps", /default applies/],
      ["slurm:\n  prolog: #!/bin/bash", "empty-value", "slurm.prolog", /after #/],
      ["analytics:\n  backup:\n  enabled: false", "empty-value", "analytics.backup", /Indent enabled/],
      [helm("{ replicas:2 }"), "empty-value", `${VALUES}.replicas:2`, /space after the colon/],
      [helm("{ gates: a,b }"), "empty-value", `${VALUES}.b`, /comma/],
      ["slurm:\n  epilog: >\n    #!/bin/sh\n\n    echo a\n    echo b", "folded-text", "slurm.epilog", /`\|`/],
      ["slurm:\n  epilog: '#!/bin/sh\n\n    echo a\n    echo b'", "folded-text", "slurm.epilog", /`\|`/],
      [helm("\n      ini: >\n        a = 1\n        b = 2"), "folded-text", `${VALUES}.ini`, /`\|`/],
      [helm("\n      args:\n        - a\n          - b"), "folded-text", `${VALUES}.args.0`, /indentation/],
      [
        `login: { rootSshPublicKeys: [${PUBLIC_KEY} ${PUBLIC_KEY}] }`,
        "folded-text",
        "login.rootSshPublicKeys.0",
        /only the first/,
      ],
      [partition('maxTime: "24:00"'), "minutes-not-hours", "partitions.p.maxTime", /24 minutes\. Write "24:00:00"/],
      [partition("defaultTime: 1:30"), "minutes-not-hours", "partitions.p.defaultTime", /30 seconds/],
      [
        "slurm: { settings: { prioritymaxage: 48:00 } }",
        "minutes-not-hours",
        "slurm.settings.prioritymaxage",
        /48 minutes/,
      ],
      [partition("settings: { DefMemPerCPU: 4 }"), "memory-unit", "partitions.p.settings.DefMemPerCPU", /4 MB.*4096/],
      [helm("{ limits: { memory: 512 } }"), "memory-unit", `${VALUES}.limits.memory`, /bytes/],
      [helm("{ limits: { memory: 512m } }"), "memory-unit", `${VALUES}.limits.memory`, /Mi/],
    ];
    for (const [lines, rule, path, message] of WARNED) {
      it(JSON.stringify(lines), async () => {
        const { errors, warnings } = await read(adding(lines));
        assert.deepEqual([errors, warnings.map((warning) => warning.rule), pathsOf(warnings)], [[], [rule], [path]]);
        assert.match(warnings[0].message, message);
      });
    }
  });

  describe("names the cause of refusing", () => {
    const ADDED: [string, RegExp][] = [
      ...["1.30", "1.0", "0755", "0089", "1e3", "1_000", "True", "123456789012345678901234"].map(
        (value): [string, RegExp] => [`tags: { a: ${value} }`, /quote it/],
      ),
      ["tags: { a: 12345678901234567890 }", /number of this size/],
      [helm("{ a: .inf }"), /number of this size/],
      ["tags: { a: https://example.org/?q }", /unquoted "\?"/],
      ["tags:\n  a: {{ owner }}", /template/],
      ["tags: { team:hpc }", /space after the colon/],
      ["tags:\n  team:hpc", /space after the colon/],
      ["tags:\n  a: b\n  team:hpc", /^Line 15.*space after the colon/],
      ["tags: { owner: Smith, John }", /comma/],
      ["tags:\n  color: #ff0000", /after #/],
      ["tags:\n  a: note: this", /quote a value that contains/],
      ["tags:\n  owner: @ada", /cannot start with/],
      ["accounting:\n  backup:\n    schedule: * * * * *", /cannot start with/],
      ["tags: { app: { tier: web } }", /tags\["a\.b"\]/],
      ["login.replicas: 2", /--path/],
      ["slurm: { version: “25.11.3” }", /curly quotes/],
      ["network: { addressSpace: 10.1.0.0/16\u200B }", /zero-width/],
      ["resourceGroupName: rg–lab", /typographic dash/],
      ["login:\nrootSshPublicKeys: []", /belongs under login/],
      ["login:\n  tags: {}", /belongs at the top level/],
      ["login:\n  users: [ada]", /Unknown key\. Choose from/],
      ["software:\n  jobSubmit: x", /Choose from: packages.* Or did you mean slurm\.jobSubmit\?/],
      ["shares:\n  data:\n  sizeGiB: 100", /indent it further/],
      ["users:\n  ada:\nuid: 2001", /Nothing is under ada/],
      ["location: eastus", /"eastus".*"westus3"/],
      ["slurm:\n  prolog: >\n    #!/bin/bash\n    echo a\n    echo b", /folded.*`\|`/],
      ["slurm:\n  epilog: >\n    #!/bin/bash\n    nvidia-smi", /folded/],
      ["slurm:\n  epilog: '#!/usr/bin/env bash\n    nvidia-smi'", /folded/],
      ["slurm:\n  prolog:\n    #!/bin/bash\n    echo a", /`\|`/],
      ["accounting:\n  external:\n    caCertificate: >\n      -----BEGIN CERTIFICATE-----\n      MIIB", /`\|`/],
      ["slurm: { prolog: '#!/bin/sh\\ntrue' }", /backslash/],
      ["slurm:\n  prolog: |\n    #!/bin/bash -e -u\n    true", /`set` line/],
      ["slurm:\n  prolog: |\n  #!/bin/bash\n  true", /indentation/],
      ["tags: { <<: [{ a: 0755 }] }", /quote it/],
      [partition('maxTime: "24:00", defaultTime: 60'), /exceeds maxTime.*24 minutes/],
    ];
    const REFUSED: [string, string, RegExp][] = [
      ...ADDED.map(([lines, cause]): [string, string, RegExp] => [JSON.stringify(lines), adding(lines), cause]),
      ["a Markdown fence", `\`\`\`yaml\n${BASE}\`\`\`\n`, /^Line 1, .*code fence/],
      ["a merge conflict", `${BASE}<<<<<<< HEAD\n  zones: [1]\n=======\n>>>>>>> main\n`, /merge conflict/],
      ["tabs", BASE.replaceAll("  ", "\t"), /Tabs/],
      ["one tab", BASE.replace("      nodes", "\tnodes"), /^Line 12, .*Tabs/],
      ["a non-breaking space after a key", BASE.replace("name: ", "name:\u00A0"), /^Line 3, .*non-breaking/],
      ["a non-breaking space before a colon", BASE.replace("name: ", "name\u00A0: "), /non-breaking/],
      ["a non-breaking space after the last key", BASE.replace("nodes: ", "nodes:\u00A0"), /non-breaking/],
      ["non-breaking indentation", BASE.replaceAll("  ", "\u00A0\u00A0"), /non-breaking/],
      ["only non-breaking spaces", BASE.replaceAll(" ", "\u00A0"), /non-breaking/],
      ["a missing config key", BASE.replace("config:\n", ""), /Start the file with `config:`/],
    ];
    for (const [subject, text, cause] of REFUSED) {
      it(subject, async () => {
        const messages = (await read(text)).errors.map(({ message }) => message);
        assert.ok(
          messages.some((message) => cause.test(message)),
          messages.join("\n"),
        );
      });
    }
  });

  for (const password of [
    "*Hunter2",
    "|Hunter2",
    ">Hunter2",
    "]Hunter2",
    "!a!Hunter2",
    '"\\UHunter22"',
    "07654321",
    "7654321.50",
  ]) {
    it(`explains the password ${password} without showing it`, async () => {
      const { errors, warnings } = await read(adding(helm(`\n      password: ${password}`)));
      const found = JSON.stringify([...errors, ...warnings].map(({ message }) => message));
      assert.match(found, /Line 16/);
      assert.doesNotMatch(found, /Hunter|7654321|2054353/);
    });
  }

  for (const user of ["slurm:hunter", "slurm/hunter"]) {
    it(`does not show the password in the user ${user}`, async () => {
      const { errors } = await read(adding(`accounting:\n  external: { host: db, password: a, user: ${user} }`));
      assert.ok(errors.some(({ path }) => path.at(-1) === "user"));
      assert.doesNotMatch(JSON.stringify(errors), /hunter/i);
    });
  }

  it("does not say that a missing credential is in plain text", async () => {
    const { errors } = await read(adding("accounting:\n  external: { host: db, user: slurm }\nsssd: {}"));
    assert.deepEqual(pathsOf(errors), ["accounting.external.password", "accounting.external.reader", "sssd.config"]);
  });

  it("does not compare an encrypted region, which the error would show", async () => {
    const config = { ...readStackText(BASE).config, "slurm-platform:location": "eastus" };
    const { outputs } = await record(readStackConfig, config, ["slurm-platform:location"]);
    assert.equal(outputs.args.location, "eastus");
  });
});
