import { UNKNOWN } from "../../../policies/engine/field";
import { idOf, inGroup, network, subnet, SUBNET_ID } from "./azure-support";
import { describeRule } from "./rows";

const hub = network("hub", "10.0.0.0/16");
const networkId = (name) => idOf(`Network/virtualNetworks/${name}`);
const peering = (from, to, fields = {}) =>
  inGroup(
    "network:VirtualNetworkPeering",
    { virtualNetworkName: from, "remoteVirtualNetwork.id": networkId(to), ...fields },
    `${from}-${to}`,
  );

const RULE = {
  direction: "Inbound",
  access: "Allow",
  protocol: "*",
  priority: 100,
  sourcePortRange: "*",
  destinationPortRange: "*",
  sourceAddressPrefix: "*",
  destinationAddressPrefix: "*",
};
const securityGroup = (...rules) =>
  inGroup("network:NetworkSecurityGroup", {
    securityRules: rules.map((rule, index) => ({ ...RULE, name: `r${index}`, ...rule })),
  });
const securityRule = (fields = {}, name = "a") =>
  inGroup("network:SecurityRule", { ...RULE, networkSecurityGroupName: "g", ...fields }, name);

describe("the tables of Azure's refusals in a network", () => {
  describeRule("nsg-rule-settings", ({ reportsCase, acceptsCase }) => {
    for (const [singular, plural, valid, onlySingular, invalid] of [
      [
        "destinationPortRange",
        "destinationPortRanges",
        ["0", "80-65535"],
        ["*"],
        [22, "80,443", "90-80", "65536", "ssh"],
      ],
      [
        "sourceAddressPrefix",
        "sourceAddressPrefixes",
        ["10.0.0.1", "0.0.0.0/0", "2001:db8::/32"],
        ["*", "internet", "Storage.WestUS"],
        [
          "any",
          "10.0.0.1/24",
          "10.0.0.0/33",
          "10.0.0",
          "2001:db8::1/32",
          "10.0.0.1,10.0.0.2",
          "example.org",
          "Virtual_Network",
        ],
      ],
    ] as const) {
      const listing = (...values) => securityRule({ [singular]: undefined, [plural]: values });
      for (const value of [...valid, ...onlySingular])
        acceptsCase(`${singular} ${value}`, securityRule({ [singular]: value }));
      for (const value of invalid) reportsCase(`${singular} ${value}`, securityRule({ [singular]: value }), singular);
      for (const value of valid) acceptsCase(`${plural} ${value}`, listing(value));
      for (const value of [...onlySingular, ...invalid])
        reportsCase(`${plural} ${value}`, listing(value), `${plural}.0`);
      reportsCase(`neither ${singular} nor ${plural}`, listing(), singular, "required");
      reportsCase(`both ${singular} and ${plural}`, securityRule({ [plural]: [valid[0]] }), plural, "both");
      reportsCase(`a list in ${singular}`, securityRule({ [singular]: [valid[0]] }), singular, "one string");
    }
    reportsCase("allowing a platform tag", securityRule({ destinationAddressPrefix: "AzurePlatformDNS" }), "access");
    const from = (...sourceAddressPrefixes) => ({ sourceAddressPrefix: "", sourceAddressPrefixes });
    reportsCase(
      "overlapping ranges",
      securityGroup(from("10.0.0.9", "10.0.0.0/8")),
      "securityRules.0.sourceAddressPrefixes.0",
    );
    reportsCase("two address families", securityGroup(from("10.0.0.9", "::1")), "securityRules.0", "IPv6");
    acceptsCase(
      "application security groups",
      securityRule({ ...from(), sourceApplicationSecurityGroups: [{ id: "a" }] }),
    );
  });

  describeRule("network-conflicts", ({ reportsCase, acceptsCase }) => {
    reportsCase("one priority twice", securityGroup({}, {}), "securityRules.1.priority");
    acceptsCase("one priority in both directions", securityGroup({}, { direction: "Outbound" }));
    reportsCase("one name twice", securityGroup({}, { priority: 110, name: "R0" }), "securityRules.1.name");
    reportsCase("one priority in two resources", [securityRule(), securityRule({}, "b")], "priority");
    for (const key of ["networkSecurityGroupName", "resourceGroupName"])
      acceptsCase(`one priority under another ${key}`, [securityRule(), securityRule({ [key]: "other" }, "b")]);
    const group = securityGroup();
    const ofNewGroup = (name) => ({
      ...securityRule({ networkSecurityGroupName: UNKNOWN }, name),
      inputDependencies: { networkSecurityGroupName: [group.urn] },
    });
    reportsCase("one priority in a group whose name is unknown", [group, ofNewGroup("a"), ofNewGroup("b")], "priority");
  });

  describeRule("subnet-ranges", ({ reportsCase, acceptsCase }) => {
    const SPACE = "addressSpace.addressPrefixes";
    for (const range of ["10.0.0.0", "10.0.1.0/16", "127.0.0.0/16", "169.254.0.0/16", "224.0.0.0/8"])
      reportsCase(`the address space ${range}`, network("hub", range), `${SPACE}.0`);
    reportsCase("no address space", inGroup("network:VirtualNetwork"), SPACE);
    reportsCase(
      "overlapping address spaces",
      network("hub", "10.0.0.0/8", { [`${SPACE}.1`]: "10.1.0.0/16" }),
      `${SPACE}.1`,
    );
    for (const addressPrefix of ["10.0.0.0/29", "fd00::/64"])
      acceptsCase(addressPrefix, [hub, subnet({ addressPrefix })]);
    for (const addressPrefix of ["10.0.0.0/30", "fd00::/48", "10.0.1.0/23", "10.1.0.0/24", undefined])
      reportsCase(`the subnet ${addressPrefix}`, [hub, subnet({ addressPrefix })], "addressPrefix");
    const subnets = ["10.0.0.0/23", "10.0.1.0/24"].map((addressPrefix) => ({ addressPrefix }));
    reportsCase("overlapping inline subnets", network("hub", "10.0.0.0/16", { subnets }), "subnets.1.addressPrefix");
    const unnamed = network("hub", "10.9.0.0/16", { virtualNetworkName: undefined });
    const child = {
      ...subnet({ virtualNetworkName: "hub0123abcd" }),
      inputDependencies: { virtualNetworkName: [unnamed.urn] },
    };
    reportsCase("a subnet outside an auto-named network", [unnamed, child], "addressPrefix", "outside");
  });

  describeRule("subnet-settings", ({ reportsCase, acceptsCase }) => {
    for (const [name, key] of [
      ["GatewaySubnet", "networkSecurityGroup"],
      ["GatewaySubnet", "natGateway"],
      ["AzureFirewallSubnet", "networkSecurityGroup"],
      ["AzureFirewallManagementSubnet", "networkSecurityGroup"],
      ["RouteServerSubnet", "networkSecurityGroup"],
      ["AzureBastionSubnet", "routeTable"],
    ])
      reportsCase(`${key} on ${name}`, subnet({ [`${key}.id`]: "a" }, name), key);
    acceptsCase("a firewall's /26", subnet({ addressPrefix: "10.0.0.0/26" }, "AzureFirewallSubnet"));
    reportsCase("a firewall's /27", subnet({ addressPrefix: "10.0.0.0/27" }, "AzureFirewallSubnet"), "addressPrefix");
    for (const [path, valid, invalid] of [
      [
        "delegations.0.serviceName",
        ["Microsoft.Netapp/volumes", "Qumulo.Storage/fileSystems"],
        ["Microsoft.NetApp/volume", "Microsoft.NetApp"],
      ],
      [
        "serviceEndpoints.0.service",
        ["Microsoft.Storage.Global"],
        ["Storage", "Microsoft.KeyVaults", "Microsoft.Storage/storageAccounts"],
      ],
    ] as const) {
      for (const name of valid) acceptsCase(name, subnet({ [path]: name }));
      for (const name of invalid) reportsCase(name, subnet({ [path]: name }), path);
    }
    const serviceEndpoints = [{ service: "Microsoft.Storage" }, { service: "Microsoft.Storage.Global" }];
    reportsCase("both storage endpoints", subnet({ serviceEndpoints }), "serviceEndpoints.1.service");
    reportsCase(
      "one name twice",
      network("hub", "10.0.0.0/16", { subnets: [{ name: "a" }, { name: "A" }] }),
      "subnets.1.name",
    );
  });

  describeRule("subnet-use", ({ reportsCase, acceptsCase }) => {
    const delegated = subnet({ "delegations.0.serviceName": "Microsoft.NetApp/volumes" });
    for (const [type, path] of [
      ["network:PrivateEndpoint", "subnet.id"],
      ["network:NetworkInterface", "ipConfigurations.0.subnet.id"],
      [
        "compute:VirtualMachineScaleSet",
        "virtualMachineProfile.networkProfile.networkInterfaceConfigurations.0.ipConfigurations.0.subnet.id",
      ],
    ]) {
      acceptsCase(`${type} in a plain subnet`, [subnet(), inGroup(type, { [path]: SUBNET_ID })]);
      reportsCase(`${type} in a delegated subnet`, [delegated, inGroup(type, { [path]: SUBNET_ID })], path);
      reportsCase(
        `${type} in GatewaySubnet`,
        inGroup(type, { [path]: SUBNET_ID.replace("main", "GatewaySubnet") }),
        path,
      );
    }
    const PATH = "properties.networkAcls.virtualNetworkRules.0.id";
    const vault = inGroup("keyvault:Vault", { [PATH]: SUBNET_ID });
    reportsCase("a vault's rule without the service endpoint", [subnet(), vault], PATH);
    acceptsCase("a vault's rule with it", [subnet({ "serviceEndpoints.0.service": "Microsoft.KeyVault" }), vault]);
  });

  describeRule("ip-addresses", ({ reportsCase, acceptsCase }) => {
    const fixed = (privateIPAddress) => ({
      subnet: { id: SUBNET_ID },
      privateIPAllocationMethod: "Static",
      privateIPAddress,
    });
    const nic = (ipConfigurations, name = "a") => inGroup("network:NetworkInterface", { ipConfigurations }, name);
    for (const address of ["10.0.0.4", "10.0.0.254"]) acceptsCase(address, [subnet(), nic([fixed(address)])]);
    for (const address of ["10.0.0.3", "10.0.0.255", "10.0.1.4", "10.0.0", undefined])
      reportsCase(`the address ${address}`, [subnet(), nic([fixed(address)])], "ipConfigurations.0.privateIPAddress");
    reportsCase("one address twice", [nic([fixed("10.0.0.4")]), nic([fixed("10.0.0.4")], "b")], "ipConfigurations");
    reportsCase("no subnet", nic([{}]), "ipConfigurations.0.subnet");
    reportsCase("no primary", nic([fixed("10.0.0.4"), fixed("10.0.0.5")]), "ipConfigurations");
    acceptsCase("one primary", nic([{ ...fixed("10.0.0.4"), primary: true }, fixed("10.0.0.5")]));
  });

  describeRule("peering-settings", ({ reportsCase, acceptsCase }) => {
    const ID = "remoteVirtualNetwork.id";
    const [one, twin] = ["one", "twin"].map((name) => network(name, "10.1.0.0/16"));
    const GATEWAYS = { useRemoteGateways: true };
    acceptsCase("distinct networks", [hub, one, peering("hub", "one"), peering("one", "hub")]);
    reportsCase("overlapping networks", [one, twin, peering("one", "twin")], ID, "overlap");
    acceptsCase("their subnets", [one, twin, peering("one", "twin", { peerCompleteVnets: false })]);
    reportsCase("overlapping spokes", [one, twin, peering("hub", "one"), peering("hub", "twin")], ID, "also peered");
    reportsCase("a network with itself", [hub, peering("hub", "hub")], ID, "itself");
    reportsCase("one peering twice", [peering("a", "b"), { ...peering("a", "b"), urn: "again" }], ID, "already");
    reportsCase("two gateways", [peering("a", "b", GATEWAYS), peering("a", "c", GATEWAYS)], "useRemoteGateways");
    reportsCase("no gateway", [hub, subnet(), peering("a", "hub", GATEWAYS)], "useRemoteGateways");
    acceptsCase("a gateway", [hub, subnet({}, "GatewaySubnet"), peering("a", "hub", GATEWAYS)]);
  });

  describeRule("ip-addresses", ({ reportsCase, acceptsCase }) => {
    const ID = "publicIpAddresses.0.id";
    const address = (fields = {}) =>
      inGroup("network:PublicIPAddress", { publicIpAddressName: "a", "sku.name": "Standard", ...fields });
    const gateway = (fields = {}, name = "a") =>
      inGroup(
        "network:NatGateway",
        { "sku.name": "Standard", [ID]: idOf("Network/publicIPAddresses/a"), ...fields },
        name,
      );
    acceptsCase("a zone-redundant address", [address({ zones: ["1", "2", "3"] }), gateway({ zones: ["1"] })]);
    for (const fields of [
      { "sku.name": undefined },
      { "sku.name": "StandardV2" },
      { zones: ["2"] },
      { publicIPAddressVersion: "IPv6" },
    ])
      reportsCase(`an address with ${Object.entries(fields).join()}`, [address(fields), gateway({ zones: ["1"] })], ID);
    reportsCase("two zones", gateway({ zones: ["1", "2"] }), "zones");
    reportsCase("two users", [gateway(), gateway({}, "b")], ID, "InUse");
  });

  describeRule("private-endpoint-settings", ({ reportsCase, acceptsCase }) => {
    const AT = "privateLinkServiceConnections.0";
    const ACCOUNT = "Storage/storageAccounts/a";
    const endpoint = (target, ...groupIds) =>
      inGroup("network:PrivateEndpoint", { [AT]: { privateLinkServiceId: idOf(target), groupIds } });
    for (const [target, valid, invalid] of [
      [ACCOUNT, "file", "files"],
      ["KeyVault/vaults/v", "Vault", "keyvault"],
      ["ContainerService/managedClusters/c", "management", "aks"],
      ["ContainerRegistry/registries/r", "registry", "acr"],
    ]) {
      acceptsCase(`${valid} of ${target}`, endpoint(target, valid));
      reportsCase(`${invalid} of ${target}`, endpoint(target, invalid), `${AT}.groupIds.0`);
    }
    for (const [kind, group] of [
      ["FileStorage", "blob"],
      ["BlockBlobStorage", "file"],
    ])
      reportsCase(
        `${group} of ${kind}`,
        [inGroup("storage:StorageAccount", { accountName: "a", kind }), endpoint(ACCOUNT, group)],
        `${AT}.groupIds.0`,
      );
    reportsCase("no group", endpoint(ACCOUNT), `${AT}.groupIds`);
    reportsCase("two groups", endpoint(ACCOUNT, "blob", "file"), `${AT}.groupIds`);
    reportsCase("a share", endpoint(`${ACCOUNT}/fileServices/default/shares/s`, "file"), `${AT}.privateLinkServiceId`);
    reportsCase("no connection", inGroup("network:PrivateEndpoint"), "privateLinkServiceConnections");
    acceptsCase("a Private Link service", endpoint("Network/privateLinkServices/s"));
  });

  describeRule("network-conflicts", ({ reportsCase, acceptsCase }) => {
    const link = (name, privateZoneName, registrationEnabled = false) =>
      inGroup(
        "privatedns:VirtualNetworkLink",
        { privateZoneName, registrationEnabled, "virtualNetwork.id": networkId("hub") },
        name,
      );
    acceptsCase("two zones", [link("a", "a.b", true), link("b", "c.d")]);
    reportsCase("one zone twice", [link("a", "a.b"), link("b", "a.b")], "virtualNetwork.id");
    reportsCase("two registrations", [link("a", "a.b", true), link("b", "c.d", true)], "registrationEnabled");
    const groups = ["a", "b"].map((name) => inGroup("network:PrivateDnsZoneGroup", { privateEndpointName: "e" }, name));
    reportsCase("two zone groups", groups, "privateEndpointName");
  });

  describeRule("private-dns-zone", ({ reportsCase }) => {
    reportsCase(
      "an auto-named zone",
      inGroup("privatedns:PrivateZone", {}, "privatelink.file.core.windows.net"),
      "privateZoneName",
    );
  });

  describeRule("network-unfinished", ({ reportsCase, acceptsCase }) => {
    const both = [hub, network("one", "10.1.0.0/16")];
    reportsCase("a peering in one direction", [...both, peering("one", "hub")], "remoteVirtualNetwork");
    acceptsCase("a peering to another stack's network", [hub, peering("hub", "other")]);
    reportsCase(
      "no gateway transit",
      [...both, peering("one", "hub", { useRemoteGateways: true }), peering("hub", "one")],
      "useRemoteGateways",
    );
    const zone = inGroup("privatedns:PrivateZone", { privateZoneName: "a.b" });
    reportsCase(
      "a zone without a link",
      [zone, inGroup("network:PrivateDnsZoneGroup", {}, "g", { dependsOn: [zone] })],
      "",
    );
    reportsCase(
      "a rule behind a Deny",
      securityGroup({ access: "Deny" }, { priority: 110 }),
      "securityRules.1.priority",
    );
    acceptsCase("a rule before a Deny", securityGroup({ access: "Deny", priority: 110 }, {}));
  });
});
