import assert from "node:assert/strict";
import { join } from "node:path";
import { parse } from "yaml";
import { MANIFEST_LIMITS } from "../../../programs/cli/lint/manifests";
import { azureSlurm } from "../../support/cli";
import { temporaryFolder } from "../../support/files";
import { azureSlurmInProcess, planInProcess } from "../../support/in-process";
import { LARGE, stackText } from "../../support/stacks";

const DATABASE = `apiVersion: k8s.mariadb.com/v1alpha1
kind: Database
metadata:
  name: jobs
  namespace: team
spec:
  mariaDbRef: { name: server }
  cleanupPolicy: Delete
`;
const COMPLIANT = DATABASE.replace("Delete", "Skip");

async function lint(files, args = ["."], input = "") {
  const run = args.includes("-") ? azureSlurm : azureSlurmInProcess;
  const { status, stdout } = await run(["lint", ...args, "--format", "json"], { cwd: temporaryFolder(files), input });
  const report = JSON.parse(stdout);
  return {
    ...report,
    status,
    stdout,
    places: report.findings.map(({ rule, file, line }) => `${rule} ${file}:${line}`),
  };
}

describe("azure-slurm lint", () => {
  it("reports a finding with its resource, path, file and line", async () => {
    const { status, findings } = await lint({ "db.yaml": DATABASE });
    const [{ message, ...finding }] = findings;
    assert.deepEqual([status, findings.length], [1, 1]);
    assert.deepEqual(finding, {
      rule: "sql-cleanup-policy",
      level: "mandatory",
      resource: "Database/team/jobs",
      path: "spec.cleanupPolicy",
      file: "db.yaml",
      line: 8,
    });
    assert.match(message, /Set cleanupPolicy to Skip/);
  });

  const object = parse(DATABASE);
  const FORMS = {
    "several documents, as helm template writes them": [
      `---\n# Source: chart/empty.yaml\n---\n${COMPLIANT}---\n${DATABASE}`,
      20,
    ],
    "an absent field, at its parent": [DATABASE.replace(/ {2}cleanup.*\n/, ""), 6],
    "CRLF and a byte order mark": [`\uFEFF${DATABASE.replaceAll("\n", "\r\n")}`, 8],
    "UTF-16": [Buffer.from(`\uFEFF${DATABASE}`, "utf16le"), 8],
    "a repeated key, of which the last counts": [`${COMPLIANT}  cleanupPolicy: Delete\n`, 9],
    "a merge key": [DATABASE.replace("cleanupPolicy: Delete", "<<: { cleanupPolicy: Delete }"), 6],
    "JSON indented by tabs": [JSON.stringify(object, null, "\t"), 12],
    "a JSON array": [JSON.stringify([object], null, 1), 13],
    "a List": [JSON.stringify({ apiVersion: "v1", kind: "List", items: [parse(COMPLIANT), object] }, null, 1), 30],
  };
  for (const [form, [text, line]] of Object.entries(FORMS)) {
    it(`finds the line in ${form}`, async () =>
      assert.deepEqual((await lint({ "db.json": text })).places, [`sql-cleanup-policy db.json:${line}`]));
  }

  it("reads standard input, and refuses it without an object", async () => {
    assert.deepEqual((await lint({}, ["-"], DATABASE)).places, ["sql-cleanup-policy -:8"]);
    assert.equal((await lint({}, ["-"])).status, 2);
    assert.equal((await lint({}, ["-"], "---\n# Source: chart/empty.yaml\n")).status, 2);
  });

  it("names the files that it checked and those that it skipped", async () => {
    const files = { "a/db.yaml": DATABASE, "a/values.yaml": "replicas: 3", "policy.json": "{}" };
    const { status, source, checked } = await lint(files, ["a", "--policy-config", "policy.json"]);
    assert.deepEqual(
      { status, source, checked },
      {
        status: 1,
        source: { stackFile: null, policyConfig: "policy.json", manifests: ["a/db.yaml"], skipped: ["a/values.yaml"] },
        checked: { files: 2, objects: 1, skipped: 1 },
      },
    );
  });

  it("relates objects across files, and says nothing of one that is not there", async () => {
    const server = `{ apiVersion: k8s.mariadb.com/v1alpha1, kind: MariaDB, metadata: { name: a },
      spec: { storage: { size: 1Gi, storageClassName: files } } }`;
    const files = `{ apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: { name: files },
      provisioner: nfs.csi.k8s.io, reclaimPolicy: Retain }`;
    assert.equal((await lint({ "server.yaml": server })).status, 0);
    assert.equal(
      (await lint({ "server.yaml": server, "class.yaml": files })).places[0],
      "database-on-file-share server.yaml:2",
    );
  });

  it("passes the manifests that a plan writes", async () => {
    const out = temporaryFolder();
    await planInProcess(stackText(LARGE), "--out", out);
    const { status, checked } = await lint({}, [join(out, "manifests.yaml")]);
    assert.deepEqual([status, checked.objects > 40], [0, true]);
  });

  it("applies a policy config's levels and waivers", async () => {
    const waivers = [{ resource: "Database/team/jobs", reason: "A scratch database.", expires: "2999-01-01" }];
    const outcome = async (config) => {
      const { status, findings, waived } = await lint(
        { "db.yaml": DATABASE, policy: JSON.stringify({ "sql-cleanup-policy": config }) },
        ["db.yaml", "--policy-config", "policy"],
      );
      return [status, findings.length, waived.length];
    };
    assert.deepEqual(await outcome("advisory"), [0, 1, 0]);
    assert.deepEqual(await outcome("remediate"), [1, 1, 0]);
    assert.deepEqual(await outcome({ enforcementLevel: "mandatory", waivers }), [0, 0, 1]);
  });

  it("advises removing a waiver that an object no longer needs", async () => {
    const waivers = [{ resource: "Database/team/jobs", reason: "A scratch database.", expires: "2999-01-01" }];
    const policy = JSON.stringify({ "sql-cleanup-policy": { enforcementLevel: "mandatory", waivers } });
    const { status, findings } = await lint({ "db.yaml": COMPLIANT, policy }, ["db.yaml", "--policy-config", "policy"]);
    assert.deepEqual([status, findings.map(({ rule }) => rule)], [0, ["unused-waiver"]]);
  });

  const laughs = Array.from(
    { length: 9 },
    (_, level) => `a${level + 1}: &a${level + 1} [${Array(9).fill(`*a${level}`)}]`,
  );
  const UNREADABLE = {
    "bad syntax": ['a: 1\npassword: "hunter2\\q"\n', /^Line 2: /],
    "a password that reads as an alias": ["password: *hunter2\n", /^Line 1: Unresolved alias/],
    "a password that reads as a block": ["password: |hunter2\n", /^Line 1: /],
    "bytes that are not text": [Buffer.from([0xc3, 0x28]), /UTF-8/],
    "a file past the limit": ["#".repeat(MANIFEST_LIMITS.bytes + 1), /larger than the limit/],
    "deep flow nesting": ["[".repeat(1_000_000), /nested deeper/],
    "deep block nesting": [
      Array.from({ length: 150 }, (_, depth) => `${" ".repeat(depth)}a:`).join("\n"),
      /nested deeper/,
    ],
    "aliases that multiply": [["a0: &a0 [x]", ...laughs].join("\n"), /alias/],
    "a value that holds itself": ["&loop { a: *loop }", /nested deeper/],
  };
  for (const [subject, [text, message]] of Object.entries(UNREADABLE)) {
    it(`reports ${subject}, and still checks the other files`, async () => {
      const { status, errors, places, stdout } = await lint({ "bad.yaml": text, "db.yaml": DATABASE });
      assert.deepEqual(
        [status, errors.map(({ path }) => path), places],
        [2, ["bad.yaml"], ["sql-cleanup-policy db.yaml:8"]],
      );
      assert.match(errors[0].message, message);
      assert.doesNotMatch(stdout, /hunter2/);
    });
  }

  it("checks the other documents of a file that has a bad one", async () => {
    assert.deepEqual((await lint({ "db.yaml": `a: b: c\n---\n${DATABASE}` })).places, [
      "sql-cleanup-policy db.yaml:10",
    ]);
  });

  it("reports a missing path and an empty directory", async () => {
    assert.deepEqual(
      (await lint({ "empty/notes.txt": "" }, ["missing.yaml", "empty"])).errors.map(({ path }) => path).sort(),
      ["empty", "missing.yaml"],
    );
  });
});
