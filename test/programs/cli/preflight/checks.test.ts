import assert from "node:assert/strict";
// Compiled, because a plan runs the compiled program.
import { planNeeds } from "../../../../dist/programs/cli/preflight/needs";
import { chooseTarget } from "../../../../dist/programs/cli/target";
import { Reader } from "../../../../programs/cli/preflight/azure/reader";
import { checkAdmins } from "../../../../programs/cli/preflight/checks/admins";
import { checkExisting } from "../../../../programs/cli/preflight/checks/existing";
import { runChecks } from "../../../../programs/cli/preflight/checks";
import { checkNames } from "../../../../programs/cli/preflight/checks/names";
import { checkRegion, checkRegistrations } from "../../../../programs/cli/preflight/checks/providers";
import { checkQuota } from "../../../../programs/cli/preflight/checks/quota";
import { checkRights } from "../../../../programs/cli/preflight/checks/rights";
import { checkSizes } from "../../../../programs/cli/preflight/checks/sizes";
import { checkVersion } from "../../../../programs/cli/preflight/checks/version";
import { isKnown } from "../../../../programs/cli/preflight/needs";
import { exitStatusOf, reportOf } from "../../../../programs/cli/preflight/report";
import { temporaryFolder } from "../../../support/files";
import { withPlansInProcess } from "../../../support/in-process";
import { ADMIN, HUB_VNET, OWN, OWN_SUBNETS, OWN_ZONES, PUBLIC_KEY, SMALL, stackText } from "../../../support/stacks";
import { CALLER, CLIENT, refusal, SCOPE, startAzure, SUBSCRIPTION } from "./azure";
import { signInTo } from "./support";

const GROUP = `${SCOPE}/resourceGroups/rg-lab`;
const CLUSTER = `${GROUP}/providers/Microsoft.ContainerService/managedClusters/aks-lab`;
const RESERVATION = `${SCOPE}/resourceGroups/gpus/providers/Microsoft.Compute/capacityReservationGroups/gpus`;
const H100 = "Standard_ND96isr_H100_v5";
const H100_FAMILY = "standardNDSH100v5Family";
const SET = "pulumi config set --stack dev --plaintext --path";
const EXISTING = { [HUB_VNET]: {}, [RESERVATION]: {} };

const STACK = {
  ...SMALL,
  kubernetes: { ...SMALL.kubernetes, version: "1.36" },
  network: { peerings: { hub: { vnetId: HUB_VNET } } },
  nodeSets: {
    "spot-cpu": { vmSize: "Standard_F72s_v2", maxNodes: 10, spot: true },
    h100: { vmSize: H100, minNodes: 2, maxNodes: 4, zones: [1], capacityReservationGroupId: RESERVATION },
  },
  login: { rootSshPublicKeys: [PUBLIC_KEY] },
  cycleCloud: { enabled: true },
  monitoring: { enabled: true, dashboards: true },
  budget: { monthly: 1000, emails: ["owner@example.org"] },
};

/** Everything is the team's own, and one id is encrypted. */
const GUEST = {
  ...SMALL,
  kubernetes: { version: "1.36", podCidr: "100.64.0.0/12" },
  network: { addressSpace: "10.8.0.0/16" },
  existing: { resourceGroup: true, subnets: OWN_SUBNETS, dnsZones: OWN_ZONES, cluster: { id: OWN.cluster } },
  monitoring: { enabled: true, actionGroupId: { secure: "v1:unreadable" } },
};

function plan(stack) {
  const target = chooseTarget(temporaryFolder({ "Pulumi.dev.yaml": stackText(stack) }), {});
  return withPlansInProcess(() => planNeeds(target, SUBSCRIPTION));
}

