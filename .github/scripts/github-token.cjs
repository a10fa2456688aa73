// Keeps an OIDC token of this job in AZURE_FEDERATED_TOKEN_FILE, where Azure's SDK reads it each time it authenticates.
//
//   github-token.cjs write   writes the first token
//   github-token.cjs renew   replaces it well before it expires, until the process is ended
const { readFileSync, renameSync, writeFileSync } = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");

const AUDIENCE = "api://AzureADTokenExchange";
/** Lets several requests in a row fail while the file's token is still valid. */
const RENEWALS_PER_LIFETIME = 5;
const REQUEST_TIMEOUT_MS = 30_000;

const { ACTIONS_ID_TOKEN_REQUEST_URL, ACTIONS_ID_TOKEN_REQUEST_TOKEN, AZURE_FEDERATED_TOKEN_FILE } = process.env;

function lifetimeMs(token) {
  const { iat, exp } = JSON.parse(Buffer.from(token.split(".")[1], "base64url").toString());
  return (exp - iat) * 1000;
}

async function write() {
  if (!ACTIONS_ID_TOKEN_REQUEST_URL) throw new Error("The job lacks the permission id-token: write.");
  const url = new URL(ACTIONS_ID_TOKEN_REQUEST_URL);
  url.searchParams.set("audience", AUDIENCE);
  const response = await fetch(url, {
    headers: { authorization: `Bearer ${ACTIONS_ID_TOKEN_REQUEST_TOKEN}` },
    signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
  });
  if (!response.ok) throw new Error(`GitHub answered ${response.status}.`);
  const { value } = await response.json();
  if (!value || !(lifetimeMs(value) > 0)) throw new Error("GitHub's response holds no token with a lifetime.");
  // Renamed into place, so that nobody reads half a token.
  writeFileSync(`${AZURE_FEDERATED_TOKEN_FILE}.new`, value, { mode: 0o600 });
  renameSync(`${AZURE_FEDERATED_TOKEN_FILE}.new`, AZURE_FEDERATED_TOKEN_FILE);
}

async function renew() {
  for (;;) {
    await sleep(lifetimeMs(readFileSync(AZURE_FEDERATED_TOKEN_FILE, "utf8")) / RENEWALS_PER_LIFETIME);
    await write().catch(report);
  }
}

function report({ message, cause }) {
  console.error(`${new Date().toISOString()} No OIDC token: ${message}`, cause?.message ?? "");
}

(process.argv[2] === "renew" ? renew() : write()).catch((error) => {
  report(error);
  process.exitCode = 1;
});
