// A vault whose reader is a managed identity of the same program. The config says how the reader is written.
const { UserAssignedIdentity } = require("@pulumi/azure-native/managedidentity");
const { ResourceGroup } = require("@pulumi/azure-native/resources");
const pulumi = require("@pulumi/pulumi");
const { CredentialVault, Network } = require("./dist/components");

const config = new pulumi.Config();
const location = "westus3";
const group = new ResourceGroup("lab", { resourceGroupName: "lab", location });
const placement = { resourceGroupName: group.name, location };
const network = new Network("network", { name: "lab", ...placement });
const identity = new UserAssignedIdentity("reader", { ...placement, resourceName: "reader" });
const id = config.get("plainId") ?? identity[config.get("outputId") ?? "principalId"];

new CredentialVault("vault", {
  name: "lab",
  ...placement,
  endpoint: { subnetId: network.endpointSubnetId, dnsZoneId: network.vaultDnsZoneId },
  readers: [{ id, type: "ServicePrincipal", name: config.get("readerName") }],
});
