import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { findCredentials, redact, redactorFor, redactText } from "../../../components/util/credentials";
import { maskSecrets } from "../../../programs/offline/values";
import { CREDENTIAL_KEYS, CREDENTIAL_STRUCTURES, CREDENTIAL_TEXTS } from "../../support/credential-forms";
import { recordPlatform } from "../../support/record";
import { EVERYTHING } from "../../support/stacks";

const VALUE = "Tr0ub4dor9x";
const MASK = "[secret]";
/** Made up, and put together here so that no secret scanner takes this file for a leak. */
const RANDOM = "aB3dE5gH7jK9mN1pQ2sT4vW6yZ8bC0eF2hI4";

describe("redacting credentials", () => {
  it("masks the value of a credential's key, also a misspelt one", () => {
    for (const key of CREDENTIAL_KEYS) assert.deepEqual(redact({ [key]: VALUE }), { [key]: MASK });
  });

  it("masks only the credential in a text", () => {
    for (const form of CREDENTIAL_TEXTS) {
      const script = (value) => `#!/bin/bash\necho before\n${form(value)}\necho after\n`;
      assert.equal(redactText(script(VALUE)), script(MASK));
      assert.equal(redactText(script(MASK)), script(MASK));
    }
  });

  it("masks a credential that its place in a structure gives away", () => {
    for (const form of CREDENTIAL_STRUCTURES) assert.deepEqual(redact(form(VALUE)), form(MASK));
  });

  it("masks the whole of an awkward password", () => {
    for (const password of ["$ecr3t-Pa55", "p@ss/w0rd#1", "a;b,c&d", "/k3J9xQ2mZp7+Lw5Rt8Yv1Nb", "123456", "lower"]) {
      assert.deepEqual(redact({ password }), { password: MASK });
      assert.equal(redactText(`run PASSWORD=${password} job`), `run PASSWORD=${MASK} job`);
    }
    assert.deepEqual(redact({ password: 123456 }), { password: MASK });
    assert.equal(redactText("https://ci:p@ss/w0rd#1@example.org/a"), `https://ci:${MASK}@example.org/a`);
    assert.equal(redactText("password = two words\nport = 1"), `password = ${MASK}\nport = 1`);
    assert.equal(redactText(String.raw`{"token": "a\"b c", "d": 1}`), `{"token": "${MASK}", "d": 1}`);
  });

  it("masks a token by its shape, under any key", () => {
    const tokens = ["ghp_", "glpat-", "xoxb-", "hf_", "nvapi-", "sk-", "npm_", "hvs."].map((start) => start + RANDOM);
    for (const token of [...tokens, `eyJ${RANDOM}.eyJ${RANDOM}.${RANDOM}`, `abc8Q~${RANDOM.slice(2)}`]) {
      assert.deepEqual(redact({ note: `use ${token} here` }), { note: `use ${MASK} here` });
    }
  });

  it("masks a private key, and not the script around it", () => {
    const key = `-----BEGIN RSA PRIVATE KEY-----\n${RANDOM}\n${RANDOM}==\n-----END RSA PRIVATE KEY-----`;
    assert.equal(redactText(`cat <<END\n${key}\nEND\nreboot`), `cat <<END\n${MASK}\nEND\nreboot`);
    assert.equal(redactText(`grep "-----BEGIN PRIVATE KEY-----" a\nreboot`), `grep "${MASK}" a\nreboot`);
  });

  it("masks an encoded script only if it holds a credential", () => {
    for (const encode of [btoa, (text) => gzipSync(text).toString("base64")]) {
      assert.deepEqual(redact({ customData: encode(`PASSWORD=${VALUE}`) }), { customData: MASK });
      assert.deepEqual(redact({ customData: encode("reboot") }), { customData: encode("reboot") });
    }
  });

  it("masks copies of a credential, also encoded ones and those in keys", () => {
    const password = "Tr0ub4dor&3";
    const copies = { a: `use ${password}!`, b: btoa(password), c: encodeURIComponent(password), [password]: 1 };
    assert.deepEqual(redactorFor({ password })(copies), { a: `use ${MASK}!`, b: MASK, c: MASK, [MASK]: 1 });
    assert.equal(redactorFor({ kind: "Secret", data: { password: btoa(VALUE) } })(VALUE), MASK);
  });

  it("leaves the other uses of a password that is a common word", () => {
    assert.deepEqual(redact({ password: "postgres", image: "postgres:17" }), { password: MASK, image: "postgres:17" });
  });

  it("reads long runs of whatever starts a pattern", () => {
    const starts = ["a", " ", "password=", "key=", "token=$a,", "://a:", 'token="', "--token ", "<token>", "eyJ", "{{"];
    for (const start of [...starts, "mysql ", "curl ", "echo a", "-----BEGIN PRIVATE KEY-----", "secret: |\n a\n"]) {
      const text = `${start.repeat(2 ** 17 / start.length)}"\nexport PASSWORD=${VALUE}`;
      assert.ok(redactText(text).endsWith(`PASSWORD=${MASK}`), start);
    }
  });
});

