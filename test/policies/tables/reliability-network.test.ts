import { idOf } from "./azure-support";
import { azureResource } from "./reliability-support";
import { describeRule } from "./rows";

describe("the tables of the network rules", () => {
  describeRule("bastion-security-rules", ({ reportsCase, acceptsCase }) => {
    const required = [
      ["Inbound", "Internet", "*", 443],
      ["Inbound", "GatewayManager", "*", 443],
      ["Inbound", "AzureLoadBalancer", "*", 443],
      ["Inbound", "VirtualNetwork", "VirtualNetwork", 5701],
      ["Inbound", "VirtualNetwork", "VirtualNetwork", 8080],
      ["Outbound", "VirtualNetwork", "VirtualNetwork", 5701],
      ["Outbound", "VirtualNetwork", "VirtualNetwork", 8080],
      ["Outbound", "*", "VirtualNetwork", 22],
      ["Outbound", "*", "VirtualNetwork", 3389],
      ["Outbound", "*", "AzureCloud", 443],
      ["Outbound", "*", "Internet", 80],
    ];
    const allowing = (flows) => [
      azureResource("network:Subnet", {
        subnetName: "AzureBastionSubnet",
        "networkSecurityGroup.id": idOf("Network/networkSecurityGroups/bastion"),
      }),
      azureResource("network:NetworkSecurityGroup", {
        networkSecurityGroupName: "bastion",
        securityRules: flows.map(([direction, source, destination, port]) => ({
          direction,
          access: "Allow",
          protocol: "Tcp",
          sourceAddressPrefix: source,
          destinationAddressPrefix: destination,
          destinationPortRange: String(port),
        })),
      }),
    ];
    acceptsCase("exactly the required traffic", allowing(required));
    acceptsCase(
      "all traffic",
      allowing([
        ["Inbound", "*", "*", "*"],
        ["Outbound", "*", "*", "*"],
      ]),
    );
    for (const flow of required.slice(1)) {
      const others = required.filter((other) => other !== flow);
      reportsCase(
        `a group without ${flow.join(" ")}`,
        allowing(others),
        "networkSecurityGroup",
        `on port ${flow[3]}\\.`,
      );
    }
    // Any source counts as Bastion's clients, so this flow is missing only when nothing reaches port 443.
    reportsCase(
      "a group without any inbound HTTPS",
      allowing(required.slice(3)),
      Array(3).fill("networkSecurityGroup"),
      "from Internet",
    );
  });

  describeRule("bastion-settings", ({ reportsCase, acceptsCase }) => {
    for (const [type, nameField, path] of [
      ["network:Subnet", "subnetName", "addressPrefix"],
      ["network:VirtualNetwork", "subnets.0.name", "subnets.0.addressPrefix"],
    ]) {
      const sized = (prefix) => azureResource(type, { [nameField]: "AzureBastionSubnet", [path]: prefix });
      acceptsCase(`a /26 in ${type}`, sized("10.0.0.0/26"));
      reportsCase(`a /27 in ${type}`, sized("10.0.0.0/27"), path);
    }
    const host = (name, fields: object = { enableTunneling: true }) =>
      azureResource("network:BastionHost", {
        sku: { name },
        virtualNetwork: {},
        "ipConfigurations.0.publicIPAddress": {},
        ...fields,
      });
    for (const feature of ["enableIpConnect", "enableFileCopy", "enableShareableLink", "disableCopyPaste"])
      reportsCase(`${feature} with the Basic SKU`, host("Basic", { [feature]: true }), "sku.name");
    for (const feature of ["enableSessionRecording", "enablePrivateOnlyBastion"])
      reportsCase(`${feature} with the Standard SKU`, host("Standard", { [feature]: true }), "sku.name");
    reportsCase("scaling the Basic SKU", host("Basic", { scaleUnits: 3 }), "scaleUnits");
    reportsCase("no IP configuration", host("Basic", { ipConfigurations: [] }), "ipConfigurations");
    reportsCase("no address", host("Standard", { ipConfigurations: [{}] }), "ipConfigurations.0.publicIPAddress");
    reportsCase(
      "the Developer SKU without a network",
      host("Developer", { virtualNetwork: undefined }),
      "virtualNetwork",
    );
    for (const sku of ["Basic", "Developer"]) reportsCase(`tunneling with the ${sku} SKU`, host(sku), "sku.name");
    for (const sku of ["Standard", "Premium"]) acceptsCase(`tunneling with the ${sku} SKU`, host(sku));
  });

  describeRule("inline-children", ({ reportsCase, acceptsCase }) => {
    for (const [parentType, childType, nameKey, list] of [
      ["network:VirtualNetwork", "network:Subnet", "virtualNetworkName", "subnets"],
      ["network:NetworkSecurityGroup", "network:SecurityRule", "networkSecurityGroupName", "securityRules"],
      ["network:VirtualNetwork", "network:VirtualNetworkPeering", "virtualNetworkName", "virtualNetworkPeerings"],
    ]) {
      const parent = azureResource(parentType, { [nameKey]: "parent", [list]: [] });
      reportsCase(`${list} next to a ${childType}`, [parent, azureResource(childType, { [nameKey]: "parent" })], list);
      acceptsCase(`${list} next to another's ${childType}`, [parent, azureResource(childType, { [nameKey]: "other" })]);
    }
  });

  describeRule("peering-order", ({ reportsCase, acceptsCase }) => {
    const subnet = azureResource("network:Subnet", { virtualNetworkName: "hub" });
    const peering = azureResource(
      "network:VirtualNetworkPeering",
      { virtualNetworkName: "hub" },
      { dependsOn: [subnet] },
    );
    const attached = (type) => [subnet, peering, azureResource(type, {}, { dependsOn: [subnet] })];
    for (const type of [
      "network:PrivateEndpoint",
      "network:NetworkInterface",
      "network:BastionHost",
      "containerservice:ManagedCluster",
      "netapp:CapacityPoolVolume",
      "storagecache:AmlFilesystem",
    ])
      reportsCase(`a concurrent ${type}`, attached(type), "virtualNetworkName");
    acceptsCase("a concurrent resource that is not attached to a subnet", attached("keyvault:Vault"));
    reportsCase(
      "a concurrent subnet",
      [subnet, azureResource("network:VirtualNetworkPeering", { virtualNetworkName: "hub" })],
      "virtualNetworkName",
    );
  });

  describeRule("private-dns-zone", ({ reportsCase, acceptsCase }) => {
    const zones = {
      file: "privatelink.file.core.windows.net",
      blob: "privatelink.blob.core.windows.net",
      dfs: "privatelink.dfs.core.windows.net",
      queue: "privatelink.queue.core.windows.net",
      web: "privatelink.web.core.windows.net",
      registry: "privatelink.azurecr.io",
      vault: "privatelink.vaultcore.azure.net",
    };
    const registered = (groupId, zone) => [
      azureResource("network:PrivateEndpoint", {
        privateEndpointName: "endpoint",
        "privateLinkServiceConnections.0.groupIds": [groupId],
      }),
      azureResource("network:PrivateDnsZoneGroup", {
        privateEndpointName: "endpoint",
        "privateDnsZoneConfigs.0.privateDnsZoneId": `/x/privateDnsZones/${zone}`,
      }),
    ];
    for (const [groupId, zone] of Object.entries(zones)) {
      acceptsCase(`${groupId} in ${zone}`, registered(groupId, zone));
      reportsCase(
        `${groupId} in another zone`,
        registered(groupId, "privatelink.vault.azure.net"),
        "privateDnsZoneConfigs",
      );
    }
  });
});
