import { Provider } from "@pulumi/kubernetes/provider";
import assert from "node:assert/strict";
import { ClusterService, SlurmPlatform } from "../../../components";
import { readSettings } from "../../../components/platform/read-settings";
import { pathsOf, warnedAt } from "../../support/errors";
import { mandatoryFindings } from "../../support/policies";
import { record, recordPlatform } from "../../support/record";
import {
  OWN_ZONES as dnsZones,
  EVERYTHING,
  HUB_SUBSCRIPTION,
  HUB_VNET,
  LARGE,
  OWN,
  SMALL,
  OWN_SUBNETS as subnets,
} from "../../support/stacks";

const network = { addressSpace: "10.8.0.0/20" };
const inNetwork = { ...LARGE, network, existing: { subnets } };
const inCluster = (cluster = {}, base = LARGE) => ({
  ...base,
  network,
  kubernetes: { version: "1.35", podCidr: "192.168.0.0/16" },
  existing: { resourceGroup: true, subnets, dnsZones, vaultId: OWN.vault, cluster: { id: OWN.cluster, ...cluster } },
});

const kindsIn = (stack, ...kinds) => kinds.filter((kind) => stack.all(kind).length > 0);

describe("a platform that is given", () => {
  it("a resource group makes none, and its admins get no right on the group's other clusters", async () => {
    const stack = await recordPlatform({ ...SMALL, resourceGroupName: "team", existing: { resourceGroup: true } });
    assert.deepEqual(kindsIn(stack, "ResourceGroup"), []);
    const grants = stack.all("RoleAssignment", SMALL.admins[0].id).filter(({ name }) => name.includes("-aks-"));
    assert.deepEqual(
      grants.map(({ inputs }) => inputs.scope.split("/").slice(-2).join("/")),
      Array(2).fill("managedClusters/aks-lab"),
    );
    assert.ok(grants.every((grant) => stack.awaitedBy(stack.one("providers:kubernetes")).has(grant)));
  });

  it("subnets builds in them, and links its own zones to their network", async () => {
    const stack = await recordPlatform({ ...inNetwork, existing: { subnets: { ...subnets, egress: "RouteTable" } } });
    assert.deepEqual(kindsIn(stack, "VirtualNetwork", "Subnet", "NatGateway", "NetworkSecurityGroup"), []);
    assert.equal(stack.inputs("AgentPool", "gpu").vnetSubnetID, subnets.nodeSubnetId);
    assert.equal(stack.inputs("PrivateEndpoint", "storage").subnet.id, subnets.endpointSubnetId);
    assert.equal(stack.inputs("ManagedCluster").networkProfile.outboundType, "userDefinedRouting");
    assert.match(stack.inputs("VirtualNetworkLink", "file-own").virtualNetwork.id, /virtualNetworks\/main$/);
    assert.equal(stack.outputs.sshCommand, "ssh root@10.8.0.250");
    assert.deepEqual([mandatoryFindings(stack), stack.warnings], [[], []]);
  });

  it("DNS zones links them to its new network, in their own subscription", async () => {
    const stack = await recordPlatform({ ...SMALL, existing: { dnsZones } });
    const link = stack.one("VirtualNetworkLink", "file-vnet-lab");
    assert.deepEqual(kindsIn(stack, "PrivateZone"), []);
    assert.deepEqual(
      [link.inputs.resourceGroupName, link.inputs.privateZoneName],
      ["team", "privatelink.file.core.windows.net"],
    );
    assert.equal(stack.resources.find(({ urn }) => urn === link.provider).inputs.subscriptionId, HUB_SUBSCRIPTION);
    assert.equal(
      stack.inputs("PrivateDnsZoneGroup", "storage").privateDnsZoneConfigs[0].privateDnsZoneId,
      dnsZones.file,
    );
    assert.ok(stack.awaitedBy(stack.one("PersistentVolume", "share-home")).has(link));
  });

  it("a vault stores the secrets there, and changes nothing else of it", async () => {
    const stack = await recordPlatform({ ...EVERYTHING, existing: { vaultId: OWN.vault } });
    const places = stack.all("keyvault:Secret").map(({ inputs }) => `${inputs.resourceGroupName}/${inputs.vaultName}`);
    assert.deepEqual([...new Set(places)], ["team/keys"]);
    assert.deepEqual(
      stack.resources.filter(({ inputs }) => Object.values(inputs).includes(OWN.vault)),
      [],
    );
    assert.deepEqual(kindsIn(stack, "Vault"), []);
  });

  it("a cluster adds only its pools, and installs the operators that are missing", async () => {
    const installed = ["certManager", "mariadb", "gpu"];
    const stack = await recordPlatform(
      inCluster({ poolPrefix: "r", installed, mariadbOperatorNamespace: "databases" }),
    );
    assert.deepEqual(
      kindsIn(stack, "ManagedCluster", "Deployment", "PrivateZone", "VirtualNetworkLink", "DataCollectionRule"),
      [],
    );
    const { resourceGroupName, resourceName, agentPoolName, orchestratorVersion } = stack.inputs(
      "AgentPool",
      "high-mem",
    );
    assert.deepEqual(
      [resourceGroupName, resourceName, agentPoolName, orchestratorVersion],
      ["team", "main", "rhighmem", "1.35"],
    );
    assert.deepEqual(Object.values(stack.inputs("NodeSet", "high-mem").spec.nodeSelector), ["rhighmem"]);
    assert.deepEqual(Object.values(stack.inputs("MariaDB").spec.nodeSelector), ["rservices"]);
    assert.deepEqual(
      stack
        .all("Release")
        .map(({ inputs }) => inputs.name)
        .sort(),
      ["altinity-clickhouse-operator", "kruise", "network-operator", "node-feature-discovery", "soperator"],
    );
    assert.match(JSON.stringify(stack.inputs("NetworkPolicy", "accounting")), /"databases"/);
    assert.match(stack.outputs.credentialsCommand, /--resource-group team --name main /);
    assert.deepEqual([mandatoryFindings(stack), stack.warnings], [[], []]);
  });

  it("a cluster with every operator declares nothing that the cluster has only once", async () => {
    const args = inCluster({ installed: Object.values(ClusterService) }, EVERYTHING);
    const more = {
      netAppSubnetId: OWN.subnet("netapp"),
      lustreSubnetId: OWN.subnet("lustre"),
      serverSubnetId: OWN.subnet("vms"),
    };
    args.existing.subnets = { ...subnets, ...more };
    const stack = await recordPlatform({ ...args, monitoring: { exporter: true, prometheusInstalled: true } });
    assert.deepEqual(kindsIn(stack, "Release", "CSIDriver", "NicClusterPolicy"), []);
    assert.deepEqual(mandatoryFindings(stack), []);
    assert.ok(warnedAt(stack, "existing-subnet-rules").includes("login.allowedIps"));
  });

  it("a Kubernetes provider uses it for that cluster, and never for a new one", async () => {
    const providersOf = async (args) => {
      const stack = await record(
        () => void new SlurmPlatform("platform", args, { providers: [new Provider("theirs")] }),
      );
      const used = stack.resources.filter(({ type }) => type.startsWith("kubernetes:"));
      return [...new Set(used.map(({ provider }) => provider.split("::").pop()))];
    };
    assert.deepEqual([await providersOf(inCluster()), await providersOf(SMALL)], [["theirs"], ["platform"]]);
  });
});

