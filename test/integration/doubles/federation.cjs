// Doubles of GitHub's token endpoint, Entra ID and a Key Vault key. Entra ID rejects GitHub's tokens once they expire.
const { readFileSync } = require("node:fs");
const { createServer } = require("node:https");
const { text } = require("node:stream/consumers");
const { discoveryDocument } = require("./entra-discovery.cjs");

const [keyFile, certificateFile, lifetimeSeconds] = process.argv.slice(2);
const ACCESS_SECONDS = 3600;
const AUDIENCE = "api://AzureADTokenExchange";
const AUTHORITY = "https://login.microsoftonline.com/tenant";

const now = () => Date.now() / 1000;
const encode = (part) => Buffer.from(JSON.stringify(part)).toString("base64url");
const claimsOf = (token) => JSON.parse(Buffer.from(token.split(".")[1], "base64url"));

function issue(claims, seconds) {
  const iat = Math.floor(now());
  return [encode({ alg: "RS256" }), encode({ ...claims, iat, nbf: iat - 60, exp: iat + seconds }), "unsigned"].join(
    ".",
  );
}

let failuresToCome = 0;

function github({ pathname, searchParams }, { authorization }) {
  if (pathname === "/fail-twice") {
    failuresToCome = 2;
    return [200, {}];
  }
  if (failuresToCome > 0) {
    failuresToCome--;
    return [503, { message: "unavailable" }];
  }
  if (!/^bearer token-of-the-job$/i.test(authorization)) return [401, { message: "unauthorized" }];
  return [200, { value: issue({ aud: searchParams.get("audience") }, Number(lifetimeSeconds)) }];
}

function entra({ pathname }, _, body) {
  if (!pathname.endsWith("/token")) return [200, discoveryDocument(AUTHORITY)];
  const form = new URLSearchParams(body);
  const { aud, exp } = claimsOf(form.get("client_assertion"));
  if (form.get("client_id") !== "client" || aud !== AUDIENCE) return [401, { error: "invalid_client" }];
  if (exp < now()) return [401, { error: "invalid_client", error_description: "AADSTS700024: The assertion expired." }];
  const claims = { iss: "https://sts.windows.net/tenant/", aud: form.get("scope").replace(/\/\.default.*/, "") };
  console.log(`Issued a token for ${claims.aud}`);
  return [200, { token_type: "Bearer", expires_in: ACCESS_SECONDS, access_token: issue(claims, ACCESS_SECONDS) }];
}

/** A vault whose key leaves data unencrypted. */
function vault(_, { authorization }, body) {
  const challenge = `Bearer authorization="${AUTHORITY}", resource="https://vault.azure.net"`;
  if (!authorization) return [401, {}, { "www-authenticate": challenge }];
  return [200, { value: JSON.parse(body).value }];
}

const SERVICES = { localhost: github, "login.microsoftonline.com": entra, "keys.vault.azure.net": vault };

createServer({ key: readFileSync(keyFile), cert: readFileSync(certificateFile) }, async (request, response) => {
  const url = new URL(request.url, `https://${request.headers.host}`);
  const [status, body, headers] = SERVICES[url.hostname](url, request.headers, await text(request));
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}).listen(443, "127.0.0.1");
