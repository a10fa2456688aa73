// Doubles of Entra ID's workload identity federation and of a container registry's token service, after Microsoft's
// descriptions of both. Entra verifies a Kubernetes token's signature, and compares its claims with the credentials.
const { createPublicKey, randomUUID, verify } = require("node:crypto");
const { readFileSync } = require("node:fs");
const { createServer } = require("node:https");
const { text } = require("node:stream/consumers");
const { discoveryDocument } = require("./entra-discovery.cjs");

const [keyFile, certificateFile, tenantFile] = process.argv.slice(2);
const { tenantId, clientId, credentials, signingKey } = JSON.parse(readFileSync(tenantFile, "utf8"));
const AUTHORITY = `https://login.microsoftonline.com/${tenantId}`;
const REFRESH_TOKEN_USER = "00000000-0000-0000-0000-000000000000";

const encode = (part) => Buffer.from(JSON.stringify(part)).toString("base64url");
/** What each token that these doubles have issued is good for. */
const issued = new Map();

function issue(aud) {
  const iat = Math.floor(Date.now() / 1000);
  const claims = { iss: `https://sts.windows.net/${tenantId}/`, aud, iat, nbf: iat - 60, exp: iat + 3600 };
  const token = [encode({ alg: "RS256" }), encode(claims), randomUUID()].join(".");
  issued.set(token, aud);
  return token;
}

function isFederated(assertion) {
  const [header, payload = "", signature = ""] = assertion.split(".");
  const key = createPublicKey({ key: signingKey, format: "jwk" });
  if (!verify("sha256", Buffer.from(`${header}.${payload}`), key, Buffer.from(signature, "base64url"))) return false;
  const { sub, aud, exp } = JSON.parse(Buffer.from(payload, "base64url"));
  const matches = ({ subject, audiences }) => subject === sub && audiences.some((audience) => aud.includes(audience));
  return exp > Date.now() / 1000 && credentials.some(matches);
}

function entra({ pathname }, form) {
  if (pathname !== `/${tenantId}/oauth2/v2.0/token`) return [200, discoveryDocument(AUTHORITY)];
  const isAccepted =
    form.get("grant_type") === "client_credentials" &&
    form.get("client_assertion_type") === "urn:ietf:params:oauth:client-assertion-type:jwt-bearer" &&
    form.get("client_id") === clientId &&
    isFederated(form.get("client_assertion") ?? "");
  if (!isAccepted) return [401, { error: "invalid_client", error_description: "AADSTS700213: No matching record." }];
  const resource = form.get("scope").replace(/\/+\.default.*/, "");
  return [200, { token_type: "Bearer", expires_in: 3600, access_token: issue(resource) }];
}

let isThrottling = true;

function registry({ hostname, pathname }, form, { authorization = "" }) {
  const refusal = [401, { errors: [{ code: "UNAUTHORIZED", message: "authentication required" }] }];
  if (hostname.startsWith("closed."))
    return [403, { errors: [{ code: "DENIED", message: "client with IP '198.18.0.9' is not allowed access" }] }];
  if (pathname === "/oauth2/exchange") {
    // Every other request is turned away, as when many nodes start at once.
    isThrottling = !isThrottling;
    if (!isThrottling) return [429, { errors: [{ code: "TOOMANYREQUESTS", message: "too many requests" }] }];
    const isAccepted =
      form.get("grant_type") === "access_token" &&
      form.get("service") === hostname &&
      issued.get(form.get("access_token")) === "https://containerregistry.azure.net";
    return isAccepted ? [200, { refresh_token: issue(hostname) }] : refusal;
  }
  const [user, password] = atob(authorization.replace(/^Basic /, "")).split(":");
  return user === REFRESH_TOKEN_USER && issued.get(password) === hostname ? [200, { access_token: "pull" }] : refusal;
}

createServer({ key: readFileSync(keyFile), cert: readFileSync(certificateFile) }, async (request, response) => {
  const url = new URL(request.url, `https://${request.headers.host}`);
  const service = url.hostname === "login.microsoftonline.com" ? entra : registry;
  const [status, body] = service(url, new URLSearchParams(await text(request)), request.headers);
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}).listen(443, "127.0.0.1");
