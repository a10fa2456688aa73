// A double of Entra's token endpoint. It exchanges a ServiceAccount token for one that the Blob emulator accepts.
const { readFileSync } = require("node:fs");
const { createServer } = require("node:https");
const { text } = require("node:stream/consumers");

const [port, keyFile, certificateFile, clientId, assertion] = process.argv.slice(2);
const encode = (part) => Buffer.from(JSON.stringify(part)).toString("base64url");

createServer({ key: readFileSync(keyFile), cert: readFileSync(certificateFile) }, async (request, response) => {
  const form = new URLSearchParams(await text(request));
  if (form.get("client_id") !== clientId || form.get("client_assertion") !== assertion) {
    response.writeHead(401).end(JSON.stringify({ error: "invalid_client" }));
    return;
  }
  const now = Math.floor(Date.now() / 1000);
  const claims = {
    iss: "https://sts.windows.net/tests/",
    aud: "https://storage.azure.com",
    iat: now,
    nbf: now - 60,
    exp: now + 3600,
  };
  const token = [encode({ alg: "RS256", typ: "JWT" }), encode(claims), "unsigned"].join(".");
  response.writeHead(200, { "content-type": "application/json" });
  response.end(JSON.stringify({ token_type: "Bearer", expires_in: 3600, access_token: token }));
}).listen(Number(port), "127.0.0.1");
