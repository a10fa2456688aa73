import fc from "fast-check";
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { stringify } from "yaml";
import { readSettings } from "../../../components/platform/read-settings";
import { mergeDeep } from "../../../components/util/collections";
import { invalid, InvalidInputError } from "../../../components/validation/errors";
import { describeFailure } from "../../../programs/cli/failure";
import { lint } from "../../../programs/cli/lint";
import { redactReport } from "../../../programs/cli/redact";
import { renderMarkdown } from "../../../programs/cli/render/markdown";
import { renderSarif } from "../../../programs/cli/render/sarif";
import { renderText } from "../../../programs/cli/render/text";
import { errorReport } from "../../../programs/cli/report";
import { azureSlurm } from "../../support/cli";
import { CREDENTIAL_KEYS, CREDENTIAL_STRUCTURES, CREDENTIAL_TEXTS } from "../../support/credential-forms";
import { temporaryFolder, temporaryProject, writeTemporary } from "../../support/files";
import { planInProcess } from "../../support/in-process";
import { readStackText, SMALL, stackText } from "../../support/stacks";

const SEED = 20_260_915;
/** Every canary has this in it, so that one search also finds part of one. */
const MARK = "Zq7Kx";
const canary = fc.stringMatching(/^[A-Za-z0-9]{6,14}$/).map((random) => `${MARK}${random}${MARK}`);
const [CANARY] = fc.sample(canary, { seed: SEED, numRuns: 1 });

function assertHidden(...texts) {
  for (const text of texts) assert.equal(text.match(new RegExp(`.{0,120}${MARK}.{0,40}`, "i"))?.[0], undefined);
}

function inEveryFormat(report) {
  return [JSON.stringify(report), renderText(report), renderMarkdown(report), renderSarif(report, {})];
}

/** What `plan` prints in each format, and what `pulumi up` prints. */
function assertFailureHidden(error) {
  const { report, text } = describeFailure(error);
  assertHidden(text, inspect(error), ...inEveryFormat(report));
}

/** A credential with what gives it away, as any JSON value. */
const planted = fc
  .tuple(
    fc.constantFrom(
      ...CREDENTIAL_KEYS.map((key) => (value) => ({ [key]: value })),
      ...CREDENTIAL_TEXTS,
      ...CREDENTIAL_STRUCTURES,
    ),
    canary,
  )
  .map(([form, value]) => form(value));

