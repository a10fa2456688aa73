import assert from "node:assert/strict";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parse } from "yaml";
import { mapValues } from "../../../components/util/collections";
import { ROOT, temporaryFolder } from "../../support/files";
import { issueCertificate, startMachine } from "../rig/machine";
import { eventually } from "../rig/processes";

const JOB = parse(readFileSync(join(ROOT, ".github/workflows/pulumi.yml"), "utf8")).jobs.pulumi;
const VARIABLES = { "${{ vars.AZURE_CLIENT_ID }}": "client", "${{ vars.AZURE_TENANT_ID }}": "tenant" };
const TOKEN_SECONDS = 9;
const BLOBS = "state.blob.core.windows.net";

describe("the deploying workflow's login", () => {
  let machine, services, certificate;

  /** A job on a runner, whose steps share what they add to the environment. */
  function startJob(changes = {}) {
    const temporary = temporaryFolder({ env: "", "project/Pulumi.yaml": "name: test\nruntime: nodejs\n" });
    const added = () => readFileSync(join(temporary, "env"), "utf8").matchAll(/^(\w+)=(.*)$/gm);
    const env = () => ({
      ...mapValues<string, string>(JOB.env, (value) => VARIABLES[value] ?? value),
      ...Object.fromEntries([...added()].map(([, key, value]) => [key, value])),
      HOME: temporary,
      RUNNER_TEMP: temporary,
      GITHUB_ENV: join(temporary, "env"),
      ACTIONS_ID_TOKEN_REQUEST_URL: "https://localhost/token?api-version=2.0",
      ACTIONS_ID_TOKEN_REQUEST_TOKEN: "token-of-the-job",
      NODE_EXTRA_CA_CERTS: certificate,
      SSL_CERT_FILE: certificate,
      PULUMI_BACKEND_URL: "azblob://pulumi?storage_account=state&domain=blob.core.windows.net:10000",
      PULUMI_SKIP_UPDATE_CHECK: "true",
      ...changes,
    });
    const step = (name) => {
      const { run } = JOB.steps.find((candidate) => candidate.name === name);
      return machine.attempt("env", ["--chdir", ROOT, "bash", "-e", "-c", run], env());
    };
    const pulumi = (...args) => machine.attempt("pulumi", ["--cwd", join(temporary, "project"), ...args], env());
    const token = () => readFileSync(env().AZURE_FEDERATED_TOKEN_FILE, "utf8");
    return { env, step, pulumi, token };
  }

  before(async () => {
    machine = await startMachine();
    const hosts = ["localhost", "login.microsoftonline.com", "keys.vault.azure.net", BLOBS];
    const issued = await issueCertificate(machine, "services", hosts);
    certificate = issued.certificate;
    const double = [join(__dirname, "../doubles/federation.cjs"), issued.key, certificate, TOKEN_SECONDS];
    services = await machine.daemon("node", double, `curl --silent --cacert ${certificate} https://localhost/`);
    const flags = ["--cert", certificate, "--key", issued.key, "--oauth", "basic", "--inMemoryPersistence"];
    await machine.daemon(
      "azurite-blob",
      [...flags, "--disableTelemetry", "--skipApiVersionCheck"],
      `curl --silent --cacert ${certificate} https://${BLOBS}:10000`,
      { AZURITE_ACCOUNTS: `state:${btoa("unused")}` },
    );
    await machine.shell(
      `request() { curl --fail --silent --cacert ${certificate} "$@"; }
      assertion=$(request --oauth2-bearer token-of-the-job "https://localhost/?audience=api://AzureADTokenExchange" | cut -d'"' -f4)
      form="client_id=client&client_assertion=$assertion&scope=https://storage.azure.com"
      token=$(request --data "$form" https://login.microsoftonline.com/tenant/token | cut -d'"' -f10)
      request --request PUT --oauth2-bearer "$token" "https://${BLOBS}:10000/pulumi?restype=container"`,
    );
  });

  after(() => machine?.stop());

  it("outlives its first token and an outage, for a state backend in Blob storage and a key in Key Vault", async () => {
    const job = startJob();
    assert.deepEqual(await job.step("Sign in"), { status: 0, stdout: "", output: "" });
    const first = job.token();
    assert.equal(statSync(job.env().AZURE_FEDERATED_TOKEN_FILE).mode & 0o777, 0o600);
    await machine.exec("curl", ["--fail", "--silent", "--cacert", certificate, "https://localhost/fail-twice"]);
    await sleep(TOKEN_SECONDS * 1000);
    await eventually(
      () => "a new token",
      () => job.token() !== first,
    );

    const key = "azurekeyvault://keys.vault.azure.net/keys/pulumi";
    const created = await job.pulumi("stack", "init", "dev", "--secrets-provider", key);
    assert.equal(created.status, 0, created.output);
    assert.match(services.log(), /for https:\/\/vault\.azure\.net/);

    const stale = startJob({ AZURE_FEDERATED_TOKEN_FILE: join(temporaryFolder({ token: first }), "token") });
    assert.match((await stale.pulumi("stack", "ls")).output, /AADSTS700024/);

    const signedOut = await job.step("Sign out");
    assert.equal(signedOut.status, 0);
    assert.match(signedOut.output, /GitHub answered 503/);
    await sleep((TOKEN_SECONDS * 1000) / 3);
    assert.ok(!existsSync(job.env().AZURE_FEDERATED_TOKEN_FILE));
  });

  for (const [cause, changes, expected] of [
    ["the job may not ask for a token", { ACTIONS_ID_TOKEN_REQUEST_URL: "" }, /id-token: write/],
    ["GitHub refuses", { ACTIONS_ID_TOKEN_REQUEST_TOKEN: "another" }, /GitHub answered 401/],
    ["the application is not named", { AZURE_CLIENT_ID: "" }, /Set the variable AZURE_CLIENT_ID/],
  ] as const) {
    it(`fails at once, and says why, if ${cause}`, async () => {
      const job = startJob(changes);
      const { status, output } = await job.step("Sign in");
      assert.equal(status, 1);
      assert.match(output, expected);
      assert.equal((await job.step("Sign out")).status, 0);
    });
  }

  it("has the provider and kubelogin ask GitHub for each token themselves", () => {
    const { ARM_USE_OIDC, ARM_CLIENT_ID, AAD_LOGIN_METHOD, AZURE_CLIENT_ID, AZURE_TENANT_ID } = startJob().env();
    assert.deepEqual(
      [ARM_USE_OIDC, ARM_CLIENT_ID, AAD_LOGIN_METHOD, AZURE_CLIENT_ID, AZURE_TENANT_ID],
      ["true", "client", "workloadidentity", "client", "tenant"],
    );
    // The provider would read such a token once, and keep it.
    assert.doesNotMatch(JSON.stringify(JOB), /ARM_OIDC_TOKEN/);
  });
});
