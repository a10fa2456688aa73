import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse, parseAllDocuments } from "yaml";
import { azureSlurm, planJson } from "../../support/cli";
import { ROOT, temporaryFolder, writeTemporary } from "../../support/files";
import { azureSlurmInProcess, planInProcess } from "../../support/in-process";
import { LARGE, SMALL, SSSD_CONFIG, stackText } from "../../support/stacks";

const secure = { secure: "v1:ciphertext" };

describe("azure-slurm plan", () => {
  let large;
  before(() => (large = planJson(stackText(LARGE))));

  for (const stack of ["dev", "staging", "prod"]) {
    it(`plans ${stack} under its policy config, with no mandatory finding`, async () => {
      const { status, stdout, stderr } = await azureSlurmInProcess(["plan", "--stack", stack, "--format", "json"]);
      const { findings, waived } = JSON.parse(stdout);
      assert.deepEqual([status, stderr, findings.filter(({ level }) => level === "mandatory")], [0, "", []]);
      if (stack !== "prod") return;
      assert.deepEqual(
        findings.filter(({ rule }) => rule !== "placeholder"),
        [],
      );
      const config = JSON.parse(readFileSync(join(ROOT, "programs/environments/policy.prod.json"), "utf8"));
      assert.equal(
        waived.length,
        Object.values(config).flatMap(({ waivers = [] }) => waivers).length,
        "a waiver is not needed",
      );
    });
  }

  it("has backups, redundancy and protection as advisories, until a policy config raises them", async () => {
    const levelsIn = ({ status, findings }) => [
      status,
      ...new Set(findings.filter(({ rule }) => /backup|redundancy|protect/.test(rule)).map(({ level }) => level)),
    ];
    const unprotected = stackText({ ...SMALL, profile: "production", protectData: false });
    assert.deepEqual(levelsIn(await planInProcess(unprotected)), [0, "advisory"]);
    assert.deepEqual(
      levelsIn(await planInProcess(stackText(SMALL), "--policy-config", "programs/environments/policy.prod.json")),
      [1, "mandatory"],
    );
  });

  it("finds an error that comes in through Helm values, without repeating a credential in the finding", async () => {
    const { status, findings } = await planInProcess(
      stackText({
        ...SMALL,
        operators: { soperator: { values: { certManager: { enabled: false }, token: "s3cr3t-value" } } },
      }),
    );
    const mandatory = findings.filter(({ level }) => level === "mandatory");
    assert.deepEqual(
      [status, mandatory.map(({ rule }) => rule)],
      [1, ["credentials-in-helm-values", "soperator-values"]],
    );
    assert.doesNotMatch(JSON.stringify(findings), /s3cr3t/);
  });

  it("warns of a number that Pulumi reads as octal", async () => {
    const { findings } = await planInProcess(stackText(SMALL).replace("nodes: 4", "nodes: 010"));
    assert.match(findings.find(({ rule }) => rule === "octal-number").message, /reads 010 as octal: 8/);
  });

  it("prints a summary that says it is offline", async () => {
    const { status, stdout } = await azureSlurmInProcess([
      "plan",
      "--config-file",
      writeTemporary("large.yaml", stackText(LARGE)),
    ]);
    assert.equal(status, 0);
    const lines = stdout.split("\n").map((line) => line.replace(/ +/g, " ").trim());
    assert.match(stdout, /^Offline plan/m);
    for (const line of [
      "All workers 5 116 416 8,992 20 48",
      "standardHBv4Family 704 880",
      "cpu Standard_F72s_v2 (spot) 0 100 0 7,200 0 0",
      "home 2,048 305 5,048",
      "accounting-db MariaDB 1 16Gi 64Gi",
    ]) {
      assert.ok(lines.includes(line), `${line}\n${stdout}`);
    }
    assert.match(stdout, /^Resources: \d+ in Azure, \d+ in Kubernetes, 9 Helm releases/m);
  });

  it("prints one JSON object in the documented shape, with components and masked secrets", () => {
    assert.deepEqual([large.status, large.formatVersion, large.errors], [0, 1, []]);
    const urns = new Set(large.resources.map(({ urn }) => urn));
    for (const { type, name, inputs, protect, dependencies } of large.resources) {
      assert.deepEqual(
        [type, name, inputs, protect].map((field) => typeof field),
        ["string", "string", "object", "boolean"],
      );
      assert.ok(dependencies.every((urn) => urns.has(urn)));
    }
    assert.ok(urns.has("urn:pulumi:plan::slurm-platform::azure-slurm:index:SlurmPlatform::platform"));
    assert.deepEqual(large.resources.find(({ type }) => type.endsWith("v1:Secret")).inputs.stringData, {
      password: "[secret]",
    });
    assert.equal(large.outputs.kubeconfig, "[secret]");
  });

  it("is the same on every run and machine", () => {
    const env = { ARM_SUBSCRIPTION_ID: "other", PULUMI_K8S_DELETE_UNREACHABLE: "true", LANG: "tr_TR.UTF-8" };
    const file = writeTemporary("other.yaml", stackText(LARGE));
    const { stdout, stderr } = azureSlurm(["plan", "--config-file", file, "--format", "json"], {
      env,
      cwd: temporaryFolder(),
    });
    assert.equal(stdout.replace(file, large.source.stackFile), large.stdout);
    assert.equal(stderr, "");
  });

  it("is the same in the tests' own process", async () => {
    const { stdout, source } = await planInProcess(stackText(LARGE));
    assert.equal(stdout.replace(source.stackFile, large.source.stackFile), large.stdout);
  });

  it("writes manifests, Helm values and the fstab, and removes only its own stale files", async () => {
    const out = temporaryFolder({ "helm/mine.values.yaml": "kept: true\n" });
    await planInProcess(stackText(LARGE), "--out", out);
    const report = await planInProcess(stackText(SMALL), "--out", out);
    const read = (file) => readFileSync(join(out, file), "utf8");
    const manifests = parseAllDocuments(read("manifests.yaml"), { version: "1.1" }).map((document) => document.toJS());
    const declared = report.resources.filter(({ inputs }) => inputs.apiVersion).map(({ inputs }) => inputs);
    assert.deepEqual([manifests, read("fstab"), read("plan.json")], [declared, report.outputs.fstab, report.stdout]);
    assert.equal(parse(read("helm/soperator.values.yaml")).serviceMonitor.enabled, false);
    const files = readdirSync(join(out, "helm"));
    assert.deepEqual(
      [files.includes("gpu-operator.values.yaml"), files.includes("mine.values.yaml"), files.length],
      [false, true, 7],
    );
  });

  it("plans around secure values, and shows neither them nor their placeholders", async () => {
    const hidden = {
      admins: [{ id: secure, type: "Group" }],
      kubernetes: { allowedIps: [secure] },
      tags: { owner: secure },
    };
    const report = await planInProcess(
      stackText({
        ...LARGE,
        ...hidden,
        login: { rootSshPublicKeys: [secure] },
        network: { peerings: { hub: { vnetId: secure } } },
      }),
    );
    const inputs = (kind) => report.resources.find(({ type, custom }) => custom && type.endsWith(kind)).inputs;
    assert.equal(report.status, 0);
    assert.doesNotMatch(report.stdout, /ciphertext|hidden/);
    assert.deepEqual(
      [
        inputs("ResourceGroup").tags.owner,
        inputs("ManagedCluster").apiServerAccessProfile.authorizedIPRanges[0],
        inputs("SlurmCluster").spec.slurmNodes.login.sshRootPublicKeys[0],
      ],
      Array(3).fill("[secret]"),
    );
  });

  it("refuses a credential in plain text without showing it, and accepts it as a secure value", async () => {
    const plain = await planInProcess(stackText({ ...SMALL, sssd: { config: SSSD_CONFIG } }));
    assert.deepEqual([plain.status, plain.errors.map(({ path }) => path)], [2, ["sssd.config"]]);
    assert.doesNotMatch(plain.stdout, /not-for-the-log/);
    assert.deepEqual((await planInProcess(stackText({ ...SMALL, sssd: { config: secure } }))).errors, []);
  });

  it("says so when a secure value decides what is built", async () => {
    const { status, errors } = await planInProcess(
      stackText({ ...SMALL, nodeSets: { cpu: { vmSize: secure, nodes: 1 } } }),
    );
    assert.deepEqual(
      [status, errors.map(({ path }) => path), errors[0].value],
      [2, ["nodeSets.cpu.vmSize"], "[secret]"],
    );
    assert.match(errors[0].message, /encrypted, and an offline plan cannot read it/);
  });

  it("reports the errors of the file and of the program together, with status 2", async () => {
    const text = `${stackText({ ...SMALL, name: "Lab", sharez: {} })}login: {}\n`;
    const { status, errors } = await planInProcess(text);
    assert.deepEqual(
      [status, errors.map(({ path, value }) => [path, value])],
      [
        2,
        [
          ["login", null],
          ["sharez", "{}"],
          ["name", "Lab"],
        ],
      ],
    );
    const asText = azureSlurm(["plan", "--config-file", writeTemporary("bad.yaml", text)]);
    assert.deepEqual([asText.status, asText.stdout], [2, ""]);
    assert.match(asText.stderr, /has 3 errors:[^]*name = "Lab"\n {4}\S/);
    assert.doesNotMatch(asText.stderr, /\n\s+at /);
  });

  it("runs the packaged program on a directory's own stack file", async () => {
    const directory = temporaryFolder({ "Pulumi.team.yaml": stackText(SMALL) });
    const { stack, findings } = JSON.parse(
      (await azureSlurmInProcess(["plan", "--cwd", directory, "--format", "json"])).stdout,
    );
    assert.deepEqual([stack, findings.filter(({ rule }) => rule === "packaged-stack")], ["team", []]);
  });

  it("says so when it falls back to the packaged example", async () => {
    assert.match((await azureSlurmInProcess(["plan"], { cwd: temporaryFolder() })).stdout, /the package's own example/);
  });

  const MISUSES = [
    [["plan", "--stack", "prd"], /Did you mean \\?"prod/],
    [["plan", "--config-file", "missing.yaml"], /no such file/],
    [["plan", "--cwd", "missing"], /no such directory/],
    [["plan", "--stack", "dev", "--config-file", "x"], /cannot be used with/],
    [["plan", "--stak", "dev"], /Did you mean --stack/],
    [["plan", "--out", "package.json"], /cannot be written/],
    [["plan", "--policy-config", "package.json"], /no such rule.*--policy-pack/],
    [["plan", "--against", "package.json"], /not a saved plan/],
    [["plan", "--against", "missing.json"], /no such file/],
    [["lint"], /missing required argument/],
    [["deploy"], /unknown command/],
  ];
  for (const [args, message] of MISUSES) {
    it(`answers "${args.join(" ")}" with status 2 and the cause`, async () => {
      const { status, stdout } = await azureSlurmInProcess([...args, "--format", "json"]);
      assert.equal(status, 2);
      assert.match(JSON.parse(stdout).errors[0].message, message);
    });
  }

  it("answers --help with status 0", () => {
    const { status, stdout } = azureSlurm(["plan", "--help"]);
    assert.deepEqual([status, stdout.includes("--config-file")], [0, true]);
  });
});
