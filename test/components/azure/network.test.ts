import assert from "node:assert/strict";
import { Network } from "../../../components";
import { revealSecrets } from "../../../programs/offline/values";
import { errorsOf, pathsOf, warnedAt } from "../../support/errors";
import { record, recordPlatform } from "../../support/record";
import { HUB_SUBSCRIPTION, HUB_VNET, LARGE, SMALL } from "../../support/stacks";

const withHub = (hub) => recordPlatform({ ...LARGE, network: { peerings: { hub: { vnetId: HUB_VNET, ...hub } } } });
const zonesLinkedTo = (stack, vnetId) =>
  stack
    .all("VirtualNetworkLink")
    .flatMap(({ inputs }) => (inputs.virtualNetwork.id === vnetId ? inputs.privateZoneName : []));

describe("the network", () => {
  it("has a security group on each subnet, and lets nodes out only through the NAT gateway", async () => {
    const stack = await recordPlatform(SMALL);
    for (const { inputs } of stack.all("Subnet")) {
      assert.ok(inputs.networkSecurityGroup.id.endsWith(`/nsg-lab-${inputs.subnetName}`));
      assert.equal(inputs.defaultOutboundAccess, false);
    }
    assert.ok(stack.inputs("Subnet", "nodes").natGateway.id.endsWith("/nat-lab"));
    assert.equal(stack.inputs("VirtualNetwork").subnets, undefined);
  });

  it("lets pods through, whose range Azure does not count as part of the network", async () => {
    const { securityRules } = (await recordPlatform(SMALL)).inputs("NetworkSecurityGroup", "nodes");
    assert.deepEqual(
      securityRules.map(({ direction }) => direction),
      ["Inbound", "Outbound"],
    );
    for (const rule of securityRules) assert.deepEqual(rule.sourceAddressPrefixes, ["10.100.0.0/17", "100.64.0.0/12"]);
  });

  it("lets only its own range and the named clients reach NFS", async () => {
    const stack = await recordPlatform({ ...SMALL, network: { nfsClients: ["10.9.0.4", "10.100.1.0/24"] } });
    const rules = stack.inputs("NetworkSecurityGroup", "endpoints").securityRules;
    assert.deepEqual(
      rules.map((rule) => [
        rule.access,
        rule.destinationPortRanges ?? rule.destinationPortRange,
        rule.sourceAddressPrefixes ?? rule.sourceAddressPrefix,
      ]),
      [
        ["Allow", "2049", ["10.9.0.4/32", "10.100.0.0/16"]],
        ["Allow", "443", "VirtualNetwork"],
        ["Allow", ["111", "2048"], ["10.9.0.4/32", "10.100.0.0/16"]],
        ["Deny", "*", "*"],
      ],
    );
    assert.equal(stack.inputs("Subnet", "endpoints").privateEndpointNetworkPolicies, "Enabled");
  });

  it("peers both ways, with the hub's side in the hub's subscription", async () => {
    const stack = await recordPlatform(LARGE);
    const remote = stack.one("VirtualNetworkPeering", "from-hub");
    assert.equal(stack.inputs("VirtualNetworkPeering", "to-hub").remoteVirtualNetwork.id, HUB_VNET);
    assert.deepEqual(
      [remote.inputs.virtualNetworkName, remote.inputs.remoteVirtualNetwork.id],
      ["hub", stack.outputs.vnetId],
    );
    assert.equal(
      revealSecrets(stack.resources.find(({ urn }) => urn === remote.provider).inputs).subscriptionId,
      HUB_SUBSCRIPTION,
    );
  });

  it("links every zone to its own network, and all but the Blob zone to the hub", async () => {
    const stack = await recordPlatform(LARGE);
    const zones = [
      "privatelink.file.core.windows.net",
      "research.privatelink.southcentralus.azmk8s.io",
      "privatelink.vaultcore.azure.net",
    ];
    assert.deepEqual(
      [zonesLinkedTo(stack, stack.outputs.vnetId), zonesLinkedTo(stack, HUB_VNET)],
      [["privatelink.blob.core.windows.net", ...zones], zones],
    );
    assert.ok(stack.inputs("ManagedCluster").apiServerAccessProfile.privateDNSZone.endsWith(`/${zones[1]}`));
  });

  it("leaves the return peering and DNS links to the hub's owners if asked", async () => {
    const stack = await withHub({ createReturnPeering: false, dnsZones: ["kubernetes"] });
    assert.equal(stack.all("VirtualNetworkPeering").length, 1);
    assert.deepEqual(zonesLinkedTo(stack, HUB_VNET), ["research.privatelink.southcentralus.azmk8s.io"]);
  });

  it("uses the hub's gateway once the hub allows gateway transit", async () => {
    const stack = await withHub({ useRemoteGateways: true });
    const [local, remote] = ["to-hub", "from-hub"].map((name) => stack.one("VirtualNetworkPeering", name));
    assert.deepEqual([local.inputs.useRemoteGateways, remote.inputs.allowGatewayTransit], [true, true]);
    assert.ok(stack.awaitedBy(local).has(remote));
  });
});

describe("the arguments of Network alone", () => {
  const networkWith = (args) =>
    new Network("network", { name: "lab", resourceGroupName: "rg", location: "westus3", ...args });
  const existing = {
    addressSpace: "10.20.0.0/16",
    existingSubnets: {
      nodeSubnetId: `${HUB_VNET}/subnets/nodes`,
      endpointSubnetId: `${HUB_VNET}/subnets/endpoints`,
      egressAddress: "203.0.113.7",
      loginAddress: "10.20.0.250",
    },
  };

  it("are refused if a key is misspelled, or a range is malformed", () => {
    const errors = errorsOf(() => networkWith({ netapp: true, podCidr: "pods", sshClients: ["203.0.113.7/24"] }));
    assert.deepEqual(pathsOf(errors), ["netapp", "podCidr", "sshClients.0"]);
  });

  it("must have an existing subnet for each service that is asked for", () => {
    const errors = errorsOf(() => networkWith({ ...existing, netApp: true, lustre: true, servers: true }));
    assert.deepEqual(pathsOf(errors), [
      "existingSubnets.lustreSubnetId",
      "existingSubnets.netAppSubnetId",
      "existingSubnets.serverSubnetId",
    ]);
  });

  it("get a warning for clients that need a security rule on an existing subnet", async () => {
    const warned = async (args) => warnedAt(await record(() => void networkWith(args)), "existing-subnet-rules");
    const sshClients = ["203.0.113.7"];
    assert.deepEqual(await warned({ ...existing, sshClients, serverClients: [] }), ["sshClients"]);
    assert.deepEqual(await warned({ sshClients }), []);
  });
});