describe("what a platform is given is refused for", () => {
  const withSubnets = (more) => ({ ...inNetwork, existing: { subnets: { ...subnets, ...more } } });
  const CASES = {
    "existing.subnets.nodeSubnetId": withSubnets({ nodeSubnetId: HUB_VNET }),
    "existing.subnets.endpointSubnetId": withSubnets({ endpointSubnetId: `${HUB_VNET}/subnets/other` }),
    "existing.subnets.loginAddress": withSubnets({ loginAddress: "10.9.0.1" }),
    "existing.subnets.egressAddress": withSubnets({ egressAddress: "198.18.0.0/24" }),
    "existing.subnets.lustreSubnetId": { ...inNetwork, shares: { scratch: { kind: "Lustre" } } },
    "network.addressSpace": { ...withSubnets({}), network: {} },
    "network.peerings": { ...inNetwork, network: { ...LARGE.network, ...network } },
    "network.bastion": { ...inNetwork, network: { ...network, bastion: true } },
    "existing.dnsZones.file": { ...SMALL, existing: { dnsZones: { file: dnsZones.blob } } },
    "existing.dnsZones.kubernetes": {
      ...LARGE,
      existing: { dnsZones: { kubernetes: OWN.zone("privatelink.westus3.azmk8s.io") } },
    },
    "existing.vaultId": { ...SMALL, existing: { vaultId: "keys" } },
    "existing.subnets": { ...inCluster(), existing: { cluster: { id: OWN.cluster } } },
    "existing.cluster.id": inCluster({ id: "main" }),
    "existing.cluster.poolPrefix": inCluster({ poolPrefix: "physics" }),
    "existing.cluster.clickhouseOperatorNamespace": inCluster({ clickhouseOperatorNamespace: "theirs" }),
    "nodeSets.simulation": {
      ...inCluster({ poolPrefix: "phys" }, SMALL),
      nodeSets: { simulation: SMALL.nodeSets.cpu },
    },
    "kubernetes.podCidr": { ...inCluster(), kubernetes: { version: "1.35" } },
    "kubernetes.allowedIps": { ...inCluster(), kubernetes: { ...inCluster().kubernetes, ...SMALL.kubernetes } },
    "operators.kruise": { ...inCluster({ installed: ["kruise"] }), operators: { kruise: {} } },
    "mirror.images": { ...SMALL, mirror: { images: "https://mirror.example.org" } },
    "mirror.charts": { ...SMALL, mirror: { charts: "mirror.example.org" } },
    "mirror.registryId": { ...SMALL, mirror: { registryId: OWN.vault } },
  };
  for (const [path, args] of Object.entries(CASES))
    it(`an error at ${path}`, () => assert.deepEqual(pathsOf(readSettings(args).errors), [path]));
});
