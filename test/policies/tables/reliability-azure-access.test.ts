import { idOf, inGroup, SUBSCRIPTION } from "./azure-support";
import { describeRule } from "./rows";
import { resource } from "./support";

describe("the tables of the role, vault and monitoring rules", () => {
  describeRule("role-principal-type", ({ reportsCase, acceptsCase }) => {
    for (const [token, wanted] of [
      ["azure-native:managedidentity:UserAssignedIdentity", "ServicePrincipal"],
      ["azure-native:containerservice:ManagedCluster", "ServicePrincipal"],
      ["azure-native:compute:VirtualMachine", "ServicePrincipal"],
      ["azure-native:compute:VirtualMachineScaleSet", "ServicePrincipal"],
      ["azure-native:storage:StorageAccount", "ServicePrincipal"],
      ["azuread:index/servicePrincipal:ServicePrincipal", "ServicePrincipal"],
      ["azuread:index/group:Group", "Group"],
    ]) {
      const source = resource(token);
      const options = { inputDependencies: { principalId: [source] } };
      const typed = (principalType) => [
        source,
        inGroup("authorization:RoleAssignment", { principalType }, "a", options),
      ];
      reportsCase(`User for ${token}`, typed("User"), "principalType", wanted);
      acceptsCase(`${wanted} for ${token}`, typed(wanted));
    }
  });

  describeRule("role-assignment-unique", ({ reportsCase, acceptsCase }) => {
    const [one, other] = ["one", "other"].map((name) =>
      inGroup("compute:VirtualMachine", { "identity.type": "SystemAssigned" }, name),
    );
    const inputs = { scope: SUBSCRIPTION, principalId: "placeholder", roleDefinitionId: "reader" };
    const to = (machine, name) =>
      inGroup("authorization:RoleAssignment", inputs, name, { inputDependencies: { principalId: [machine] } });
    acceptsCase("one placeholder for two system-assigned identities", [one, other, to(one, "a"), to(other, "b")]);
    reportsCase("one system-assigned identity twice", [one, to(one, "a"), to(one, "b")], "principalId");
  });

  describeRule("access-settings", ({ reportsCase, acceptsCase }) => {
    const BLOBS = "Microsoft.Storage/storageAccounts/blobServices/containers/blobs/read";
    const SECRET = "Microsoft.KeyVault/vaults/secrets/getSecret/action";
    const CONTAINERS = "Microsoft.Storage/storageAccounts/blobServices/containers/read";
    const MESSAGES = "Microsoft.Storage/storageAccounts/queueServices/queues/messages/read";
    const MANAGEMENT = [
      "Microsoft.KeyVault/vaults/secrets/read",
      "Microsoft.KeyVault/vaults/delete",
      "Microsoft.Storage/storageAccounts/delete",
      "Microsoft.Storage/storageAccounts/fileServices/shares/write",
      "Microsoft.Storage/storageAccounts/blobServices/generateUserDelegationKey/action",
      "Microsoft.Compute/virtualMachines/start/action",
      "Microsoft.ContainerService/managedClusters/read",
    ];
    for (const [list, valid, invalid] of [
      ["actions", ["*", "*/read", "Microsoft.Compute/*", CONTAINERS], ["read", "Microsoft.Compute", BLOBS, SECRET]],
      [
        "dataActions",
        [BLOBS, SECRET, "Microsoft.KeyVault/vaults/secrets/delete", MESSAGES],
        [CONTAINERS, ...MANAGEMENT],
      ],
      ["notActions", MANAGEMENT, [MESSAGES]],
    ] as const) {
      const role = (action) => inGroup("authorization:RoleDefinition", { [`permissions.0.${list}`]: [action] });
      for (const action of valid) acceptsCase(`${action} in ${list}`, role(action));
      for (const action of invalid) reportsCase(`${action} in ${list}`, role(action), `permissions.0.${list}.0`);
    }
    const role = (assignableScopes) => inGroup("authorization:RoleDefinition", { assignableScopes });
    reportsCase("no assignable scope", role([]), "assignableScopes");
    reportsCase("the root scope", role(["/"]), "assignableScopes.0");
    const assigned = (scope, definition = role([`${SUBSCRIPTION}/resourceGroups/rg`])) => [
      definition,
      inGroup("authorization:RoleAssignment", { scope }, "a", {
        inputDependencies: { roleDefinitionId: [definition] },
      }),
    ];
    acceptsCase("an assignment within the scopes", assigned(idOf("KeyVault/vaults/v")));
    acceptsCase("an assignment in a simulated subscription", assigned("/subscriptions/other/resourceGroups/rg"));
    reportsCase("an assignment above them", assigned(SUBSCRIPTION), "scope");
    reportsCase("an assignment beside them", assigned(`${SUBSCRIPTION}/resourceGroups/rg2`), "scope");
    reportsCase(
      "an old condition",
      inGroup("authorization:RoleAssignment", { conditionVersion: "1.0" }),
      "conditionVersion",
    );
  });

  describeRule("access-settings", ({ reportsCase, acceptsCase }) => {
    const INPUTS = {
      resourceName: "id",
      issuer: "https://westus3.oic.prod-aks.azure.com/a/b/",
      subject: "system:serviceaccount:a:b",
    };
    const credential = (fields = {}, name = "a") =>
      inGroup("managedidentity:FederatedIdentityCredential", { ...INPUTS, ...fields }, name);
    const many = (count) =>
      Array.from({ length: count }, (_, n) => credential({ subject: INPUTS.subject + n }, `c${n}`));
    for (const issuer of ["example.org", INPUTS.issuer.slice(0, -1)])
      reportsCase(issuer, credential({ issuer }), "issuer");
    for (const subject of ["a:b", "system:serviceaccount:a/b", "system:serviceaccount:a:*"])
      reportsCase(subject, credential({ subject }), "subject");
    acceptsCase(
      "another issuer's subject",
      credential({ issuer: "https://example.org", subject: "repo:a/b:pull_request" }),
    );
    reportsCase("the same claims twice", [credential(), credential({}, "b")], "subject");
    acceptsCase("20 credentials", many(20));
    reportsCase("21 credentials", many(21), "resourceName");
  });

  describeRule("vault-settings", ({ reportsCase, acceptsCase }) => {
    const vault = (fields) => inGroup("keyvault:Vault", { "properties.enableRbacAuthorization": true, ...fields });
    const RULE = "properties.networkAcls.ipRules.0.value";
    reportsCase(
      "no access policies without RBAC",
      inGroup("keyvault:Vault", { properties: {} }),
      "properties.accessPolicies",
    );
    acceptsCase("an empty list of them", inGroup("keyvault:Vault", { "properties.accessPolicies": [] }));
    for (const range of ["10.0.0.0/8", "172.31.0.1", "192.168.0.0/24", "2001:db8::/32"])
      reportsCase(range, vault({ [RULE]: range }), RULE);
    acceptsCase("a public range", vault({ [RULE]: "172.32.0.0/24" }));
    const BYPASS = "properties.networkAcls.bypass";
    const withoutBypass = (key) => vault({ [`properties.${key}`]: true, [BYPASS]: "None" });
    reportsCase("disk encryption without a bypass", withoutBypass("enabledForDiskEncryption"), BYPASS);
    for (const key of ["enabledForDeployment", "enabledForTemplateDeployment"])
      acceptsCase(`${key} without a bypass`, withoutBypass(key));
  });

  describeRule("read-only-lock", ({ reportsCase, acceptsCase }) => {
    for (const scope of ["ByScope", "AtResourceLevel", "AtResourceGroupLevel", "AtSubscriptionLevel"]) {
      const lock = (level) => inGroup(`authorization:ManagementLock${scope}`, { level });
      reportsCase(`ReadOnly ${scope}`, lock("ReadOnly"), "level");
      acceptsCase(`CanNotDelete ${scope}`, lock("CanNotDelete"));
    }
  });

  describeRule("diagnostic-settings", ({ reportsCase, acceptsCase }) => {
    const setting = (target, log, fields = {}, name = "a") =>
      inGroup(
        "monitor:DiagnosticSetting",
        { resourceUri: idOf(target), workspaceId: "w", logs: [{ enabled: true, ...log }], ...fields },
        name,
      );
    const VAULT = "KeyVault/vaults/v";
    const AUDIT = { category: "AuditEvent" };
    for (const [target, valid, invalid] of [
      [VAULT, "AuditEvent", "AuditLogs"],
      [VAULT, "AzurePolicyEvaluationDetails", "audit"],
      ["Network/bastionHosts/b", "BastionAuditLogs", "AuditEvent"],
      ["Network/virtualNetworks/n", "VMProtectionAlerts", "AllMetrics"],
      ["Storage/storageAccounts/a/fileServices/default", "StorageRead", "Transaction"],
      ["Storage/storageAccounts/a/blobServices/default", "StorageDelete", "allLogs"],
      ["ContainerService/managedClusters/c", "karpenter-events", "kube-api-server"],
    ]) {
      acceptsCase(`${valid} of ${target}`, setting(target, { category: valid }));
      reportsCase(`${invalid} of ${target}`, setting(target, { category: invalid }), "logs.0.category");
    }
    reportsCase(
      "logs of a storage account",
      setting("Storage/storageAccounts/a", { categoryGroup: "allLogs" }),
      "logs",
      "blobServices",
    );
    reportsCase("an unknown group", setting(VAULT, { categoryGroup: "all" }), "logs.0.categoryGroup");
    reportsCase(
      "a category and a group",
      setting(VAULT, { ...AUDIT, categoryGroup: "audit" }),
      "logs.0.categoryGroup",
      "mix",
    );
    reportsCase("nothing enabled", setting(VAULT, { ...AUDIT, enabled: false }), "logs");
    reportsCase("no destination", setting(VAULT, AUDIT, { workspaceId: undefined }), "workspaceId");
    reportsCase(
      "a retention",
      setting(VAULT, { ...AUDIT, retentionPolicy: { enabled: true, days: 30 } }),
      "logs.0.retentionPolicy",
    );
    acceptsCase("a disabled retention", setting(VAULT, { ...AUDIT, retentionPolicy: { enabled: false, days: 0 } }));
    const many = (names) => [...names].map((workspaceId, index) => setting(VAULT, AUDIT, { workspaceId }, `s${index}`));
    acceptsCase("five settings", many("abcde"));
    reportsCase("six settings", many("abcdef"), "resourceUri");
    reportsCase("one category twice to a workspace", many("aa"), "workspaceId");
  });

  describeRule("alert-settings", ({ reportsCase, acceptsCase }) => {
    const metric = (fields) => inGroup("monitor:MetricAlert", fields);
    const log = (fields) => inGroup("monitor:ScheduledQueryRule", fields);
    for (const [alert, key, valid, invalid] of [
      [metric, "evaluationFrequency", "PT60M", "PT6H"],
      [metric, "windowSize", "PT24H", "5m"],
      [log, "evaluationFrequency", "PT10M", "PT20M"],
      [log, "windowSize", "P2D", "PT2M"],
      [log, "overrideQueryTimeRange", "PT45M", "PT75M"],
    ] as const) {
      acceptsCase(`the ${key} ${valid}`, alert({ [key]: valid }));
      reportsCase(`the ${key} ${invalid}`, alert({ [key]: invalid }), key);
    }
    const group = (fields) => inGroup("monitor:ActionGroup", fields);
    reportsCase(
      "one receiver's name twice",
      group({ "emailReceivers.0.name": "a", "smsReceivers.0.name": "a" }),
      "smsReceivers.0.name",
    );
    const ADDRESS = "emailReceivers.0.emailAddress";
    reportsCase("two addresses in one", group({ [ADDRESS]: "a@example.org,b@example.org" }), ADDRESS);
    acceptsCase("one address", group({ [ADDRESS]: "a@example.org" }));
    const GAP = { windowSize: "PT5M", evaluationFrequency: "PT15M" };
    reportsCase("a metric window below the frequency", metric(GAP), "windowSize");
    reportsCase(
      "a long window each minute",
      metric({ windowSize: "PT6H", evaluationFrequency: "PT1M" }),
      "evaluationFrequency",
    );
    acceptsCase("a long window every five minutes", metric({ windowSize: "PT6H", evaluationFrequency: "PT5M" }));
    const capacity = { scopes: [idOf("Storage/storageAccounts/a")], "criteria.allOf.0.metricName": "FileCapacity" };
    reportsCase("a short window on capacity", metric({ ...capacity, windowSize: "PT30M" }), "windowSize", "PT1H");
    reportsCase(
      "a subscription as the scope",
      metric({ scopes: [SUBSCRIPTION], "criteria.odataType": "SingleResource" }),
      ["criteria.odataType", "targetResourceType", "targetResourceRegion"],
    );
    const AT = "criteria.allOf.0";
    reportsCase("a log window below the frequency", log({ ...GAP, [AT]: {} }), "evaluationFrequency");
    acceptsCase("enough such windows", log({ ...GAP, [`${AT}.failingPeriods.numberOfEvaluationPeriods`]: 3 }));
    reportsCase("an average of no column", log({ [AT]: { timeAggregation: "Average" } }), `${AT}.metricMeasureColumn`);
    reportsCase(
      "a count of a column",
      log({ [AT]: { timeAggregation: "Count", metricMeasureColumn: "a" } }),
      `${AT}.metricMeasureColumn`,
    );
    const FAILING = `${AT}.failingPeriods.minFailingPeriodsToAlert`;
    reportsCase("more failing periods than periods", log({ [FAILING]: 2 }), FAILING);
    reportsCase(
      "muting a stateful alert",
      log({ autoMitigate: true, muteActionsDuration: "PT1H" }),
      "muteActionsDuration",
    );
  });

  describeRule("log-collection", ({ reportsCase, acceptsCase }) => {
    const rule = (destinations, streams = ["Microsoft-Perf"]) =>
      inGroup("monitor:DataCollectionRule", {
        dataFlows: [{ destinations, streams }],
        destinations: { logAnalytics: [{ name: "a" }], azureMonitorMetrics: { name: "b" } },
      });
    acceptsCase("declared destinations", rule(["a", "b"]));
    reportsCase("another destination", rule(["c"]), "dataFlows.0.destinations.0");
    reportsCase("a table as a stream", rule(["a"], ["Perf"]), "dataFlows.0.streams.0");
    const association = (fields) => inGroup("monitor:DataCollectionRuleAssociation", fields);
    const ENDPOINT = { dataCollectionEndpointId: "e" };
    reportsCase("an association of nothing", association({}), "dataCollectionRuleId");
    reportsCase(
      "an association of both",
      association({ ...ENDPOINT, dataCollectionRuleId: "r" }),
      "dataCollectionRuleId",
    );
    reportsCase("an endpoint under any name", association(ENDPOINT), "associationName");
    acceptsCase(
      "an endpoint under its name",
      association({ ...ENDPOINT, associationName: "configurationAccessEndpoint" }),
    );
  });

  describeRule("log-collection", ({ reportsCase, acceptsCase }) => {
    const workspace = (fields) => inGroup("operationalinsights:Workspace", fields);
    for (const days of [30, 730]) acceptsCase(`${days} days`, workspace({ retentionInDays: days }));
    for (const days of [29, 731]) reportsCase(`${days} days`, workspace({ retentionInDays: days }), "retentionInDays");
    for (const name of ["Free", "Standard", "Premium"]) reportsCase(name, workspace({ sku: { name } }), "sku.name");
    for (const sku of [{ name: "CapacityReservation" }, { name: "PerGB2018", capacityReservationLevel: 100 }])
      reportsCase(JSON.stringify(sku), workspace({ sku }), "sku.capacityReservationLevel");
  });
});
