import { Provider } from "@pulumi/kubernetes/provider";
import assert from "node:assert/strict";
import { ClusterService, SlurmPlatform } from "../../../components";
import { readSettings } from "../../../components/platform/read-settings";
import { warnedAt } from "../../support/errors";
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

describe("a platform with", () => {
  it("an existing resource group creates none, and grants admins no role on the group's other clusters", async () => {
    const stack = await recordPlatform({ ...SMALL, resourceGroupName: "team", existing: { resourceGroup: true } });
    assert.deepEqual(kindsIn(stack, "ResourceGroup"), []);
    const grants = stack.all("RoleAssignment", SMALL.admins[0].id).filter(({ name }) => name.includes("-aks-"));
    assert.deepEqual(
      grants.map(({ inputs }) => inputs.scope.split("/").slice(-2).join("/")),
      Array(2).fill("managedClusters/aks-lab"),
    );
    assert.ok(grants.every((grant) => stack.awaitedBy(stack.one("providers:kubernetes")).has(grant)));
  });

  it("existing subnets deploys into them, and links its own DNS zones to their virtual network", async () => {
    const stack = await recordPlatform({ ...inNetwork, existing: { subnets: { ...subnets, egress: "RouteTable" } } });
    assert.deepEqual(kindsIn(stack, "VirtualNetwork", "Subnet", "NatGateway", "NetworkSecurityGroup"), []);
    assert.equal(stack.inputs("AgentPool", "gpu").vnetSubnetID, subnets.nodeSubnetId);
    assert.equal(stack.inputs("PrivateEndpoint", "storage").subnet.id, subnets.endpointSubnetId);
    assert.equal(stack.inputs("ManagedCluster").networkProfile.outboundType, "userDefinedRouting");
    assert.match(stack.inputs("VirtualNetworkLink", "file-own").virtualNetwork.id, /virtualNetworks\/main$/);
    assert.equal(stack.outputs.sshCommand, "ssh root@10.8.0.250");
    assert.deepEqual([mandatoryFindings(stack), stack.warnings], [[], []]);
  });

  it("existing DNS zones links them to its new network, in their own subscription", async () => {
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

  it("an existing vault stores the secrets there, and changes nothing else in it", async () => {
    const stack = await recordPlatform({ ...EVERYTHING, existing: { vaultId: OWN.vault } });
    const places = stack.all("keyvault:Secret").map(({ inputs }) => `${inputs.resourceGroupName}/${inputs.vaultName}`);
    assert.deepEqual([...new Set(places)], ["team/keys"]);
    assert.deepEqual(
      stack.resources.filter(({ inputs }) => Object.values(inputs).includes(OWN.vault)),
      [],
    );
    assert.deepEqual(kindsIn(stack, "Vault"), []);
  });

  it("an existing cluster adds only its pools, and installs the operators that are missing", async () => {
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

  it("every operator already installed declares no release and no driver", async () => {
    const args = inCluster({ installed: Object.values(ClusterService) }, EVERYTHING);
    const more = {
      netAppSubnetId: OWN.subnet("netapp"),
      lustreSubnetId: OWN.subnet("lustre"),
      serverSubnetId: OWN.subnet("vms"),
    };
    args.existing.subnets = { ...subnets, ...more };
    const stack = await recordPlatform({ ...args, monitoring: { exporter: true } });
    assert.deepEqual(kindsIn(stack, "Release", "CSIDriver", "NicClusterPolicy"), []);
    assert.deepEqual(mandatoryFindings(stack), []);
    assert.ok(warnedAt(stack, "existing-subnet-rules").includes("login.allowedIps"));
  });

  it("the Prometheus CRDs already installed is the same with either setting that says so", async () => {
    const listed = { ...inCluster({ installed: ["prometheusCrds"] }, SMALL), monitoring: { exporter: true } };
    const flagged = { ...inCluster({}, SMALL), monitoring: { exporter: true, prometheusInstalled: true } };
    const stack = await recordPlatform(listed);
    assert.deepEqual(stack.all("Release", "prometheus-crds"), []);
    assert.deepEqual(stack.resources, (await recordPlatform(flagged)).resources);
  });

  it("Soperator already installed makes Slurm wait for the prerequisites that the platform installs", async () => {
    const stack = await recordPlatform(inCluster({ installed: ["soperator"] }, SMALL));
    assert.ok(stack.awaitedBy(stack.one("SlurmCluster")).has(stack.one("Release", "kruise")));
  });

  it("a Kubernetes provider uses it for an existing cluster, and never for a new one", async () => {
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

describe("invalid settings for existing resources", () => {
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
    "kubernetes.version": { ...inCluster(), kubernetes: { podCidr: "192.168.0.0/16" } },
    "kubernetes.serviceCidr": {
      ...inCluster(),
      kubernetes: { ...inCluster().kubernetes, serviceCidr: "172.20.0.0/16" },
    },
    "existing.cluster.mariadbOperatorNamespace": inCluster({ installed: ["mariadb"], mariadbOperatorNamespace: "A B" }),
    "operators.prometheusCrds": { ...inCluster({ installed: ["prometheusCrds"] }), operators: { prometheusCrds: {} } },
    "operators.clickhouse.alsoServes.0": { ...SMALL, operators: { clickhouse: { alsoServes: ["A B"] } } },
    lustreDriver: { ...inCluster({ installed: ["lustreDriver"] }), lustreDriver: {} },
    "mirror.images": { ...SMALL, mirror: { images: "https://mirror.example.org" } },
    "mirror.charts": { ...SMALL, mirror: { charts: "mirror.example.org" } },
    "mirror.registryId": { ...SMALL, mirror: { registryId: OWN.vault } },
  };
  for (const [path, args] of Object.entries(CASES)) {
    it(`give one error, at ${path}`, () => {
      const paths = readSettings(args).errors.map((error) => error.path.map(String));
      assert.deepEqual(paths, [path.split(".")]);
    });
  }
});
