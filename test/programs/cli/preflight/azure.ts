// A stand-in for Resource Manager, Entra ID and Graph on loopback. Its replies have the shape of the examples in
// Azure/azure-rest-api-specs, and its figures are its own: it reads none of the package's tables.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Agent, createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { temporaryFolder } from "../../../support/files";

export const SUBSCRIPTION = "5c1d7e9a-2b3f-4c6d-8e0a-1f2b3c4d5e6f";
export const SCOPE = `/subscriptions/${SUBSCRIPTION}`;
export const TENANT = "9a8b7c6d-5e4f-4a3b-8c1d-0e9f8a7b6c5d";
export const CLIENT = "2d4f6a8c-1b3d-4e5f-9a7c-6e4d2b0a8c1e";
export const CALLER = "6e5d4c3b-2a19-4f8e-9d7c-1b2a3c4d5e6f";

const ROLE_WRITES = ["Microsoft.Authorization/*/Delete", "Microsoft.Authorization/*/Write"];
const ROLES = {
  owner: { actions: ["*"], notActions: [] },
  contributor: { actions: ["*"], notActions: ROLE_WRITES },
  reader: { actions: ["*/read"], notActions: [] },
  network: { actions: ["Microsoft.Authorization/*/read", "Microsoft.Network/*"], notActions: [] },
  rbacAdmin: { actions: ["Microsoft.Authorization/roleAssignments/write", "*/read"], notActions: [] },
  clusterAdmin: { actions: [], dataActions: ["Microsoft.ContainerService/managedClusters/*"] },
};

const SIZES = {
  Standard_D4ds_v5: ["standardDDSv5Family", 4],
  Standard_D8ds_v5: ["standardDDSv5Family", 8],
  Standard_D16ds_v5: ["standardDDSv5Family", 16],
  Standard_F72s_v2: ["standardFSv2Family", 72],
  Standard_ND96isr_H100_v5: ["standardNDSH100v5Family", 96],
};
const REGIONAL_TYPES = `resourceGroups managedClusters virtualNetworks publicIPAddresses natGateways privateEndpoints
  networkSecurityGroups networkInterfaces virtualMachines vaults storageAccounts workspaces userAssignedIdentities
  dataCollectionRules scheduledQueryRules accounts grafana dataCollectionEndpoints prometheusRuleGroups`.split(/\s+/);

export function refusal(status, code, headers = {}) {
  return { status, headers, body: { error: { code, message: `The stand-in answers ${code}.` } } };
}

export function tokenWith(claims) {
  return ["{}", JSON.stringify(claims), "unsigned"].map((part) => Buffer.from(part).toString("base64url")).join(".");
}

/** A subscription that has room for anything, and nothing in it. */
function emptySubscription() {
  return {
    claims: { oid: CALLER, appid: CLIENT, idtyp: "app" } as Record<string, unknown>,
    groups: [],
    assignments: [{ role: "owner", scope: "/providers/Microsoft.Management/managementGroups/top" }] as object[],
    /** By name: the limit, and what is in use. */
    quota: {},
    /** By size: fields of its entry, or null if the region lacks it. */
    sizes: {},
    unregistered: [],
    versions: ["1.35", "1.36", "1.37"],
    takenNames: [],
    /** By id. */
    resources: {},
    /** Pairs of a pattern for the URL and a reply. A function that returns nothing leaves the usual reply. */
    overrides: [],
  };
}

