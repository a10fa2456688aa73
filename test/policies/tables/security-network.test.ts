import { CLICKHOUSE, object, objectWith } from "./resources";
import { describeRule } from "./rows";
import { azure, nested } from "./support";

const OPEN_SSH = {
  direction: "Inbound",
  access: "Allow",
  protocol: "Tcp",
  sourceAddressPrefix: "*",
  destinationPortRange: "22",
};
const securityRule = (changes) => azure("network:SecurityRule", { ...OPEN_SSH, ...changes });
const openPort = (port) => securityRule({ destinationPortRange: String(port) });

for (const ruleId of ["nsg-open-ports", "nsg-any-source"]) {
  describeRule(ruleId, ({ reports, accepts }) => {
    const PATHS = { SecurityRule: "", NetworkSecurityGroup: "securityRules.0." };
    reports(
      "an open port in a",
      Object.keys(PATHS),
      (type) => azure(`network:${type}`, type === "SecurityRule" ? OPEN_SSH : { securityRules: [OPEN_SSH] }),
      (type) => `${PATHS[type]}sourceAddressPrefix`,
    );

    const from = (sourceAddressPrefix) => securityRule({ sourceAddressPrefix });
    const INTERNET = ["*", "Any", "Internet", "0.0.0.0", "0.0.0.0/0", "8.0.0.0/7", "::/0"];
    reports("the source", INTERNET, from, "sourceAddressPrefix");
    accepts("the source", ["VirtualNetwork", "10.0.0.0/8", "198.18.7.7", "fc00::/7", "fd00::/7"], from);

    const withLists = (changes) =>
      securityRule({ sourceAddressPrefix: undefined, destinationPortRange: undefined, ...changes });
    const LISTS = { sourceAddressPrefixes: ["10.0.0.0/8", "0.0.0.0/0"], destinationPortRanges: ["443", "22"] };
    reports("the lists", [LISTS], withLists, "sourceAddressPrefixes.1");
  });
}

describeRule("nsg-open-ports", ({ reports, says, accepts }) => {
  for (const [service, ports] of [
    ["SSH", [22]],
    ["RDP", [3389]],
    ["NFS or SMB", [111, 445, 635, 2048, 2049]],
    ["Lustre", [988]],
    ["Slurm", [6817, 6818, 6819, 6820]],
    ["MariaDB", [3306, 4444, 4567, 4568]],
    ["ClickHouse", [2181, 8123, 9000, 9009, 9440, 9444]],
    ["the kubelet", [10250]],
  ]) {
    says(`${service} on port`, ports, openPort, `opens ${service} to the internet`);
  }
  says("every service in the range", ["20-1000"], openPort, "opens SSH, NFS or SMB, Lustre to the internet");
  accepts("the port", [80, 443, "23-110"], openPort);

  const over = (protocol) => securityRule({ protocol });
  reports("the protocol", ["Tcp", "*"], over, "sourceAddressPrefix");
  accepts("the protocol", ["Udp", "Icmp"], over);
});

describeRule("nsg-any-source", ({ reports, accepts }) => {
  reports("the port", [80, "443-444"], openPort, "sourceAddressPrefix");
  accepts("the port", [443], openPort);
});

describeRule("private-endpoint-filtered", ({ reports, accepts }) => {
  const id = "/subscriptions/s/resourceGroups/g/providers/Microsoft.Network/virtualNetworks/v/subnets/endpoints";
  const inSubnetWith = (privateEndpointNetworkPolicies) => [
    azure("network:Subnet", {
      virtualNetworkName: "v",
      subnetName: "endpoints",
      resourceGroupName: "g",
      privateEndpointNetworkPolicies,
    }),
    azure("network:PrivateEndpoint", { subnet: { id } }),
  ];
  accepts("the subnet policy", ["Enabled", "NetworkSecurityGroupEnabled"], inSubnetWith);
  reports("the subnet policy", ["Disabled", "RouteTableEnabled"], inSubnetWith, "subnet.id");
});

describeRule("subnet-security-group", ({ reports, accepts }) => {
  const EXEMPT = ["GatewaySubnet", "AzureFirewallSubnet", "AzureFirewallManagementSubnet", "RouteServerSubnet"];
  const subnet = (subnetName) => azure("network:Subnet", { subnetName });
  const inline = (name) => azure("network:VirtualNetwork", { subnets: [{ name }] });
  accepts("the subnet", EXEMPT, subnet);
  accepts("the inline subnet", EXEMPT, inline);
  reports("the subnet", ["nodes", "AzureBastionSubnet"], subnet, "networkSecurityGroup");
  reports("the inline subnet", ["nodes"], inline, "subnets.0.networkSecurityGroup");
});

describeRule("public-load-balancer", ({ reports, accepts }) => {
  const INTERNAL = { "service.beta.kubernetes.io/azure-load-balancer-internal": "true" };
  const type = "LoadBalancer";
  const service = ({ annotations, ranges, ports }) => ({
    metadata: { annotations },
    spec: { type, loadBalancerSourceRanges: ranges, ports },
  });
  const mariaDb =
    (key) =>
    ({ annotations, ranges }) =>
      objectWith("MariaDB", `spec.${key}`, { type, metadata: { annotations }, loadBalancerSourceRanges: ranges });
  const login = ({ annotations, ranges }) =>
    objectWith("SlurmCluster", "spec.slurmNodes.login", {
      sshdServiceType: type,
      sshdServiceAnnotations: annotations,
      sshdServiceLoadBalancerSourceRanges: ranges,
    });
  const plainService = (settings) => object("Service", service(settings));
  const clickHouse = (settings) => object(CLICKHOUSE, nested("spec.templates.serviceTemplates.0", service(settings)));

  for (const [subject, build, path] of [
    ["a Service", plainService, "spec.type"],
    ["the login Service", login, "spec.slurmNodes.login.sshdServiceType"],
    ["MariaDB's service", mariaDb("service"), "spec.service.type"],
    ["MariaDB's primaryService", mariaDb("primaryService"), "spec.primaryService.type"],
    ["MariaDB's secondaryService", mariaDb("secondaryService"), "spec.secondaryService.type"],
    ["a ClickHouse service template", clickHouse, "spec.templates.serviceTemplates.0.spec.type"],
  ]) {
    reports(`${subject} with`, [{}, { ranges: ["0.0.0.0/0"] }], build, path);
    accepts(`${subject} with`, [{ annotations: INTERNAL }, { ranges: ["198.18.7.0/24"] }], build);
  }

  for (const name of ["azure-allowed-ip-ranges", "load-balancer-source-ranges"]) {
    const annotated = (ranges) => plainService({ annotations: { [`service.beta.kubernetes.io/${name}`]: ranges } });
    accepts(`the annotation ${name} with`, ["198.18.7.0/24", "10.0.0.0/8, fc00::/7"], annotated);
    reports(`the annotation ${name} with`, ["10.0.0.0/8, 0.0.0.0/0"], annotated, "spec.type");
  }

  const onPorts = (ports) => plainService({ ports: ports.map((port) => ({ port })) });
  accepts("a website on the ports", [[80], [443]], onPorts);
  reports("a Service on the ports", [[443, 22]], onPorts, "spec.type");
});
