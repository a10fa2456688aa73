import { agentPool, aksCluster, azureResource, POOL_FORMS } from "./reliability-support";
import { describeRule } from "./rows";

describe("the tables of the AKS rules", () => {
  describeRule("aks-address-capacity", ({ reportsCase, acceptsCase }) => {
    for (const [key, value] of [
      ["networkPluginMode", "overlay"],
      ["networkPlugin", "kubenet"],
    ]) {
      // The default pod CIDR holds 256 nodes, and an upgrade adds 10%.
      const cluster = (count) => aksCluster({ [`networkProfile.${key}`]: value, "agentPoolProfiles.0.count": count });
      acceptsCase(`232 nodes with ${value}`, cluster(232));
      reportsCase(`233 nodes with ${value}`, cluster(233), "networkProfile.podCidr");
    }
    for (const [maxSurge, nodes] of Object.entries({ "0": 256, "6": 250, "100%": 128 })) {
      const stack = (count) => [
        aksCluster({ "networkProfile.networkPluginMode": "overlay" }),
        agentPool({ count, upgradeSettings: { maxSurge } }),
      ];
      acceptsCase(`${nodes} nodes with maxSurge ${maxSurge}`, stack(nodes));
      reportsCase(`${nodes + 1} nodes with maxSurge ${maxSurge}`, stack(nodes + 1), "networkProfile.podCidr");
    }
    acceptsCase("256 Spot nodes, which do not surge", [
      aksCluster({ "networkProfile.networkPluginMode": "overlay" }),
      agentPool({ count: 256, scaleSetPriority: "Spot" }),
    ]);
  });

  describeRule("aks-api-settings", ({ reportsCase, acceptsCase }) => {
    const path = "apiServerAccessProfile.authorizedIPRanges";
    const cluster = (length) => aksCluster({ [path]: Array.from({ length }, (_, index) => `198.18.0.${index}`) });
    acceptsCase("200 authorized ranges", cluster(200));
    reportsCase("201 authorized ranges", cluster(201), path);
  });

  describeRule("aks-automatic-drains", ({ reportsCase, acceptsCase }) => {
    const path = "autoUpgradeProfile.nodeOSUpgradeChannel";
    for (const channel of ["None", "Unmanaged"]) acceptsCase(channel, aksCluster({ [path]: channel }));
    for (const channel of ["NodeImage", "SecurityPatch"]) reportsCase(channel, aksCluster({ [path]: channel }), path);
  });

  describeRule("aks-identity-order", ({ reportsCase, acceptsCase }) => {
    const identity = azureResource("managedidentity:UserAssignedIdentity");
    const stack = (roleId) => [
      identity,
      azureResource(
        "authorization:RoleAssignment",
        { roleDefinitionId: `/providers/Microsoft.Authorization/roleDefinitions/${roleId}` },
        { inputDependencies: { principalId: [identity] } },
      ),
      aksCluster({}, { inputDependencies: { identity: [identity] } }),
    ];
    reportsCase("a concurrent Network Contributor", stack("4d97b98b-1d4f-4787-a291-c67834d212e7"), "identity");
    reportsCase("a concurrent Private DNS Zone Contributor", stack("b12aa53e-6015-4669-85d0-8515ebb3ae7f"), "identity");
    acceptsCase("a concurrent Reader", stack("acdd72a7-3385-48ef-bd42-f606fba81ae7"));
  });

  describeRule("aks-pool-drift", ({ reportsCase }) => {
    reportsCase("a cluster's inline pools", aksCluster(), "agentPoolProfiles");
    reportsCase("an autoscaled AgentPool's count", agentPool({ enableAutoScaling: true, count: 1 }), "count");
  });

  describeRule("aks-pool-settings", ({ reportsCase, acceptsCase }) => {
    for (const { form, pool, at } of POOL_FORMS)
      reportsCase(`availability sets in ${form}`, pool({ type: "AvailabilitySet" }), `${at}type`);
    for (const [key, limit, beyond] of [
      ["count", 1000, 1001],
      ["osDiskSizeGB", 30, 29],
      ["osDiskSizeGB", 2048, 2049],
      ["maxPods", 10, 9],
      ["maxPods", 250, 251],
    ]) {
      acceptsCase(`${key} ${limit}`, agentPool({ [key]: limit }));
      reportsCase(`${key} ${beyond}`, agentPool({ [key]: beyond }), key);
    }
    reportsCase("autoscaling without bounds", agentPool({ enableAutoScaling: true }), ["minCount", "maxCount"]);
    reportsCase("bounds without autoscaling", agentPool({ minCount: 1, maxCount: 2 }), ["minCount", "maxCount"]);
    for (const zero of ["0", "0%"]) {
      const upgradeSettings = { maxSurge: zero, maxUnavailable: zero };
      reportsCase(
        `maxSurge and maxUnavailable of ${zero}`,
        agentPool({ upgradeSettings }),
        "upgradeSettings.maxUnavailable",
      );
    }
  });

  describeRule("aks-ranges", ({ reportsCase, acceptsCase }) => {
    const cluster = (profile) => aksCluster({ networkProfile: { networkPluginMode: "overlay", ...profile } });
    for (const range of ["169.254.0.0/16", "172.30.0.0/16", "172.31.0.0/16", "192.0.2.0/24"]) {
      const services = { serviceCidr: range, dnsServiceIP: range.replace(/0\/.*/, "10") };
      reportsCase(`pods in ${range}`, cluster({ podCidr: range }), "networkProfile.podCidr");
      reportsCase(`services in ${range}`, cluster(services), "networkProfile.serviceCidr");
    }
    const network = azureResource("network:VirtualNetwork", { "addressSpace.addressPrefixes": ["10.0.0.0/16"] });
    reportsCase(
      "services in the virtual network",
      [network, aksCluster({}, { dependsOn: [network] })],
      "networkProfile.serviceCidr",
    );
    acceptsCase("the SDK's defaults", cluster({}));
    reportsCase("pods in the default service CIDR", cluster({ podCidr: "10.0.128.0/17" }), "networkProfile.podCidr");
    reportsCase(
      "services in the default pod CIDR",
      cluster({ serviceCidr: "10.244.8.0/24", dnsServiceIP: "10.244.8.10" }),
      "networkProfile.podCidr",
    );
    reportsCase(
      "services without the default DNS address",
      cluster({ serviceCidr: "10.0.1.0/24" }),
      "networkProfile.dnsServiceIP",
    );
    acceptsCase("a /13 for services", cluster({ serviceCidr: "10.0.0.0/13" }));
    reportsCase("a /12 for services", cluster({ serviceCidr: "10.0.0.0/12" }), "networkProfile.serviceCidr");
  });

  describeRule("aks-redundancy", ({ reportsCase, acceptsCase }) => {
    for (const tier of ["Standard", "Premium"]) acceptsCase(`the ${tier} tier`, aksCluster({ sku: { tier } }));
    const path = "agentPoolProfiles.0.availabilityZones";
    const inZones = (zones) => aksCluster({ location: "westus3", "sku.tier": "Standard", [path]: zones });
    acceptsCase("two zones", inZones(["1", "2"]));
    reportsCase("one zone", inZones(["1"]), path);
    reportsCase("the Free tier", aksCluster({ sku: { tier: "Free" } }), "sku.tier");
  });

  describeRule("aks-system-pool", ({ reportsCase, acceptsCase }) => {
    const smallest = { mode: "System", count: 1, maxPods: 30 };
    for (const { form, pool, at } of POOL_FORMS) {
      acceptsCase(`the minimum in ${form}`, pool(smallest));
      acceptsCase(`three nodes of 10 pods in ${form}`, pool({ ...smallest, count: 3, maxPods: 10 }));
      const nodeTaints = ["CriticalAddonsOnly=true:NoSchedule", "a=b:PreferNoSchedule"];
      acceptsCase(`the allowed taints in ${form}`, pool({ ...smallest, nodeTaints }));
      for (const [key, value] of Object.entries({
        count: 0,
        maxPods: 29,
        scaleSetPriority: "Spot",
        osType: "Windows",
        "upgradeSettings.maxUnavailable": "1",
        "nodeTaints.0": "a=b:NoSchedule",
      }))
        reportsCase(`${key} ${value} in ${form}`, pool({ ...smallest, [key]: value }), `${at}${key}`);
      const scalesToZero = pool({ ...smallest, enableAutoScaling: true, minCount: 0 });
      reportsCase(`a minCount of 0 in ${form}`, scalesToZero, `${at}minCount`);
    }
    reportsCase("a cluster without pools", aksCluster(), "agentPoolProfiles");
    reportsCase(
      "a cluster whose pool has no mode",
      aksCluster({ "agentPoolProfiles.0.count": 3 }),
      "agentPoolProfiles",
    );
    acceptsCase("an Automatic cluster without pools", aksCluster({ "sku.name": "Automatic" }));
  });

  describeRule("aks-pool-size", ({ reportsCase, acceptsCase }) => {
    const smallest = { mode: "System", count: 2, vmSize: "Standard_D4ds_v5" };
    for (const { form, pool, at } of POOL_FORMS) {
      acceptsCase(`the minimum in ${form}`, pool(smallest));
      reportsCase(`one node in ${form}`, pool({ ...smallest, count: 1 }), `${at}count`);
      for (const vmSize of ["Standard_D2ds_v5", "Standard_DS2_v2", "Standard_DS11_v2", "Standard_B4ms"])
        reportsCase(`${vmSize} in ${form}`, pool({ ...smallest, vmSize }), `${at}vmSize`);
    }
  });

  describeRule("aks-system-pool-reserved", ({ reportsCase }) => {
    for (const { form, pool, at } of POOL_FORMS)
      reportsCase(`${form} without the taint`, pool({ mode: "System" }), `${at}nodeTaints`);
  });

  describeRule("aks-version", ({ reportsCase, acceptsCase }) => {
    const pool = (orchestratorVersion) => agentPool({ orchestratorVersion });
    const longTerm = aksCluster({ supportPlan: "AKSLongTermSupport", kubernetesVersion: "1.32" });
    acceptsCase("1.33 in an AgentPool", [aksCluster(), pool("1.33")]);
    reportsCase("1.32 in an AgentPool", [aksCluster(), pool("1.32")], "orchestratorVersion");
    const inline = "agentPoolProfiles.0.orchestratorVersion";
    reportsCase("1.32 in an inline node pool", aksCluster({ [inline]: "1.32" }), inline);
    reportsCase("1.32 in the control plane", aksCluster({ kubernetesVersion: "1.32" }), "kubernetesVersion");
    acceptsCase("1.32 with long-term support", [longTerm, pool("1.32")]);
    reportsCase("1.31 with long-term support", [longTerm, pool("1.31")], "orchestratorVersion", "older than 1.32");
    acceptsCase("1.32 in a pool whose cluster is elsewhere", pool("1.32"));
    for (const version of ["v1.35.1", "latest", "1.35.x", "1.350"])
      reportsCase(version, pool(version), "orchestratorVersion");
  });

  describeRule("aks-version-skew", ({ reportsCase, acceptsCase }) => {
    const cluster = aksCluster({ kubernetesVersion: "1.37" });
    acceptsCase("a pool 3 minor versions behind", [cluster, agentPool({ orchestratorVersion: "1.34" })]);
    reportsCase(
      "a pool 4 minor versions behind",
      [cluster, agentPool({ orchestratorVersion: "1.33" })],
      "kubernetesVersion",
    );
    reportsCase(
      "an inline pool that is ahead",
      aksCluster({ kubernetesVersion: "1.35", "agentPoolProfiles.0.orchestratorVersion": "1.36" }),
      "kubernetesVersion",
    );
  });
});
