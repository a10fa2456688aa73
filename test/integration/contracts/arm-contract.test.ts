import assert from "node:assert/strict";
import { MONITORED } from "../../support/monitored";
import { recordPlatform } from "../../support/record";
import { EVERYTHING } from "../../support/stacks";
import { contractBreaches, isAzureResource } from "../rig/arm-contract";
import { STACKS } from "../rig/recordings";

describe("Microsoft's API contract", () => {
  for (const [description, recorded] of Object.entries<() => Promise<{ resources }>>(STACKS)) {
    it(`is kept by each Azure resource of ${description}`, async () => {
      const { resources } = await recorded();
      assert.ok(resources.length > 0);
      assert.deepEqual(resources.filter(isAzureResource).flatMap(contractBreaches), []);
    });
  }

  it("is kept by managed Prometheus and Grafana, apart from the types whose contract is not at hand", async () => {
    const { resources } = await recordPlatform(MONITORED);
    assert.deepEqual(resources.filter(isAzureResource).flatMap(contractBreaches).sort(), [
      "platform-grafana: azure-native:dashboard:Grafana has no contract",
      "platform-prometheus: azure-native:alertsmanagement:PrometheusRuleGroup has no contract",
      "platform-prometheus: azure-native:monitor:AzureMonitorWorkspace has no contract",
    ]);
  });

  const IN_DEPLOYMENT = "Deployment properties.parameters.pool.value";
  const BROKEN = [
    ["AgentPool:-gpu agentPoolName", "high-mem", /\.name: does not match/],
    ["StorageAccount:backups accountName", "a".repeat(25), /\.name: the length 25 is above 24/],
    ["BlobContainer:accounting containerName", "ab", /\.name: the length 2 is below 3/],
    ["NatGateway resourceGroupName", "a b", /\.resourceGroupName: does not match/],
    ["AgentPool:-gpu osDiskSizeGB", 4096, /\.properties\.osDiskSizeGB: the value 4096 is above 2048/],
    ["AgentPool:-gpu osDiskSizeGB", -1, /the value -1 is below 0/],
    ["AgentPool:-gpu maxCount", "8", /maxCount: is not an integer/],
    ["AgentPool:-gpu enableAutoScaling", "true", /enableAutoScaling: is not a boolean/],
    ["AgentPool:-gpu nodeTaints", "gpu", /nodeTaints: is not an array/],
    ["AgentPool:-gpu nodeLabels", { gpus: 4 }, /nodeLabels\.gpus: is not a string/],
    ["AgentPool:-gpu upgradeSettings", 1, /upgradeSettings: is not an object/],
    ["AgentPool:-gpu mode", "Worker", /mode: "Worker" is none of System, User/],
    ["AgentPool:-gpu provisioningState", "Succeeded", /provisioningState: is read-only/],
    ["AgentPool:-gpu maxNodes", 8, /maxNodes: is unknown/],
    ["Vault properties.tenantId", undefined, /properties\.tenantId: is required/],
    ["AmlFilesystem maintenanceWindow", undefined, /properties\.maintenanceWindow: is required/],
    ["StorageAccount:backups networkRuleSet.defaultAction", "Block", /networkAcls\.defaultAction: "Block" is none/],
    ["NetworkSecurityGroup:bastion securityRules.0.access", "Permit", /\[0\]\.properties\.access: "Permit" is none/],
    ["MetricAlert:home-full criteria.allOf.0.operator", "Above", /allOf\[0\]\.operator: "Above" is none/],
    ["MetricAlert:home-full criteria.allOf.0.threshold", "85", /threshold: is not a number/],
    ["VirtualMachine hardwareProfile.vmSize", "D4ds_v5", /vmSize: does not match/],
    ["MetricAlert:home-full criteria.odataType", "Other", /odata\.type: "Other" is none/],
    ["ManagedCluster agentPoolProfiles.0.name", "System", /agentPoolProfiles\[0\]\.name: does not match/],
    [`${IN_DEPLOYMENT}.osSKU`, "Debian", /resources\[0\]\.properties\.osSKU: "Debian" is none/],
    [`${IN_DEPLOYMENT}.name`, "system", /resources\[0\]\.properties\.name: is unknown/],
    ["Deployment properties.template.resources.0.apiVersion", "2019-01-01", /agentPools@2019-01-01 has no contract/],
  ] as const;

  for (const [place, value, expected] of BROKEN) {
    it(`is broken by ${JSON.stringify(value)} in ${place}`, async () => {
      const [resource, field] = place.split(" ");
      const [kind, ending] = resource.split(":");
      const broken = structuredClone((await recordPlatform(EVERYTHING)).all(kind, ending)[0]);
      const keys = field.split(".");
      keys.slice(0, -1).reduce((inner, key) => inner[key], broken.inputs)[keys.at(-1)] = value;
      assert.match(contractBreaches(broken).join("\n"), expected);
    });
  }

  it("cannot be kept by a type that has none", () => {
    const cache = { type: "azure-native:redis:Redis", name: "cache", inputs: {} };
    assert.deepEqual(contractBreaches(cache), ["cache: azure-native:redis:Redis has no contract"]);
  });
});
