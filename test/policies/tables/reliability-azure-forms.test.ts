import { UNKNOWN } from "../../../policies/engine/field";
import { GUID, idOf, inGroup, network, subnet, SUBNET_ID, SUBSCRIPTION } from "./azure-support";
import { object, words } from "./reliability-support";
import { describeRule } from "./rows";
import { resource } from "./support";

describe("the tables of Azure's names, ids, fields, tags and locations", () => {
  describeRule("azure-names", ({ reportsCase, acceptsCase }) => {
    for (const [type, key, max, invalid] of [
      ["resources:ResourceGroup", "resourceGroupName", 90, "rg."],
      ["resources:Deployment", "deploymentName", 64, "a b"],
      ["managedidentity:UserAssignedIdentity", "resourceName", 128, "a.b"],
      ["managedidentity:FederatedIdentityCredential", "federatedIdentityCredentialResourceName", 120, "ns:name"],
      ["network:VirtualNetwork", "virtualNetworkName", 80, "a b"],
      ["network:Subnet", "subnetName", 80, "a/b"],
      ["network:VirtualNetworkPeering", "virtualNetworkPeeringName", 80, "a->b"],
      ["network:PublicIPAddress", "publicIpAddressName", 80, "a-"],
      ["network:NatGateway", "natGatewayName", 80, "-a"],
      ["network:NetworkSecurityGroup", "networkSecurityGroupName", 80, "a."],
      ["network:SecurityRule", "securityRuleName", 80, "Allow SSH"],
      ["network:NetworkInterface", "networkInterfaceName", 80, "a:b"],
      ["network:BastionHost", "bastionHostName", 80, ".a"],
      ["network:PrivateEndpoint", "privateEndpointName", 80, "a b"],
      ["network:PrivateDnsZoneGroup", "privateDnsZoneGroupName", 80, "a b"],
      ["privatedns:VirtualNetworkLink", "virtualNetworkLinkName", 80, "a b"],
      ["storage:BlobContainer", "containerName", 63, "Data"],
      ["netapp:Account", "accountName", 128, "a.b"],
      ["netapp:CapacityPool", "poolName", 64, "_a"],
      ["netapp:SnapshotPolicy", "snapshotPolicyName", 64, "a b"],
      ["netapp:CapacityPoolVolume", "volumeName", 64, "1a"],
      ["netapp:CapacityPoolVolume", "creationToken", 80, "a_b"],
      ["storagecache:AmlFilesystem", "amlFilesystemName", 80, "ab_"],
      ["containerservice:ManagedCluster", "resourceName", 63, "a.b"],
      ["compute:VirtualMachine", "vmName", 64, "a b"],
      ["compute:VirtualMachineScaleSet", "vmScaleSetName", 64, "a-"],
      ["operationalinsights:Workspace", "workspaceName", 63, "log_a"],
      ["monitor:DataCollectionRule", "dataCollectionRuleName", 64, "a b"],
      ["monitor:DiagnosticSetting", "name", 260, "a/b"],
      ["monitor:MetricAlert", "ruleName", 260, "cpu > 90"],
      ["monitor:ScheduledQueryRule", "ruleName", 260, "90%"],
      ["network:VirtualNetwork", "subnets.0.name", 80, "a b"],
      ["network:NetworkSecurityGroup", "securityRules.0.name", 80, "allow-10.0.0.0/8"],
      ["network:NetworkInterface", "ipConfigurations.0.name", 80, "a b"],
      ["network:PrivateEndpoint", "privateLinkServiceConnections.0.name", 80, "a b"],
      ["network:PublicIPAddress", "dnsSettings.domainNameLabel", 63, "login-lab"],
    ] as const) {
      const named = (name) => inGroup(type, { [key]: name });
      acceptsCase(`the longest ${key} of ${type}`, named("a".repeat(max)));
      reportsCase(`a longer ${key} of ${type}`, named("a".repeat(max + 1)), key, `\\b${max} .*length is ${max + 1}`);
      reportsCase(`the ${key} "${invalid}" of ${type}`, named(invalid), key);
    }
    acceptsCase("# in a diagnostic setting's name", inGroup("monitor:DiagnosticSetting", { name: "logs#1" }));
    acceptsCase("the container $web", inGroup("storage:BlobContainer", { containerName: "$web" }));
    const zone = (privateZoneName) => inGroup("privatedns:PrivateZone", { privateZoneName });
    acceptsCase("a zone of two labels", zone("lab.internal"));
    for (const name of ["lab", "lab.internal.", undefined])
      reportsCase(`the zone ${name}`, zone(name), "privateZoneName");

    const account = (name, accountName = undefined) => inGroup("storage:StorageAccount", { accountName }, name);
    acceptsCase("a logical name that leaves room for the suffix", account("a".repeat(16)));
    acceptsCase("any logical name beside a given name", account("Job-Results", "results"));
    acceptsCase("any logical name beside an unknown name", account("Job-Results", UNKNOWN));
    reportsCase("a logical name that leaves no room", account("a".repeat(17)), "accountName", "8 random .* 25");
    reportsCase("a logical name with capitals", account("JobResults"), "accountName", "lower-case");
    reportsCase("a name that the provider generated", account("a-b", "a-b0123abcd"), "accountName", "auto-naming");
    acceptsCase("a child's logical name of the full length", inGroup("containerservice:AgentPool", {}, "a".repeat(12)));
    for (const [type, key] of [
      ["storage:BlobServiceProperties", "blobServicesName"],
      ["storage:FileServiceProperties", "fileServicesName"],
      ["storage:ManagementPolicy", "managementPolicyName"],
    ]) {
      reportsCase(`${type} under its logical name`, inGroup(type), key, '"default"');
      acceptsCase(`${type} with the logical name default`, inGroup(type, {}, "default"));
    }
  });

  describeRule("azure-ids", ({ reportsCase, acceptsCase }) => {
    const ADDRESS = idOf("Network/publicIPAddresses/a");
    const WORKSPACE = idOf("OperationalInsights/workspaces/w");
    const NETWORK = idOf("Network/virtualNetworks/hub");
    for (const [type, path, id] of [
      ["network:Subnet", "networkSecurityGroup.id", idOf("Network/networkSecurityGroups/g")],
      ["network:VirtualNetwork", "subnets.0.natGateway.id", idOf("Network/natGateways/n")],
      ["network:VirtualNetworkPeering", "remoteVirtualNetwork.id", NETWORK],
      ["network:NatGateway", "publicIpAddresses.0.id", ADDRESS],
      ["network:NetworkInterface", "ipConfigurations.0.subnet.id", SUBNET_ID],
      ["network:BastionHost", "ipConfigurations.0.publicIPAddress.id", ADDRESS],
      ["network:PrivateEndpoint", "subnet.id", SUBNET_ID],
      ["network:PrivateDnsZoneGroup", "privateDnsZoneConfigs.0.privateDnsZoneId", idOf("Network/privateDnsZones/a.b")],
      ["privatedns:VirtualNetworkLink", "virtualNetwork.id", NETWORK],
      ["keyvault:Vault", "properties.networkAcls.virtualNetworkRules.0.id", SUBNET_ID],
      ["storage:StorageAccount", "networkRuleSet.virtualNetworkRules.0.virtualNetworkResourceId", SUBNET_ID],
      ["netapp:CapacityPoolVolume", "subnetId", SUBNET_ID],
      ["storagecache:AmlFilesystem", "filesystemSubnet", SUBNET_ID],
      ["containerservice:AgentPool", "vnetSubnetID", SUBNET_ID.toLowerCase()],
      ["containerservice:ManagedCluster", "agentPoolProfiles.0.podSubnetID", SUBNET_ID],
      ["containerservice:ManagedCluster", "addonProfiles.omsagent.config.logAnalyticsWorkspaceResourceID", WORKSPACE],
      ["compute:VirtualMachine", "identity.userAssignedIdentities.0", idOf("ManagedIdentity/userAssignedIdentities/i")],
      ["monitor:DiagnosticSetting", "workspaceId", WORKSPACE],
      ["monitor:DataCollectionRule", "destinations.logAnalytics.0.workspaceResourceId", WORKSPACE],
      ["monitor:MetricAlert", "actions.0.actionGroupId", idOf("Insights/actionGroups/team")],
      ["monitor:ScheduledQueryRule", "actions.actionGroups.0", idOf("Insights/actionGroups/team")],
    ]) {
      const holding = (value) => inGroup(type, { [path]: value });
      acceptsCase(`the right id in ${path}`, holding(id));
      reportsCase(`a name in ${path}`, holding("main"), path, "full resource id");
      reportsCase(
        `a vault's id in ${path}`,
        holding(idOf("KeyVault/vaults/v")),
        path,
        "not of Microsoft.KeyVault/vaults",
      );
    }
    const pool = (vnetSubnetID, options = {}) => inGroup("containerservice:AgentPool", { vnetSubnetID }, "p", options);
    reportsCase("a network in place of its subnet", pool(NETWORK), "vnetSubnetID", "subnets, not");
    reportsCase("an id without its first slash", pool(SUBNET_ID.slice(1)), "vnetSubnetID");
    reportsCase("an unset subscription", pool(SUBNET_ID.replace(GUID, "undefined")), "vnetSubnetID", "not a GUID");
    const classic = resource("azure:network/subnet:Subnet");
    acceptsCase("another provider's simulated id", [
      classic,
      pool(GUID, { inputDependencies: { vnetSubnetID: [classic] } }),
    ]);
    reportsCase("an id as a parent's name", subnet({ virtualNetworkName: NETWORK }), "virtualNetworkName", "be a name");
    reportsCase("an id as a group's name", subnet({ resourceGroupName: SUBSCRIPTION }), "resourceGroupName");

    const vm = inGroup("compute:VirtualMachine", { "identity.type": "SystemAssigned" });
    const forVm = (principalId) => [
      vm,
      inGroup("authorization:RoleAssignment", { principalId }, "a", { inputDependencies: { principalId: [vm] } }),
    ];
    acceptsCase("a placeholder for a system-assigned identity", forVm("<preview>"));
    reportsCase("a VM's id for its identity", forVm(idOf("Compute/virtualMachines/vm")), "principalId");

    const ROLE = `/providers/Microsoft.Authorization/roleDefinitions/${GUID}`;
    const GROUP = "/providers/Microsoft.Management/managementGroups/m";
    for (const [key, valid, invalid] of [
      ["roleDefinitionId", [ROLE, SUBSCRIPTION + ROLE], [GUID, "Reader", ROLE.replace(GUID, "Reader")]],
      ["scope", ["/", GROUP, SUBSCRIPTION, SUBSCRIPTION.slice(1), NETWORK], [GUID, "rg", `${SUBSCRIPTION}/rg`]],
      ["principalId", [GUID], ["ada@example.org", idOf("ManagedIdentity/userAssignedIdentities/i")]],
      ["roleAssignmentName", [GUID], ["reader"]],
    ] as const) {
      const assignment = (value) => inGroup("authorization:RoleAssignment", { [key]: value });
      for (const value of valid) acceptsCase(`the ${key} ${value}`, assignment(value));
      for (const value of invalid) reportsCase(`the ${key} ${value}`, assignment(value), key);
    }
  });

  describeRule("azure-fields", ({ reportsCase, acceptsCase }) => {
    const RULE = { access: "Allow", direction: "Inbound", protocol: "Tcp", priority: 100 };
    for (const [type, path, valid, invalid, others] of [
      ["network:SecurityRule", "priority", [100, 4096], [99, 4097, "100"], RULE],
      ["network:SecurityRule", "protocol", ["TCP", "*"], ["Any"], RULE],
      ["network:SecurityRule", "description", ["a".repeat(140)], ["a".repeat(141)], RULE],
      ["network:Subnet", "delegations.0.name", ["a"], [undefined], { "delegations.0.serviceName": "a" }],
      ["network:VirtualNetwork", "flowTimeoutInMinutes", [4, 30], [3, 31], {}],
      ["network:PublicIPAddress", "idleTimeoutInMinutes", [4, 30], [3, 31], {}],
      ["network:NatGateway", "idleTimeoutInMinutes", [4, 120], [3, 121], {}],
      ["network:NatGateway", "sku.name", ["Standard", "StandardV2"], ["Basic"], {}],
      ["network:NatGateway", "publicIpAddresses", [Array(16).fill({})], [Array(17).fill({})], {}],
      ["privatedns:VirtualNetworkLink", "registrationEnabled", [false], [undefined], { virtualNetwork: {} }],
      ["compute:VirtualMachine", "identity.type", ["SystemAssigned,UserAssigned"], ["Managed"], {}],
      ["authorization:ManagementLockByScope", "level", ["CanNotDelete"], ["Delete"], {}],
      ["managedidentity:FederatedIdentityCredential", "audiences", [["a"]], [["a", "b"]], {}],
      ["monitor:ActionGroup", "groupShortName", ["a".repeat(12)], ["a".repeat(13)], {}],
      ["monitor:MetricAlert", "severity", [0, 4], [-1, 5], {}],
      ["monitor:ScheduledQueryRule", "criteria.allOf.0.failingPeriods.numberOfEvaluationPeriods", [1, 6], [0, 7], {}],
    ] as const) {
      const holding = (value) => inGroup(type, { ...others, [path]: value });
      valid.forEach((value, index) => acceptsCase(`the valid ${path} ${index} of ${type}`, holding(value)));
      invalid.forEach((value, index) => reportsCase(`the invalid ${path} ${index} of ${type}`, holding(value), path));
    }
  });

  describeRule("azure-fields", ({ reportsCase, acceptsCase }) => {
    const tagged = (tags, type = "network:NatGateway") => ({ ...inGroup(type), inputs: { tags } });
    const many = (count) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`t${index}`, "a"]));
    const long = (length) => "a".repeat(length);
    acceptsCase("50 tags", tagged(many(50)));
    reportsCase("51 tags", tagged(many(51)), "tags");
    for (const sign of words("< > % & \\ ? /"))
      reportsCase(`${sign} in a name`, tagged({ [sign]: "a" }), `tags.${sign}`);
    acceptsCase("a hidden link", tagged({ [`hidden-link:${SUBNET_ID}`]: "Resource" }));
    acceptsCase("the longest name and value", tagged({ [long(512)]: long(256) }));
    reportsCase("a longer name", tagged({ [long(513)]: "" }), `tags.${long(513)}`, "512");
    reportsCase(
      "a storage account's",
      tagged({ [long(129)]: "" }, "storage:StorageAccount"),
      `tags.${long(129)}`,
      "128",
    );
    reportsCase("a longer value", tagged({ a: long(257) }), "tags.a", "256");
    reportsCase("a list as a value", tagged({ a: ["b"] }), "tags.a");
    reportsCase("a name in two cases", tagged({ Owner: "a", owner: "b" }), "tags.owner");
  });

  describeRule("azure-locations", ({ reportsCase, acceptsCase }) => {
    const placed = (location, zones = undefined) => inGroup("network:PublicIPAddress", { location, zones });
    for (const name of ["West US 3", "eastus9", "taiwannorth"]) acceptsCase(`the location ${name}`, placed(name));
    for (const name of ["uswest2", "west-europe", "us-east-1", "global"]) reportsCase(name, placed(name), "location");
    for (const zone of [1, "0", "westus3-1"]) reportsCase(`the zone ${zone}`, placed("westus3", [zone]), "zones.0");
    for (const type of ["privatedns:PrivateZone", "privatedns:VirtualNetworkLink"]) {
      acceptsCase(`a global ${type}`, inGroup(type, { location: "Global" }));
      for (const location of ["westus3", undefined])
        reportsCase(`${type} in ${location}`, inGroup(type, { location }), "location");
    }
  });

  describeRule("azure-region-support", ({ reportsCase, acceptsCase }) => {
    const address = (location) => inGroup("network:PublicIPAddress", { location, zones: ["1"] });
    acceptsCase("zones in a region with them", address("westus3"));
    reportsCase("zones in a region without them", address("West US"), "zones");
    reportsCase("an unlisted region", address("atlantis"), "location");
    reportsCase(
      "ZRS without zones",
      inGroup("storage:StorageAccount", { location: "ukwest", "sku.name": "Premium_ZRS" }),
      "sku.name",
    );
    const cluster = inGroup("containerservice:ManagedCluster", { resourceName: "aks", location: "ukwest" });
    const pool = inGroup("containerservice:AgentPool", { resourceName: "aks", availabilityZones: ["1"] });
    reportsCase("a pool's zones in its cluster's region", [cluster, pool], "availabilityZones");
    for (const type of ["monitor:MetricAlert", "monitor:ActionGroup"]) {
      reportsCase(`${type} in the stack's region`, inGroup(type), "location");
      acceptsCase(`a global ${type}`, inGroup(type, { location: "global" }));
    }
  });

  describeRule("azure-ids", ({ reportsCase, acceptsCase }) => {
    const hub = network("hub", "10.0.0.0/16", { location: "West US 3" });
    const inline = network("hub", "10.0.0.0/16", { location: "westus3", "subnets.0.name": "main" });
    for (const [type, path] of [
      ["network:NetworkInterface", "ipConfigurations.0.subnet.id"],
      ["network:BastionHost", "ipConfigurations.0.subnet.id"],
      ["network:PrivateEndpoint", "subnet.id"],
      ["containerservice:ManagedCluster", "agentPoolProfiles.0.vnetSubnetID"],
      ["netapp:CapacityPoolVolume", "subnetId"],
      ["storagecache:AmlFilesystem", "filesystemSubnet"],
    ]) {
      const user = (location) => inGroup(type, { location, [path]: SUBNET_ID });
      acceptsCase(`${type} in its network's region`, [hub, subnet(), user("westus3")]);
      reportsCase(`${type} in another region`, [hub, subnet(), user("eastus")], path);
      reportsCase(`${type} in another region than its inline subnet`, [inline, user("eastus")], path);
    }
    for (const [type, path, otherType] of [
      ["network:NatGateway", "publicIpAddresses.0.id", "network:PublicIPAddress"],
      ["network:VirtualNetwork", "subnets.0.networkSecurityGroup.id", "network:NetworkSecurityGroup"],
      ["compute:VirtualMachine", "networkProfile.networkInterfaces.0.id", "network:NetworkInterface"],
      [
        "monitor:DataCollectionRule",
        "destinations.logAnalytics.0.workspaceResourceId",
        "operationalinsights:Workspace",
      ],
    ]) {
      const other = inGroup(otherType, { location: "westus3" });
      const inputDependencies = { [path.split(".")[0]]: [other] };
      const user = inGroup(type, { location: "eastus", [path]: UNKNOWN }, "user", { inputDependencies });
      reportsCase(`${type} with the unknown id of a ${otherType} elsewhere`, [other, user], path);
    }
    const vm = inGroup("compute:VirtualMachine", { vmName: "vm", location: "westus3" });
    const extension = inGroup("compute:VirtualMachineExtension", { vmName: "vm", location: "eastus" });
    reportsCase("a child in another region than its parent", [vm, extension], "location");
  });

  describeRule("azure-name-unique", ({ reportsCase, acceptsCase }) => {
    const pair = (type, fields, changes = {}) => [
      inGroup(type, fields, "a"),
      inGroup(type, { ...fields, ...changes }, "b"),
    ];
    const SUBNET = { virtualNetworkName: "hub", subnetName: "main" };
    reportsCase("two subnets of one name", pair("network:Subnet", SUBNET), "subnetName");
    acceptsCase("that name in another network", pair("network:Subnet", SUBNET, { virtualNetworkName: "spoke" }));
    acceptsCase("that name in another group", pair("network:Subnet", SUBNET, { resourceGroupName: "other" }));
    acceptsCase("generated names", pair("network:NatGateway", {}));
    reportsCase(
      "a global name twice",
      pair("keyvault:Vault", { vaultName: "kv1" }, { resourceGroupName: "b" }),
      "vaultName",
    );
  });

  describeRule("azure-parent-order", ({ reportsCase, acceptsCase }) => {
    const hub = network("hub", "10.0.0.0/16");
    const group = inGroup("resources:ResourceGroup");
    reportsCase("a subnet beside its network", [hub, subnet()], "virtualNetworkName");
    reportsCase("a network beside its group", [group, hub], "resourceGroupName");
    acceptsCase("a subnet after its network", [hub, { ...subnet(), dependencies: [hub.urn] }]);
  });

  describeRule("output-in-string", ({ reportsCase }) => {
    const value = "prefix-Calling [toString] on an [Output<T>] is not supported.";
    reportsCase("an Azure input", subnet({ subnetName: value }), "subnetName");
    reportsCase("a Kubernetes object", object("ConfigMap", { "data.a": value }), "data.a");
  });
});
