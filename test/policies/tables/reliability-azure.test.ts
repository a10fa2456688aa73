import { agentPool, aksCluster, azureResource, words } from "./reliability-support";
import { describeRule } from "./rows";

const VM_FORMS = [
  { type: "compute:VirtualMachine", at: "" },
  { type: "compute:VirtualMachineScaleSet", at: "virtualMachineProfile." },
];

describe("the tables of the Azure, VM and monitoring rules", () => {
  describeRule("azure-names", ({ reportsCase, acceptsCase }) => {
    for (const { type, key, min, max, valid, invalid } of [
      { type: "storage:StorageAccount", key: "accountName", min: 3, max: 24, valid: "1st", invalid: ["a-b", "Abc"] },
      { type: "storage:FileShare", key: "shareName", min: 3, max: 63, valid: "1-a", invalid: ["a--b", "ab-", "Abc"] },
      { type: "keyvault:Vault", key: "vaultName", min: 3, max: 24, valid: "A-1", invalid: ["a--b", "1ab", "ab-"] },
      { type: "keyvault:Secret", key: "secretName", min: 1, max: 127, valid: "1--A", invalid: ["a_b", "a.b"] },
      {
        type: "containerservice:AgentPool",
        key: "agentPoolName",
        min: 1,
        max: 12,
        valid: "a1",
        invalid: ["1a", "a-b"],
      },
    ]) {
      const named = (name) => azureResource(type, { [key]: name });
      for (const name of ["a".repeat(min), "a".repeat(max), valid]) acceptsCase(`${key} "${name}"`, named(name));
      for (const name of ["a".repeat(min - 1), "a".repeat(max + 1), ...invalid])
        reportsCase(`${key} "${name}"`, named(name), key, `must be .*\\b(${max}|${max - 1} more) `);
    }
    reportsCase("an inline node pool", aksCluster({ "agentPoolProfiles.0.name": "a-b" }), "agentPoolProfiles.0.name");
    acceptsCase("a node pool without a name", agentPool({ agentPoolName: undefined }));
  });

  describeRule("role-assignment-unique", ({ reportsCase, acceptsCase }) => {
    const inputs = { scope: "/a", principalId: "b", roleDefinitionId: "c" };
    const pair = (changes) => [
      azureResource("authorization:RoleAssignment", inputs, { name: "first" }),
      azureResource("authorization:RoleAssignment", { ...inputs, ...changes }, { name: "second" }),
    ];
    reportsCase("identical assignments", pair({}), "principalId");
    for (const key of Object.keys(inputs)) acceptsCase(`assignments that differ in ${key}`, pair({ [key]: "other" }));
  });

  describeRule("vm-boot-diagnostics", ({ reportsCase }) => {
    for (const { type, at } of VM_FORMS)
      reportsCase(type, azureResource(type), `${at}diagnosticsProfile.bootDiagnostics.enabled`);
  });

  describeRule("vm-custom-data-fixed", ({ reportsCase, acceptsCase }) => {
    const vm = (ignored) =>
      azureResource("compute:VirtualMachine", { "osProfile.customData": "e30=" }, { ignoreChanges: [ignored] });
    for (const path of ["osProfile", "osProfile.customData"]) acceptsCase(`ignoring ${path}`, vm(path));
    reportsCase("ignoring another property", vm("osProfile.computerName"), "osProfile.customData");
  });

  describeRule("vm-settings", ({ reportsCase, acceptsCase }) => {
    // The disallowed values of OSProfile.adminUsername in the Microsoft.Compute API, version 2024-11-01.
    const disallowed = words(`
      administrator admin user user1 test user2 test1 user3 admin1 1 123 a actuser adm admin2 aspnet backup console
      david guest john owner root server sql support support_388945a0 sys test2 test3 user4 user5`);
    const vm = (name) => azureResource("compute:VirtualMachine", { "osProfile.adminUsername": name });
    for (const name of disallowed) reportsCase(`the username ${name}`, vm(name), "osProfile.adminUsername");
    acceptsCase("the username azureuser", vm("azureuser"));
    for (const { type, at } of VM_FORMS) {
      const path = `${at}osProfile.customData`;
      const withData = (bytes) => azureResource(type, { [path]: Buffer.alloc(bytes).toString("base64") });
      acceptsCase(`65,535 bytes of custom data in ${type}`, withData(65_535));
      reportsCase(`65,536 bytes of custom data in ${type}`, withData(65_536), path);
    }
  });

  describeRule("alert-unheard", ({ reportsCase }) => {
    reportsCase("a metric alert", azureResource("monitor:MetricAlert"), "actions");
    reportsCase("a log search alert", azureResource("monitor:ScheduledQueryRule"), "actions.actionGroups");
  });

  describeRule("log-alert-limits", ({ reportsCase, acceptsCase }) => {
    for (const [path, limit, beyond] of [
      ["windowSize", "P2D", "P2DT1M"],
      ["windowSize", "PT48H", "P1W"],
      ["overrideQueryTimeRange", "PT2880M", "PT49H"],
      ["evaluationFrequency", "PT12H", "PT721M"],
      ["criteria.allOf.0.query", "ago(2d)", "ago(2.5d)"],
      ["criteria.allOf.0.query", "ago(48h)", "ago(49h)"],
    ]) {
      const alert = (value) => azureResource("monitor:ScheduledQueryRule", { autoMitigate: true, [path]: value });
      acceptsCase(`${path} ${limit}`, alert(limit));
      reportsCase(`${path} ${beyond}`, alert(beyond), path);
    }
  });
});