describe("preflight's checks, with the real SDK against a stand-in", () => {
  let azure, needs, guest;
  before(async () => {
    azure = await startAzure();
    [needs, guest] = await Promise.all([plan(STACK), plan(GUEST)]);
  });
  after(() => azure.stop());

  async function signedIn(state) {
    azure.reset({ groups: [ADMIN.id], ...state, resources: { ...EXISTING, ...state.resources } });
    const session = await signInTo(azure);
    azure.requests = [];
    return session;
  }
  async function run(check, state = {}, planned = needs) {
    const session = await signedIn(state);
    const readers = session.connect({
      deadline: new AbortController().signal,
      isKnown: (text) => isKnown(planned, text),
    });
    return check({ needs: planned, session, ...readers });
  }
  const problems = async (...args: Parameters<typeof run>) =>
    (await run(...args)).filter(({ status }) => status !== "passed");
  /** The one result that did not pass. */
  async function problem(status, ...args: Parameters<typeof run>) {
    const found = await problems(...args);
    assert.deepEqual(
      found.map((each) => each.status),
      [status],
      JSON.stringify(found),
    );
    return found[0];
  }
  async function runAll(state, deadline?) {
    const checks = await runChecks(needs, await signedIn(state), () => undefined, deadline);
    return checks.filter(({ check }) => check !== "setup");
  }
  const pool = (properties) => ({
    [CLUSTER]: {},
    [`${CLUSTER}/agentPools/h100`]: { properties: { vmSize: H100, count: 4, ...properties } },
  });
  const runningAt = (version, id = CLUSTER) => ({
    resources: { [id]: { properties: { currentKubernetesVersion: version } } },
  });
  const withResources = (...resources) => ({ ...needs, config: {}, resources });

  it("passes an empty subscription, and sends nothing but reads and questions about names, each once", async () => {
    const checks = await runAll({});
    assert.deepEqual(
      checks.filter(({ status }) => status !== "passed"),
      [],
    );
    assert.equal(new Set(checks.map(({ check }) => check)).size, 9);
    const others = azure.requests.filter(({ method }) => method !== "GET");
    const posts = others
      .filter(({ url }) => !url.pathname.endsWith("/token"))
      .map(({ method, url }) => `${method} ${url.pathname}`);
    assert.deepEqual([...new Set(posts)], [`POST ${SCOPE}/providers/Microsoft.Storage/checkNameAvailability`]);
    const questions = azure.requests.map(({ url, body }) => url.href + body);
    assert.equal(new Set(questions).size, questions.length);
  });

  const NO_ANSWERS = {
    "a refusal": refusal(403, "AuthorizationFailed"),
    "an unknown subscription": refusal(404, "SubscriptionNotFound"),
    "a proxy's 404": { status: 404, raw: "" },
    "a reply without a body": { raw: "" },
    "an empty object": { body: {} },
    "a proxy's page": { raw: "<html>", headers: { "content-type": "text/html" } },
    "throttling that does not end": refusal(429, "TooManyRequests", { "retry-after": "0" }),
  };
  for (const [what, reply] of Object.entries(NO_ANSWERS)) {
    it(`passes nothing that needs an answer on ${what}`, async () => {
      const checks = await runAll({ overrides: [[/^\/(subscriptions|v1.0)/, reply]] });
      assert.deepEqual(
        checks.filter(({ status }) => status !== "not-checked"),
        [],
      );
      const report = reportOf({ stack: "dev", source: { stackFile: null, policyConfig: null }, checks });
      assert.deepEqual([report.verdict, exitStatusOf(report)], ["incomplete", 1]);
    });
  }

  it("does not take an empty list for an answer", async () => {
    const overrides = [[/usages|skus|roleAssignments|kubernetesVersions/, { body: { value: [], values: [] } }]];
    const checks = (await runAll({ overrides })).filter(({ check }) => /quota|sizes|rights|version/.test(check));
    assert.deepEqual(
      [...new Set(checks.map(({ check, status }) => `${check} ${status}`))],
      ["quota", "sizes", "version", "rights"].map((check) => `${check} not-checked`),
    );
  });

  it("gives up at the deadline, on a silent server and on one that asks it to wait an hour", async () => {
    for (const reply of [{ hangs: true }, refusal(429, "TooManyRequests", { "retry-after": "3600" })]) {
      const controller = new AbortController();
      const overrides = [[/skus/, () => (setTimeout(() => controller.abort(), 100), reply)]];
      const sizes = (await runAll({ overrides }, controller.signal)).filter(({ check }) => check === "sizes");
      assert.match(sizes[0].message, /did not answer in time/);
    }
  });

  it("tries again after throttling", async () => {
    const replies = [refusal(429, "TooManyRequests", { "retry-after": "0" }), refusal(503, "ServiceUnavailable")];
    assert.deepEqual(await problems(checkQuota, { overrides: [[/usages/, () => replies.shift()]] }), []);
    assert.equal(replies.length, 0);
  });

  it("follows no link in a circle or to another origin, and does not judge half a list", async () => {
    const linkingTo = (link) => [/usages/, ({ url }) => ({ body: { value: [{}], nextLink: link(url) } })];
    for (const override of [linkingTo((url) => url.href), linkingTo((url) => url.href.replace("https", "http"))])
      assert.match(
        (await problem("not-checked", checkQuota, { overrides: [override] })).message,
        /link to the next page/,
      );
    await problem("not-checked", checkQuota, { overrides: [[/usages.*skiptoken/, refusal(404, "NotFound")]] });
  });

  it("takes the token to no other server, by a link or by a redirect", async () => {
    const other = await startAzure();
    try {
      const reader = new Reader({
        endpoint: azure.url,
        credential: { getToken: async () => ({ token: "private", expiresOnTimestamp: Infinity }) },
        deadline: new AbortController().signal,
        clientOptions: { tlsOptions: { ca: [azure.cert, other.cert] } },
      });
      const elsewhere = `${other.url}/next`;
      const overrides = [
        [/^\/arm/, { body: { value: [], nextLink: elsewhere } }],
        [/^\/graph/, { body: { value: [], "@odata.nextLink": elsewhere } }],
        [/^\/moved/, { status: 307, headers: { location: elsewhere }, raw: "" }],
      ];
      azure.reset({ overrides });
      await assert.rejects(reader.list("/arm", {}), /link to the next page/);
      await assert.rejects(reader.list("/graph", {}), /link to the next page/);
      await assert.rejects(reader.list("/moved", {}), /answered 307/);
      assert.deepEqual(other.requests, []);
    } finally {
      other.stop();
    }
  });

  describe("quota", () => {
    // Two to four nodes of 96 vCPUs.
    const withLimit = (limit, used = 0, resources = {}) => ({ quota: { [H100_FAMILY]: [limit, used] }, resources });
    const reservation = (properties = {}, zones = ["1"]) => ({
      [`${RESERVATION}/capacityReservations/a`]: {
        sku: { name: H100, capacity: 4 },
        zones,
        properties: { provisioningState: "Succeeded", ...properties },
      },
    });
    const usedBy = (count) => ({ virtualMachinesAssociated: Array(count).fill({ id: "a VM" }) });

    it("fails below the minimum, and asks for enough to add to what others use", async () => {
      const { subject, message, fix } = await problem("failed", checkQuota, withLimit(200, 96));
      assert.equal(subject, H100_FAMILY);
      assert.equal(
        message,
        "The stack needs at least 192 vCPUs, and 384 at full scale. The limit is 200, of which others use 96.",
      );
      const scope = `${SCOPE}/providers/Microsoft.Compute/locations/westus3`;
      assert.match(
        fix[1],
        new RegExp(
          `^az quota update --scope ${scope} --resource-name ${H100_FAMILY} --resource-type dedicated --limit-object value=480$`,
        ),
      );
    });

    it("warns below the maximum, and below an upgrade's surge", async () => {
      assert.match((await problem("warning", checkQuota, withLimit(192))).message, /384 vCPUs at full scale/);
      const need = (await run(checkQuota)).find(({ subject }) => subject === "Total regional vCPUs").message;
      const withSurge = Number(/up to (\d+)/.exec(need)[1]);
      assert.deepEqual(await problems(checkQuota, { quota: { cores: [withSurge] } }), []);
      assert.match((await problem("warning", checkQuota, { quota: { cores: [withSurge - 1] } })).message, /an upgrade/);
    });

    it("counts spot VMs against the spot quota alone, which must hold one node of a pool that starts empty", async () => {
      const { fix } = await problem("failed", checkQuota, {
        quota: { lowPriorityCores: [71], standardFSv2Family: [0] },
      });
      assert.match(fix[1], /--resource-name lowPriorityCores --resource-type lowPriority --limit-object value=720$/);
    });

    it("does not count twice what the stack runs or has reserved", async () => {
      await problem("failed", checkQuota, withLimit(480, 384));
      assert.deepEqual(await problems(checkQuota, withLimit(480, 384, pool({}))), []);
      const reserved = reservation();
      assert.deepEqual(await problems(checkQuota, withLimit(480, 384, reserved)), []);
      await problem("failed", checkQuota, withLimit(480, 384 + 384, { ...reserved, ...pool({}) }));
    });

    it("takes no credit for a reservation that has failed, is in another zone, or is filled by others", async () => {
      for (const useless of [
        reservation({ provisioningState: "Failed" }),
        reservation({}, ["2"]),
        reservation(usedBy(4)),
      ])
        await problem("failed", checkQuota, withLimit(480, 384, useless));
      const halfFull = { ...reservation(usedBy(2)), ...pool({ count: 2 }) };
      assert.deepEqual(await problems(checkQuota, withLimit(480, 384, halfFull)), []);
    });

    it("takes no credit for a pool that has failed, or runs another size", async () => {
      await problem("failed", checkQuota, withLimit(480, 384, pool({ provisioningState: "Failed" })));
      await problem("failed", checkQuota, withLimit(480, 384, pool({ vmSize: "Standard_F72s_v2" })));
    });
  });

  describe("sizes", () => {
    const withH100 = (fields) => ({ sizes: { [H100]: fields } });
    const restricted = (type, restrictionInfo) =>
      withH100({ restrictions: [{ type, restrictionInfo, reasonCode: "NotAvailableForSubscription" }] });

    it("fails a size that the region lacks, or keeps from the subscription", async () => {
      assert.equal((await problem("failed", checkSizes, withH100(null))).fix[1], `${SET} nodeSets.h100.vmSize SIZE`);
      const { message } = await problem("failed", checkSizes, restricted("Location", { locations: ["westus3"] }));
      assert.match(message, /NotAvailableForSubscription/);
    });

    it("minds only the pool's own zones, and moves it to one that is open", async () => {
      assert.deepEqual(await problems(checkSizes, restricted("Zone", { zones: ["2", "3"] })), []);
      const { fix } = await problem("failed", checkSizes, restricted("Zone", { zones: ["1", "2"] }));
      assert.equal(fix.at(-1), `${SET} 'nodeSets.h100.zones[0]' 3`);
      await problem("failed", checkSizes, withH100({ locationInfo: [{ location: "westus3", zones: [] }] }));
    });

    it("fails a spot pool of a size that is not sold so, by its node set's full name", async () => {
      const sizes = { Standard_F72s_v2: { capabilities: [{ name: "LowPriorityCapable", value: "False" }] } };
      assert.match((await problem("failed", checkSizes, { sizes })).fix[0], /--path nodeSets.spot-cpu.spot$/);
    });
  });

  it("judges the Kubernetes version by what the region offers and the cluster runs", async () => {
    const fixOf = async (...args: Parameters<typeof problem>) =>
      (await problem(...args)).fix[0].replace(`${SET} kubernetes.version `, "");
    assert.equal(await fixOf("failed", checkVersion, { versions: ["1.34", "1.35"] }), "1.35");
    assert.equal(await fixOf("warning", checkVersion, { versions: ["1.37"], ...runningAt("1.36.2") }), "1.37");
    assert.equal(await fixOf("failed", checkVersion, runningAt("1.34.1")), "1.35");
    assert.equal(await fixOf("failed", checkVersion, runningAt("1.37.2")), "1.37.2");
    assert.deepEqual(await problems(checkVersion, runningAt("1.35.2")), []);
    const existing = guest.resources.find(({ type }) => type.endsWith("AgentPool")).id.replace(/\/agentPools.*/, "");
    assert.equal(await fixOf("failed", checkVersion, runningAt("1.35.2", existing), guest), "1.35");
  });

  it("names the providers and features to register, and what the region lacks", async () => {
    const unregistered = ["Microsoft.KeyVault", "AKSInfinibandSupport"];
    assert.deepEqual(
      (await problems(checkRegistrations, { unregistered })).map(({ fix }) => fix[0]),
      [
        `az feature register --subscription ${SUBSCRIPTION} --namespace Microsoft.ContainerService --name AKSInfinibandSupport`,
        `az provider register --subscription ${SUBSCRIPTION} --namespace Microsoft.KeyVault --wait`,
      ],
    );
    const forDashboards = ["Microsoft.AlertsManagement", "Microsoft.Dashboard", "Microsoft.Monitor"];
    assert.deepEqual(
      (await problems(checkRegistrations, { unregistered: forDashboards })).map(({ subject }) => subject),
      forDashboards,
    );
    const overrides = [
      [/Microsoft.KeyVault\?/, { body: { resourceTypes: [{ resourceType: "vaults", locations: ["East US"] }] } }],
    ];
    assert.match((await problem("failed", checkRegion, { overrides })).message, /not offered in westus3.*eastus/);
    const noGrafana = { resourceTypes: [{ resourceType: "grafana", locations: ["East US"] }] };
    const { fix } = await problem("failed", checkRegion, { overrides: [[/Dashboard\?/, { body: noGrafana }]] });
    assert.deepEqual(fix, [`${SET} monitoring.dashboardsLocation REGION`]);
  });

  it("looks for what the stack does not create, and asks nothing about an encrypted id", async () => {
    const results = await run(checkExisting, { resources: { [OWN_SUBNETS.nodeSubnetId]: {} } }, guest);
    const of = (subject) => results.find((each) => each.subject === subject);
    assert.deepEqual(
      [OWN_SUBNETS.nodeSubnetId, OWN_SUBNETS.endpointSubnetId].map((id) => of(id).status),
      ["passed", "failed"],
    );
    assert.deepEqual(of(GROUP).fix, [
      `az group create --subscription ${SUBSCRIPTION} --name rg-lab --location westus3`,
    ]);
    assert.doesNotMatch(
      azure.requests.map(({ url }) => url.href).join() + JSON.stringify(guest.mask(results)),
      /hidden/,
    );
    assert.ok(results.some(({ status, message }) => status === "not-checked" && /encrypted/.test(message)));
  });

  describe("rights", () => {
    const ON_HUB = { role: "network", scope: HUB_VNET };
    const holding = (...assignments) => ({
      assignments: [ON_HUB, ...assignments.map((each) => ({ scope: SCOPE, ...each }))],
    });
    const rolesIn = (results) => results.flatMap(({ fix }) => fix.map((line) => /--role (.*)/.exec(line)[1]));

    it("is content with Owner here and Network Contributor on the hub", async () => {
      assert.deepEqual(await problems(checkRights, holding({ role: "owner" })), []);
    });

    it("heeds notActions, and tells assigning roles from defining them", async () => {
      assert.ok(
        rolesIn(await problems(checkRights, holding({ role: "contributor" }))).includes(
          `'Role Based Access Control Administrator' --scope ${RESERVATION.toLowerCase()}`,
        ),
      );
      const { message, fix } = await problem(
        "failed",
        checkRights,
        holding({ role: "contributor" }, { role: "rbacAdmin" }),
      );
      assert.match(message, /^You lack Microsoft.Authorization\/roleDefinitions\/write\./);
      assert.deepEqual(fix, [
        `az role assignment create --assignee-object-id ${CALLER} --assignee-principal-type ServicePrincipal --role 'User Access Administrator' --scope ${SCOPE}`,
      ]);
    });

    it("asks about the hub in its own subscription", async () => {
      const owner = { role: "owner", scope: SCOPE };
      const asReader = await problem("failed", checkRights, { assignments: [owner, { ...ON_HUB, role: "reader" }] });
      assert.match(asReader.message, /virtualNetworks\/peer\/action/);
      const asStranger = await problem("not-checked", checkRights, { assignments: [owner] });
      assert.deepEqual(rolesIn([asReader, asStranger]), Array(2).fill(`'Network Contributor' --scope ${HUB_VNET}`));
    });

    it("wants the right to write a reservation group that a pool is linked to", async () => {
      const onGroups = needs.resources.filter(({ type }) => type.endsWith(":ResourceGroup"));
      const owning = onGroups.map(({ id }) => ({ role: "owner", scope: id }));
      const results = await problems(checkRights, holding({ role: "rbacAdmin" }, ...owning));
      assert.match(
        results.find(({ subject }) => /capacityReservationGroups/i.test(subject))?.message ?? "",
        /^You lack Microsoft.Compute\/capacityReservationGroups\/write\./,
      );
    });

    it("wants each action that a link to another resource takes, and the dashboards' own", async () => {
      const actions = [
        "Microsoft.ManagedIdentity/userAssignedIdentities/assign/action",
        "Microsoft.OperationalInsights/workspaces/sharedKeys/read",
        "Microsoft.OperationalInsights/workspaces/sharedKeys/action",
        "Microsoft.Insights/dataCollectionRules/read",
        "Microsoft.Network/networkSecurityGroups/join/action",
        "Microsoft.Network/natGateways/join/action",
        "Microsoft.Network/publicIPAddresses/join/action",
        "Microsoft.Network/networkInterfaces/join/action",
        "Microsoft.Dashboard/grafana/write",
        "Microsoft.Monitor/accounts/write",
      ];
      for (const action of actions) {
        const role = { body: { properties: { permissions: [{ actions: ["*"], notActions: [action] }] } } };
        const results = await problems(checkRights, { overrides: [[/roleDefinitions\/owner/, role]] });
        assert.equal(results[0]?.message, `You lack ${action}. Ask an owner to run:`);
      }
    });

    it("asks for no more than the cost role on the subscription, for a budget", async () => {
      const budget = withResources(needs.resources.find(({ type }) => type.endsWith(":Budget")));
      const state = holding({ role: "reader" }, { role: "owner", scope: GROUP });
      assert.deepEqual(rolesIn(await problems(checkRights, state, budget)), [
        `'Cost Management Contributor' --scope ${SCOPE}`,
      ]);
    });

    it("gives no credit for a role on another resource group", async () => {
      const results = await problems(
        checkRights,
        holding({ role: "reader" }, { role: "owner", scope: `${GROUP}-other` }),
      );
      assert.equal(results.find(({ subject }) => subject === GROUP).status, "failed");
    });

    it("evaluates a condition against each role that the stack assigns", async () => {
      const unless = (test) =>
        holding({
          role: "owner",
          condition: `((!(ActionMatches{'Microsoft.Authorization/roleAssignments/write'})) OR (${test}))`,
        });
      const except = (id) =>
        unless(
          `@Request[Microsoft.Authorization/roleAssignments:RoleDefinitionId] ForAnyOfAllValues:GuidNotEquals {${id}}`,
        );
      const [OWNER, CONTRIBUTOR] = ["8e3af657-a8ff-443c-a75c-2fe8c4bcb635", "b24988ac-6180-42a0-ab88-20f7382dd24c"];
      assert.deepEqual(await problems(checkRights, except(OWNER)), []);
      const { subject, message } = await problem("failed", checkRights, except(`${OWNER}, ${CONTRIBUTOR}`));
      assert.deepEqual([subject, /A condition/.test(message)], [RESERVATION.toLowerCase(), true]);
      const results = await problems(checkRights, unless("@Environment[isPrivateLink] BoolEquals true"));
      assert.deepEqual([...new Set(results.map(({ status }) => status))], ["not-checked"]);
    });
  });

  describe("admins", () => {
    const USER = { oid: CALLER, scp: "user_impersonation" };
    const withAdmin = (principalId, principalType) => ({
      ...needs,
      resources: needs.resources.map((each) =>
        each.inputs.principalId === ADMIN.id
          ? { ...each, inputs: { ...each.inputs, principalId, principalType } }
          : each,
      ),
    });

    it("reads the groups from the token, or from every page of Graph if there are too many", async () => {
      assert.deepEqual(await problems(checkAdmins, { claims: { ...USER, groups: [ADMIN.id] }, groups: [] }), []);
      assert.deepEqual(azure.requests, []);
      const overage = { claims: { ...USER, _claim_names: { groups: "src1" } }, groups: [..."abcdefghi", ADMIN.id] };
      assert.deepEqual(await problems(checkAdmins, overage), []);
      const { fix } = await problem("not-checked", checkAdmins, {
        ...overage,
        overrides: [[/v1.0\/me\//, refusal(403, "Authorization_RequestDenied")]],
      });
      assert.deepEqual(fix, [`az ad group member check --group ${ADMIN.id} --member-id ${CALLER}`]);
    });

    it("adds a caller who is not one", async () => {
      const { fix } = await problem("failed", checkAdmins, { claims: { ...USER, groups: [] } });
      assert.deepEqual(fix, [`${SET} 'admins[1].id' ${CALLER}`, `${SET} 'admins[1].type' User`]);
    });

    it("wants the object id, with the right type", async () => {
      assert.deepEqual(await problems(checkAdmins, {}, withAdmin(CALLER, "ServicePrincipal")), []);
      assert.match((await problem("failed", checkAdmins, {}, withAdmin(CALLER, "User"))).message, /wrong type/);
      assert.match(
        (await problem("failed", checkAdmins, {}, withAdmin(CLIENT, "ServicePrincipal"))).message,
        /client id/,
      );
      await problem("not-checked", checkAdmins, {}, withAdmin("[secret]", "Group"));
    });

    it("takes a data action, and not Owner, for admin of an existing cluster", async () => {
      const id = guest.resources.find(({ type }) => type.endsWith("AgentPool")).id.replace(/\/agentPools.*/, "");
      const resources = { [id]: { properties: { aadProfile: { managed: true, enableAzureRBAC: true } } } };
      await problem("not-checked", checkAdmins, { resources }, guest);
      assert.deepEqual(
        await problems(checkAdmins, { resources, assignments: [{ role: "clusterAdmin", scope: id }] }, guest),
        [],
      );
    });
  });

  describe("names", () => {
    const ofType = (name) => needs.resources.filter(({ type }) => type.endsWith(`:${name}`));
    const account = () => ofType("StorageAccount")[0];

    it("fails an account name that another has, and a role that was left behind", async () => {
      const { fix } = await problem("failed", checkNames, { takenNames: [account().inputs.accountName] });
      assert.deepEqual(fix, ["pulumi config set --stack dev --plaintext resourceGroupName NEW_NAME"]);
      const takenNames = [ofType("RoleDefinition")[0].inputs.roleName];
      assert.match(
        (await problem("failed", checkNames, { takenNames })).fix[0],
        /^az role definition delete .* --name 'CycleCloud \w+ for st\w+'$/,
      );
    });

    it("takes a deployed stack's names for its own", async () => {
      const resources = Object.fromEntries(needs.resources.map(({ id }) => [id, {}]));
      resources[`${GROUP}-aks-lab`] = { managedBy: CLUSTER.replace("resourceGroups", "resourcegroups") };
      const takenNames = needs.resources.flatMap(({ inputs }) => inputs.accountName ?? inputs.roleName ?? []);
      const results = await run(checkNames, { resources, takenNames });
      assert.deepEqual([...new Set(results.map(({ message }) => message))], ["It is this stack's own."]);
    });

    it("fails a resource group that holds other things or retained data, and cannot tell of an empty one", async () => {
      const foreign = { resources: { [`${GROUP}/providers/Microsoft.Web/sites/shop`]: {} } };
      assert.deepEqual((await problem("failed", checkNames, foreign)).fix, [`${SET} existing.resourceGroup true`]);
      assert.match((await problems(checkNames, { resources: { [account().id]: {} } }))[1].message, /adopt/);
      await problem("not-checked", checkNames, { resources: { [GROUP]: {} } });
      await problem("failed", checkNames, { resources: { [`${GROUP}-aks-lab`]: {} } });
    });

    it("finds the deleted vault that keeps a chosen name, and leaves a random name alone", async () => {
      const [vault] = ofType("Vault");
      assert.deepEqual(await run(checkNames, {}, withResources(vault)), []);
      const chosen = withResources({ ...vault, inputs: { vaultName: "keys" }, inputDependencies: {} });
      const deleted = (purgeProtectionEnabled) => ({
        takenNames: ["keys"],
        resources: {
          [`${SCOPE}/providers/Microsoft.KeyVault/locations/westus3/deletedVaults/keys`]: {
            properties: { purgeProtectionEnabled },
          },
        },
      });
      assert.match(
        (await problem("failed", checkNames, deleted(false), chosen)).fix[0],
        /^az keyvault purge .* --name keys/,
      );
      assert.match((await problem("failed", checkNames, deleted(true), chosen)).fix[0], /^az keyvault recover/);
    });

    it("fails a DNS label unless the stack's own address has it", async () => {
      const inputs = { dnsSettings: { domainNameLabel: "lab" } };
      const address = { ...ofType("PublicIPAddress")[0], inputs };
      await problem("failed", checkNames, { takenNames: ["lab"] }, withResources(address));
      assert.deepEqual(
        await problems(
          checkNames,
          { takenNames: ["lab"], resources: { [address.id]: { properties: inputs } } },
          withResources(address),
        ),
        [],
      );
    });
  });
});