export async function startAzure() {
  const folder = temporaryFolder();
  const subject = ["-subj", "/CN=stand-in", "-addext", "subjectAltName=IP:127.0.0.1"];
  const request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", ...subject, "-keyout", "key", "-out", "cert"];
  execFileSync("openssl", request, { cwd: folder, stdio: "ignore" });
  const [key, cert] = ["key", "cert"].map((name) => readFileSync(join(folder, name), "utf8"));

  const server = createServer({ key, cert, keepAliveTimeout: 0 }, async (incoming, response) => {
    const url = new URL(incoming.url, azure.url);
    const received = { method: incoming.method, url, headers: incoming.headers, body: await text(incoming) };
    azure.requests.push(received);
    const override = azure.state.overrides.find(([pattern]) => pattern.test(incoming.url))?.[1];
    const reply = (typeof override === "function" ? override(received) : override) ?? answer(azure.state, received);
    if (reply.hangs) return;
    response.writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers });
    response.end(reply.raw ?? JSON.stringify(reply.body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const azure = {
    url: `https://127.0.0.1:${(server.address() as AddressInfo).port}`,
    key,
    cert,
    certFile: join(folder, "cert"),
    /** Lets the clients of all tests share their connections, which saves a TLS handshake for most requests. */
    agent: new Agent({ ca: cert, keepAlive: true }),
    state: emptySubscription(),
    requests: [],
    reset(changes = {}) {
      azure.state = { ...emptySubscription(), ...changes };
      azure.requests = [];
    },
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
  return azure;
}

function answer(state, { url, body, headers }) {
  const { origin, searchParams } = url;
  const path = decodeURIComponent(url.pathname);
  const ends = (pattern) => new RegExp(`${pattern}$`, "i").exec(path);
  const paged = (items, link = "nextLink") => {
    const start = Number(searchParams.get("$skiptoken") ?? 0);
    const next = new URL(url);
    next.searchParams.set("$skiptoken", String(start + 4));
    return { body: { value: items.slice(start, start + 4), [link]: start + 4 < items.length ? next.href : null } };
  };

  if (ends("^/metadata/endpoints")) {
    const authentication = { loginEndpoint: origin, audiences: [`${origin}/`], tenant: "common" };
    return {
      body: { name: "StandIn", authentication, resourceManager: `${origin}/`, microsoftGraphResourceId: origin },
    };
  }
  if (ends("/openid-configuration")) {
    const endpoint = (name) => `${origin}/${TENANT}/oauth2/v2.0/${name}`;
    const endpoints = { token_endpoint: endpoint("token"), authorization_endpoint: endpoint("authorize") };
    return { body: { ...endpoints, issuer: `${origin}/${TENANT}/v2.0`, jwks_uri: endpoint("keys") } };
  }
  if (ends("/token"))
    return { body: { token_type: "Bearer", expires_in: 3599, access_token: tokenWith(state.claims) } };
  if (headers.authorization !== `Bearer ${tokenWith(state.claims)}`) return refusal(401, "InvalidAuthenticationToken");
  if (ends("/transitiveMemberOf"))
    return paged(
      state.groups.map((id) => ({ id })),
      "@odata.nextLink",
    );
  if (!searchParams.has("api-version")) return refusal(400, "MissingApiVersionParameter");

  const registration = (name) => (state.unregistered.includes(name) ? "NotRegistered" : "Registered");
  const provider = ends("^/subscriptions/[^/]+/providers/([^/]+)")?.[1];
  if (provider) {
    const locations = ["South Central US", "West US 3"];
    const resourceTypes = REGIONAL_TYPES.map((resourceType) => ({ resourceType, locations }));
    return { body: { namespace: provider, registrationState: registration(provider), resourceTypes } };
  }
  const feature = ends("/Microsoft.Features/providers/[^/]+/features/(\\w+)")?.[1];
  if (feature) return { body: { name: feature, properties: { state: registration(feature) } } };
  if (ends("/Microsoft.Compute/locations/\\w+/usages")) return paged(usagesOf(state));
  if (ends("/Microsoft.Compute/skus")) return paged(skusOf(state, /'(\w+)'/.exec(searchParams.get("$filter"))[1]));
  if (ends("/locations/\\w+/kubernetesVersions")) return { body: { values: versionsOf(state) } };
  if (ends("/checkNameAvailability")) {
    const { name } = JSON.parse(body);
    const taken = { nameAvailable: false, reason: "AlreadyExists", message: `The name ${name} is already taken.` };
    return { body: state.takenNames.includes(name) ? taken : { nameAvailable: true } };
  }
  if (ends("/CheckDnsNameAvailability"))
    return { body: { available: !state.takenNames.includes(searchParams.get("domainNameLabel")) } };

  const ids = Object.keys(state.resources);
  const under = (scope) => ids.filter((id) => id.startsWith(`${scope}/`));
  const group = /^\/subscriptions\/[^/]+\/resourceGroups\/[^/]+/.exec(path)?.[0];
  if (group && !ids.includes(group) && under(group).length === 0) return refusal(404, "ResourceGroupNotFound");
  const scope = ends("^(.*)/providers/Microsoft.Authorization/roleAssignments")?.[1];
  if (scope) return assignmentsAt(state, scope, searchParams.get("$filter"), paged);
  const role = ends("/roleDefinitions/(\\w+)")?.[1];
  if (role) return { body: { name: role, properties: { type: "BuiltInRole", permissions: [ROLES[role]] } } };
  if (ends("/roleDefinitions"))
    return paged(
      state.takenNames
        .filter((name) => searchParams.get("$filter") === `roleName eq '${name}'`)
        .map((roleName) => ({ properties: { roleName } })),
    );
  const resource = (id) => ({ id, name: id.split("/").at(-1), ...state.resources[id] });
  if (path === `${group}/resources`) return paged(under(group).map(resource));
  if (ends("/(agentPools|capacityReservations)") && ids.includes(path.replace(/\/\w+$/, "")))
    return paged(under(path).map(resource));
  return ids.includes(path) ? { body: resource(path) } : refusal(404, "ResourceNotFound");
}

function usagesOf({ quota }) {
  const names = new Set([
    "availabilitySets",
    "cores",
    "lowPriorityCores",
    ...Object.values(SIZES).map(([family]) => family),
  ]);
  return [...names].map((value) => {
    const [limit, currentValue = 0] = quota[value] ?? [100_000];
    return { unit: "Count", currentValue, limit, name: { value, localizedValue: value } };
  });
}

function skusOf({ sizes }, location) {
  const machines = Object.entries(SIZES)
    .filter(([name]) => sizes[name] !== null)
    .map(([name, [family, vCpus]]) => ({
      resourceType: "virtualMachines",
      name,
      family,
      locations: [location],
      locationInfo: [{ location, zones: ["2", "3", "1"] }],
      capabilities: [{ name: "vCPUs", value: String(vCpus) }],
      restrictions: [],
      ...sizes[name],
    }));
  return [{ resourceType: "disks", name: "Premium_LRS", locations: [location] }, ...machines];
}

function versionsOf({ versions }) {
  const entry = (version, ...supportPlan) => ({
    version,
    capabilities: { supportPlan },
    patchVersions: { [`${version}.2`]: { upgrades: [] } },
  });
  return [
    entry("1.33", "AKSLongTermSupport"),
    ...versions.map((each) => entry(each, "KubernetesOfficial", "AKSLongTermSupport")),
  ];
}

function assignmentsAt({ assignments }, scope, filter, paged) {
  if (filter !== `assignedTo('${CALLER}')`) return refusal(400, "UnsupportedQuery");
  const isAbove = (each) => !each.scope.startsWith("/subscriptions") || `${scope}/`.startsWith(`${each.scope}/`);
  if (!assignments.some(isAbove)) return refusal(403, "AuthorizationFailed");
  const around = assignments.filter((each) => isAbove(each) || each.scope.startsWith(`${scope}/`));
  return paged(
    around.map(({ role, scope, condition }) => ({
      id: `${scope}/providers/Microsoft.Authorization/roleAssignments/${role}`,
      name: role,
      type: "Microsoft.Authorization/roleAssignments",
      properties: {
        roleDefinitionId: `/providers/Microsoft.Authorization/roleDefinitions/${role}`,
        principalId: CALLER,
        scope,
        condition,
      },
    })),
  );
}
