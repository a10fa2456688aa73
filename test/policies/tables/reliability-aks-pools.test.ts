import { describeRefusals, value } from "./refusals";
import { agentPool, aksCluster, azureResource, POOL_FORMS } from "./reliability-support";
import { describeRule } from "./rows";

const SPOT = { scaleSetPriority: "Spot" };
const WINDOWS = { osType: "Windows" };
const subnetId = (network) =>
  `/subscriptions/s/resourceGroups/rg/providers/Microsoft.Network/virtualNetworks/${network}/subnets/nodes`;

/** The fields whose paths begin with a prefix, without it. */
const under = (prefix, fields) =>
  Object.fromEntries(
    Object.entries(fields).flatMap(([path, item]) =>
      path.startsWith(prefix) ? [[path.slice(prefix.length), item]] : [],
    ),
  );

describe("AKS's refusals of a node pool", () => {
  for (const { form, pool } of POOL_FORMS) {
    describe(`that is ${form}`, () => {
      describeRefusals("aks-pool-settings", pool, [
        value("minCount", 3, 2, "greater than maxCount", { enableAutoScaling: true, maxCount: 2 }),
        value("count", -1, 0, "negative"),
        value("scaleSetPriority", "Regular", "Spot", "spotMaxPrice requires", { spotMaxPrice: -1 }),
        ...[0, -2, 0.123456].map((price) => value("spotMaxPrice", price, 0.12345, "five decimal", SPOT)),
        value("scaleSetEvictionPolicy", "Deallocate", "Delete", "requires scaleSetPriority Spot"),
        value("upgradeSettings.maxSurge", "1", undefined, "scaleSetPriority Spot", SPOT),
        value("upgradeSettings.maxUnavailable", "1", "0", "scaleSetPriority Spot", SPOT),
        ...["101%", "0.5", "-1"].map((surge) => value("upgradeSettings.maxSurge", surge, "100%", "percentage")),
        value("upgradeSettings.maxUnavailable", "half", "50%", "percentage"),
        value("osDiskType", "Ephemeral", "Managed", "Deallocate", { scaleDownMode: "Deallocate" }),
        ...["Ubuntu2404", "AzureLinux3", "AzureContainerLinux", "CBLMariner", "Flatcar"].map((sku) =>
          value("osSKU", "Ubuntu22.04", sku, "an OS SKU"),
        ),
        value("osType", undefined, "Windows", "requires osType Windows", { osSKU: "Windows2022" }),
        value("osSKU", "Ubuntu", "WindowsAnnual", "A Linux osSKU", WINDOWS),
        value("linuxOSConfig", { swapFileSizeMB: 1 }, undefined, "osType Windows", WINDOWS),
        value("messageOfTheDay", "aGk=", undefined, "osType Windows", WINDOWS),
        [
          "6 characters",
          { ...WINDOWS, name: "windows", agentPoolName: "windows" },
          { name: "win123", agentPoolName: "win123" },
        ],
        value("enableNodePublicIP", false, true, "nodePublicIPPrefixID", { nodePublicIPPrefixID: "/id" }),
        value("vnetSubnetID", undefined, "/id", "podSubnetID requires", { podSubnetID: "/id" }),
        value("mode", "User", "Gateway", "gatewayProfile", { "gatewayProfile.publicIPPrefixSize": 31 }),
        value("availabilityZones", ["1", "2"], ["2"], "proximity", { proximityPlacementGroupID: "/id" }),
      ]);

      describeRefusals("aks-pool-size", pool, [
        value("count", undefined, 1, "count is missing", { enableAutoScaling: true, minCount: 1, maxCount: 4 }),
        value("enableAutoScaling", undefined, true, "evicted", { ...SPOT, count: 1 }),
        value("type", undefined, "VirtualMachines", "count is missing"),
        value("count", 0, 1, "range", { enableAutoScaling: true, minCount: 1, maxCount: 4 }),
        value("count", 5, 4, "range", { enableAutoScaling: true, minCount: 1, maxCount: 4 }),
      ]);

      describeRefusals("aks-node-config", pool, [
        ...[
          ["kubernetes.azure.com/mode", "kubernetes.azure.com/scalesetpriority", "prefix kubernetes.azure.com"],
          ...["agentpool", "storageprofile", "storagetier"].map((key) => [key, "pool", "system labels"]),
          ["kubernetes.io/role", "node.kubernetes.io/role", "allowed prefix"],
          ["node-restriction.kubernetes.io/a", "kubelet.kubernetes.io/a", "allowed prefix"],
          ["a.k8s.io/b", "cluster.x-k8s.io/b", "allowed prefix"],
          ["my label", "node-role.kubernetes.io/gpu", "63"],
        ].map(([bad, good, message]) => value("nodeLabels", { [bad]: "a" }, { [good]: "a" }, message)),
        value("nodeLabels.team", "a/b", "", "63"),
        ...["a=b", "a=b:noschedule", "a:b=NoSchedule", "a b:NoSchedule"].map((taint) =>
          value("nodeTaints", [taint], ["a/b:NoExecute", "a=:NoSchedule", "a=b:PreferNoSchedule"], "key=value:effect"),
        ),
      ]);

      describeRefusals("aks-node-config", pool, [
        value("kubeletConfig.imageGcLowThreshold", 71, 70, "greater", { "kubeletConfig.imageGcHighThreshold": 70 }),
        value("kubeletConfig.cpuCfsQuotaPeriod", "100", "100ms", "unit"),
        value("kubeletConfig.failSwapOn", undefined, false, "failSwapOn", { "linuxOSConfig.swapFileSizeMB": 1500 }),
        value(
          "kubeletConfig.allowedUnsafeSysctls",
          ["vm.max_map_count"],
          ["kernel.shm*", "kernel.msgmax", "kernel.sem", "fs.mqueue.*", "net.core.somaxconn"],
          "takes only",
        ),
        ...["1023 65535", "1024-65535", "1024 32767", "61000 65535", "50000 40000", "1024 65536"].map((range) =>
          value("linuxOSConfig.sysctls.netIpv4IpLocalPortRange", range, "1024 65535", "two ascending ports"),
        ),
      ]);

      describeRefusals("aks-node-config", pool, [
        value("vmSize", "D4s_v3", "Standard_E8-4ds_v5", "name of a VM size"),
        value("vmSize", "Standard_DS1_v2", "Standard_D16s_v5", "2 vCPUs", { mode: "System" }),
        value("vmSize", "Standard_D4ps_v5", "Standard_D4s_v5", "Arm64", WINDOWS),
        value("vmSize", "Standard_D4s_v5", "Standard_ND96asr_v4", "MIG", { gpuInstanceProfile: "MIG1g" }),
        value("vmSize", "Standard_D4s_v5", "Standard_D4ds_v5", "no temporary", { kubeletDiskType: "Temporary" }),
        ...["D8s_v4", "D8s_v5", "E8as_v5", "D8s_v6", "F8as_v6", "B8s_v2"].map((size) =>
          value("vmSize", `Standard_${size}`, "Standard_D8as_v4", "no cache", { osDiskType: "Ephemeral" }),
        ),
        value("vmSize", "Standard_DS2_v2", "Standard_DS3_v2", "128 GiB", { osDiskType: "Ephemeral" }),
        ...Object.entries({ DS2_v2: 86, D4s_v3: 100, F16s_v2: 256, E2bds_v5: 75, D8ds_v5: 300, D4ds_v4: 150 }).map(
          ([size, giB]) =>
            value("osDiskSizeGB", giB + 1, giB, `has ${giB} GiB`, {
              vmSize: `Standard_${size}`,
              osDiskType: "Ephemeral",
            }),
        ),
      ]);

      describeRefusals("azure-fields", pool, [
        value("kubeletConfig.cpuManagerPolicy", "dynamic", "static", "one of"),
        value("kubeletConfig.topologyManagerPolicy", "numa", "single-numa-node", "one of"),
        value("kubeletConfig.imageGcHighThreshold", 101, 100, "between"),
        value("kubeletConfig.containerLogMaxFiles", 1, 2, "between"),
        value("linuxOSConfig.transparentHugePageEnabled", "true", "madvise", "one of"),
        value("linuxOSConfig.transparentHugePageDefrag", "true", "defer+madvise", "one of"),
        ...Object.entries({
          fsAioMaxNr: [65_536, 6_553_500],
          fsInotifyMaxUserWatches: [781_250, 2_097_152],
          fsNrOpen: [8192, 20_000_500],
          netCoreNetdevMaxBacklog: [1000, 3_240_000],
          netCoreOptmemMax: [20_480, 4_194_304],
          netCoreRmemDefault: [212_992, 134_217_728],
          netCoreRmemMax: [212_992, 134_217_728],
          netCoreSomaxconn: [4096, 3_240_000],
          netCoreWmemDefault: [212_992, 134_217_728],
          netCoreWmemMax: [212_992, 134_217_728],
          netIpv4NeighDefaultGcThresh1: [128, 80_000],
          netIpv4NeighDefaultGcThresh2: [512, 90_000],
          netIpv4NeighDefaultGcThresh3: [1024, 100_000],
          netIpv4TcpFinTimeout: [5, 120],
          netIpv4TcpKeepaliveProbes: [1, 15],
          netIpv4TcpKeepaliveTime: [30, 432_000],
          netIpv4TcpMaxSynBacklog: [128, 3_240_000],
          netIpv4TcpMaxTwBuckets: [8000, 1_440_000],
          vmSwappiness: [0, 100],
          vmVfsCachePressure: [0, 100],
        }).map(([key, [min, max]]) => value(`linuxOSConfig.sysctls.${key}`, max + 1, min, `between ${min} and ${max}`)),
      ]);
    });
  }

  describeRule("aks-pool-size", ({ acceptsCase }) => {
    const raised = { enableAutoScaling: true, count: 1, minCount: 2, maxCount: 4 };
    acceptsCase("an ignored count that is below a new minCount", agentPool(raised, { ignoreChanges: ["count"] }));
  });

  const stack = (fields) => [
    aksCluster(under("cluster.", fields)),
    agentPool(under("pool.", fields)),
    azureResource("network:Subnet", {
      resourceGroupName: "rg",
      virtualNetworkName: "one",
      subnetName: "nodes",
      ...under("subnet.", fields),
    }),
  ];
  const NETWORK = "cluster.networkProfile";
  const PROVISIONING = "cluster.nodeProvisioningProfile.mode";
  const INLINE = "cluster.agentPoolProfiles";
  const pools = (length) => Array.from({ length }, (_, index) => ({ name: `p${index}` }));

  const WINDOWS_POOL = { "pool.osType": "Windows" };
  describeRefusals("aks-pools-fit-cluster", stack, [
    value(`${NETWORK}.networkPlugin`, "kubenet", "azure", "not kubenet", WINDOWS_POOL),
    value(`${NETWORK}.networkDataplane`, "cilium", "azure", "cilium", WINDOWS_POOL),
    value(PROVISIONING, "Auto", "Manual", "auto-provisioning", WINDOWS_POOL),
    value(PROVISIONING, "Auto", "Manual", "enableAutoScaling", { "pool.enableAutoScaling": true }),
    value("cluster.kubernetesVersion", "1.37", "1.36", "up to Kubernetes 1.36", { "pool.osSKU": "Ubuntu2204" }),
    value("pool.orchestratorVersion", "1.37", "1.36", "up to Kubernetes 1.36", { "pool.osSKU": "Windows2022" }),
    value("pool.orchestratorVersion", "1.33", "1.32", "up to Kubernetes 1.32", { "pool.osSKU": "Windows2019" }),
    value(`${NETWORK}.networkPluginMode`, "overlay", undefined, "podSubnetID", { "pool.podSubnetID": "/id" }),
    value(INLINE, pools(100), pools(99), "101 node pools"),
    value(`${NETWORK}.loadBalancerSku`, "basic", "standard", "More than one", { [INLINE]: pools(1) }),
    value(INLINE, [{ name: "a" }, { name: "a" }], [{ name: "pool" }], "duplicate"),
  ]);

  const FIRST = `${INLINE}.0.vnetSubnetID`;
  const IN_SUBNET = { [FIRST]: subnetId("one") };
  describeRefusals("aks-pools-fit-cluster", stack, [
    value("subnet.delegations", [{ name: "web" }], [], "SubnetIsDelegated", IN_SUBNET),
    value("subnet.addressPrefix", "172.31.4.0/24", "172.29.4.0/24", "172.31.0.0/16", IN_SUBNET),
    value("subnet.routeTable", undefined, { id: "/id" }, "route table", {
      ...IN_SUBNET,
      [`${NETWORK}.outboundType`]: "userDefinedRouting",
    }),
    ...["userDefinedRouting", "userAssignedNATGateway"].map((type) =>
      value(FIRST, undefined, subnetId("two"), "requires a vnetSubnetID", { [`${NETWORK}.outboundType`]: type }),
    ),
    value(`${NETWORK}.outboundType`, "managedNATGateway", "loadBalancer", "cannot be combined", IN_SUBNET),
    value("cluster.apiServerAccessProfile.subnetId", undefined, "/id", "enableVnetIntegration", {
      ...IN_SUBNET,
      "cluster.apiServerAccessProfile.enableVnetIntegration": true,
    }),
    value("pool.vnetSubnetID", subnetId("two"), subnetId("ONE"), "same virtual network", IN_SUBNET),
    value("pool.vnetSubnetID", subnetId("two"), subnetId("aks-vnet-1"), "same virtual network", { [INLINE]: pools(1) }),
  ]);
});