describe("what is not a credential", () => {
  const assertNone = (value) => assert.deepEqual(findCredentials(value), []);

  it("includes ciphertext, references to a secret store, variables and templates", () => {
    for (const password of [
      ...["ENC[AES256_GCM,data:Tr7o=,iv:1=,tag:2=,type:str]", "ENC(G6N718UuyPE5bHy)", "{cipher}682bc583f4641835"],
      ...["$ANSIBLE_VAULT;1.1;AES256\n6231", "-----BEGIN PGP MESSAGE-----\nhQEM", "vault:v1:8SDd3WHDOjf7mq69"],
      ...["vault:secret/data/app#token", "ref+vault://kv/db#/password", "op://team/db/password", "db@azurekeyvault"],
      ...["@Microsoft.KeyVault(SecretUri=https://a.vault.azure.net/secrets/db/)", "<path:kv/data/db#password>"],
      ...["https://a.vault.azure.net/secrets/db", "arn:aws:secretsmanager:eu-west-1:1:secret:db-Ab12Cd"],
      ...["secret/data/db#password", "vaults/team/items/db", "ssm:/prod/db", "((db.password))", "[CLS]"],
      ...["$DB", "${DB}", "$(DB)", "${{ secrets.DB }}", "{{ .password }}", "x-{{ .y }}", "<%= @db %>", "%DB%"],
      ...["/run/secrets/db", "./db.txt", "file:///run/db", "", "true", "off", "null", "<your password>"],
    ]) {
      assertNone({ password });
      assertNone({ env: [{ name: "API_TOKEN", value: password }] });
    }
    assertNone({ "vault.hashicorp.com/agent-inject-secret-password": "database/creds/app" });
    assertNone({ password: { secure: "v1:Zm9v:YmFy9Xk2" } });
    assertNone({ spec: { encryptedData: { password: `Ag${RANDOM}${RANDOM}` } } });
  });

  it("includes the names of Secrets and of their keys", () => {
    assertNone({ secret: "db-login", tlsSecret: "web-1a2b3c4d", existingSecret: "db", imagePullSecrets: ["acr"] });
    assertNone({ data: [{ secretKey: "password", remoteRef: { key: "prod/db" } }] });
    assertNone({ auth: { secretName: "db", secretKey: "login" }, secretKeyRef: { name: "db", key: "password" } });
    assertNone({ existingSecret: { name: "db", password: "db-password" }, "checksum/secret": "9f86d081884c7d659a2f" });
  });

  it("includes settings that only sound like one", () => {
    assertNone({ PAD_TOKEN: "[PAD]", eos_token: "endoftext", MAX_TOKENS: 4096, MAX_NEW_TOKEN: "512", token: 50256 });
    assertNone({ tokenizer: "Llama3x8B", automountServiceAccountToken: false, passed: "all", PWD: "/work" });
    assertNone({ publicKey: RANDOM, passwordVersion: 2, passwordAuthentication: "no" });
  });

  it("includes the ordinary lines of scripts and messages", () => {
    for (const line of [
      ...['export TOKEN="$(cat /run/token)"', "PASSWORD=$1", "password=`cat a`", ': "${PASSWORD:?is not set}"'],
      ...['mysql -u a -p"$PASSWORD"', "mysql -u a -p db", "docker login --password-stdin < a", "mkdir -p /a"],
      ...["CREATE USER a IDENTIFIED BY '$PASSWORD'", 'curl -H "Authorization: Bearer $TOKEN" https://a:8443/b@c'],
      ...[
        "token = os.environ['TOKEN']",
        "password = get_password()",
        'if [ "$token" == x ]',
        "alice ALL=NOPASSWD: ALL",
      ],
      ...["passwd: files sss", "passwd:   compat", "passwd: sss [NOTFOUND=return] files", "getent passwd u2x9"],
      ...["psql --no-password jobs", "mysql --skip-password jobs", "BYPASS=cache", "compass: north"],
      ...["j.pass:x:2001:2001::/home/j.pass:/bin/bash", "li.pat:x:3001:a,b"],
      ...["Do not give a password: remove it.", "pulumi config set --secret --path a.password", "password: *shared"],
      ...["registry.example.org:5000/a:1.2@sha256:9f86d081884c7d659a2f", "git@example.org:team/a.git"],
      ...["urn:pulumi:dev::a::random:index/randomPassword:RandomPassword::H100x", "abfss://data@a.dfs.example.org"],
    ]) {
      assertNone(line);
    }
  });

  it("includes all that the platform declares, apart from its Pulumi secrets", async () => {
    const { resources, outputs } = await recordPlatform(EVERYTHING);
    assertNone([resources.map(({ inputs }) => maskSecrets(inputs)), maskSecrets(outputs)]);
  });

  it("does not include plain text where ciphertext belongs, or a key beside an unset reference", () => {
    const confidences = (value) => findCredentials(value).map(({ confidence }) => confidence);
    assert.deepEqual(confidences({ encryptedData: { password: VALUE } }), ["certain"]);
    assert.deepEqual(confidences({ secretName: "", secretKey: VALUE }), ["certain"]);
  });
});