describe("a credential in an invalid stack", () => {
  const external = (more) => ({ accounting: { external: { host: "db.example.org", user: "slurm", ...more } } });
  const s3 = (more) => {
    const source = { url: "s3://data", credentialsSecretName: "s3", ...more };
    return { cache: { datasets: { images: { sizeGiB: 100, s3: source } } } };
  };
  const assertRefusedUnseen = (settings) => {
    const { errors } = readSettings(mergeDeep(SMALL, settings));
    assert.notDeepEqual(errors, []);
    assertFailureHidden(new InvalidInputError("The stack", errors));
  };

  it("is in no format, wherever it is and however it is written", () => {
    const place = fc.constantFrom(
      (value) => ({ extras: value }),
      (value) => ({ acounting: { external: value } }),
      (value) => ({ admins: [value] }),
      (value) => ({ tags: [value] }),
      (value) => ({ sssd: [value] }),
      (value) => ({ slurm: { prolog: value } }),
      (value) => ({ nodeSets: { cpu: { nodes: value } } }),
      (value) => ({ operators: { soperator: { valeus: value } } }),
      (value) => ({ shares: { home: { sizeGiB: [value] } } }),
    );
    const property = fc.property(place, planted, (put, value) => assertRefusedUnseen(put(value)));
    fc.assert(property, { seed: SEED, numRuns: 200 });
  });

  it("is not shown when nothing but its place gives it away", () => {
    for (const settings of [
      { kennwort: CANARY },
      { accounting: { login: { phrase: CANARY } } },
      { accounting: { external: CANARY } },
      external({ pasword: CANARY }),
      external({ [CANARY]: null }),
      external({ [`password:${CANARY}`]: null }),
      external({ password: [CANARY] }),
      external({ user: `slurm password ${CANARY}` }),
      { sssd: CANARY },
      { slurm: { settings: { AccountingStoragePass: CANARY } } },
      s3({ credentialsSecretName: CANARY }),
    ]) {
      assertRefusedUnseen(settings);
    }
  });

  it("is refused and not shown in any setting that takes an address", () => {
    const places = [
      (address) => ({ mirror: { charts: `https://${address}` } }),
      (address) => ({ mirror: { images: address } }),
      (address) => ({ operators: { soperator: { repository: `oci://${address}` } } }),
      (address) => s3({ url: `s3://${address}` }),
      (address) => s3({ endpoint: `https://${address}` }),
      (address) => external({ host: `mysql://${address}`, password: "a" }),
      (address) => ({ shares: { old: { kind: "ExistingNfs", server: `nfs://${address}`, export: "/a" } } }),
    ];
    const users = [`ci:${CANARY}`, CANARY, `ci:a/b#c@${CANARY}`, `me@example.org:${CANARY}`, `ci:two ${CANARY}`];
    const addresses = [...users.map((user) => `${user}@example.org/a`), `example.org/a?k=${CANARY}`];
    for (const put of places) for (const address of addresses) assertRefusedUnseen(put(address));
  });

  it("does not hide the value of a misspelt or misplaced setting", () => {
    const cpu = { vmSzie: "Standard_D4ds_v5", colour: "blue", sizeGiB: 1234567 };
    const { errors } = new InvalidInputError("", readSettings(mergeDeep(SMALL, { nodeSets: { cpu } })).errors);
    assert.deepEqual(Object.fromEntries(errors.map(({ path, value }) => [path.at(-1), value])), cpu);
  });

  it("is not quoted by a YAML error or warning, in a stack file or in a manifest", async () => {
    const values = ["*", "|", ">", "]", "!a!", "!", "&", "@", '"a\\U', '"', "'a' ", "[", "a: "].map((a) => a + CANARY);
    for (const value of values) {
      const text = `config:\n  app:db:\n    password: ${value}\n`;
      try {
        assertHidden(JSON.stringify(readStackText(text).warnings));
      } catch (error) {
        assert.ok(error instanceof InvalidInputError, error);
        assertFailureHidden(error);
      }
      const manifest = `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  password: ${value}\n`;
      assertHidden(...inEveryFormat((await lint([writeTemporary("a.yaml", manifest)], {})).report));
    }
    assert.doesNotMatch(
      JSON.stringify(readStackText("config:\n  app:password: 07654321\n").warnings),
      /7654321|2054353/,
    );
  });

  it("is not quoted by a failure to parse JSON", () => {
    for (const text of [CANARY, `{"password": ${CANARY}}`]) {
      assert.throws(
        () => JSON.parse(text),
        ({ message }) => {
          assertFailureHidden(new InvalidInputError("The stack", [invalid([], undefined, message)]));
          return true;
        },
      );
    }
  });

  it("is not shown by the program, from a copy of it or under a misspelt namespace", () => {
    const settings = { ...SMALL, ...external({ password: CANARY }), name: CANARY };
    const text = `${stackText(settings)}  slurm-platfrom:sssd: {config: ${MARK}other}\n`;
    const { status, stderr } = azureSlurm(["plan", "--config-file", writeTemporary("stack.yaml", text)]);
    assert.equal(status, 2);
    assert.match(stderr, /name = "\[secret\]"/);
    assertHidden(stderr);
  });
});

describe("a credential in a valid stack", () => {
  /** It has a canary of its own in every form. */
  function stackWithCanaries(seed) {
    const canaries = fc.sample(canary, { seed, numRuns: 300 });
    const next = () => canaries.pop();
    const copied = next();
    const values = {
      keys: Object.fromEntries(CREDENTIAL_KEYS.map((key) => [key, next()])),
      texts: CREDENTIAL_TEXTS.map((form) => form(next())),
      structures: CREDENTIAL_STRUCTURES.map((form) => form(next())),
      password: copied,
    };
    const slurm = {
      prolog: ["#!/bin/bash", ...CREDENTIAL_TEXTS.map((form) => form(next())), `echo run ${seed}`].join("\n"),
      settings: { JobCompLoc: `https://slurm:${next()}@search.example.org/jobs` },
    };
    const tags = { apiKey: next(), note: copied };
    const text = stackText({ ...SMALL, tags, slurm, operators: { soperator: { values } } });
    return `${text}  azure-native:clientSecret: ${next()}\n`;
  }

  it("is in no format and no file, on either side of a comparison, and is reported", async () => {
    const out = temporaryFolder();
    const before = await planInProcess(stackWithCanaries(SEED), "--out", out);
    const after = await planInProcess(stackWithCanaries(SEED + 1), "--against", join(out, "plan.json"));
    const files = readdirSync(out, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    assertHidden(
      ...[before, after].flatMap(({ stdout }) => inEveryFormat(JSON.parse(stdout))),
      ...files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8")),
    );

    assert.match(after.edits.find(({ path }) => path === "slurm.prolog").new, /API_TOKEN=\[secret\]\n[^]*echo run/);
    const warned = after.findings.filter(({ rule }) => rule === "plain-credential").map(({ path }) => path);
    for (const path of ["azure-native:clientSecret", "slurm.prolog", "tags.apiKey"]) assert.ok(warned.includes(path));
    assert.ok(after.findings.some(({ rule }) => rule === "credentials-in-helm-values"));
  });

  it("is not printed by a team's program that fails with it", () => {
    const project = temporaryProject({
      "Pulumi.yaml": "name: app\nruntime: nodejs\nmain: index.js\n",
      "Pulumi.dev.yaml": `config:\n  app:dbPassword: ${CANARY}\n`,
      "index.js": 'new (require("@pulumi/pulumi").Config)().requireNumber("dbPassword");',
    });
    const { status, stderr } = azureSlurm(["plan", "--cwd", project]);
    assert.equal(status, 2);
    assert.match(stderr, /dbPassword/);
    assertHidden(stderr);
  });
});

describe("a credential in a manifest", () => {
  it("is reported at its line, and is in no format, even from a copy", async () => {
    const objects = fc.sample(planted, { seed: SEED, numRuns: 150 }).map((spec, index) => {
      return { apiVersion: "example.org/v1", kind: "App", metadata: { name: `app-${index}` }, spec };
    });
    const named = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: CANARY }, data: { password: CANARY } };
    const text = [...objects, named].map((object) => stringify(object)).join("---\n");
    const { report } = await lint([writeTemporary("all.yaml", text)], {});

    assertHidden(...inEveryFormat(report));
    const reported = report.findings.filter(({ rule, line }) => rule.includes("credential") && line > 1);
    assert.equal(new Set(reported.map(({ resource }) => resource)).size, objects.length + 1);
  });
});

describe("the last redaction of a report", () => {
  it("goes by the path of an error, an edit, a change and its waiver", () => {
    const difference = { path: "values.db.password", old: `${MARK}a`, new: `${MARK}b` };
    const report = redactReport({
      ...errorReport([invalid(["db", "pasword"], `${MARK}c`, "Unknown key.")]),
      findings: [{ path: `db.password ${MARK}d`, message: `It logs in to https://ci:${MARK}e@example.org.` }],
      edits: [difference],
      changes: [{ ...difference, suggestedWaiver: difference }],
    } as never);
    assertHidden(JSON.stringify(report));
  });
});
