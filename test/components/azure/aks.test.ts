import assert from "node:assert/strict";
import { parse } from "yaml";
import { ROLES } from "../../../components/catalog/azure-ids";
import { revealSecrets } from "../../../programs/offline/values";
import { warnedAt } from "../../support/errors";
import { recordPlatform } from "../../support/record";
import { ADMIN, LARGE, OFFICE, SMALL } from "../../support/stacks";

describe("AKS", () => {
  it("authenticates only through Entra, and never upgrades a node automatically", async () => {
    const { aadProfile, disableLocalAccounts, autoUpgradeProfile } = (await recordPlatform(SMALL)).inputs(
      "ManagedCluster",
    );
    assert.deepEqual([aadProfile, disableLocalAccounts], [{ managed: true, enableAzureRBAC: true }, true]);
    assert.deepEqual(autoUpgradeProfile, { upgradeChannel: "none", nodeOSUpgradeChannel: "None" });
  });

  it("overrides every network default that the SDK would fill in", async () => {
    assert.deepEqual((await recordPlatform(SMALL)).inputs("ManagedCluster").networkProfile, {
      networkPlugin: "azure",
      networkPluginMode: "overlay",
      networkDataplane: "cilium",
      networkPolicy: "cilium",
      loadBalancerSku: "standard",
      outboundType: "userAssignedNATGateway",
      podCidr: "100.64.0.0/12",
      serviceCidr: "100.80.0.0/16",
      dnsServiceIP: "100.80.0.10",
    });
  });

  it("is limited to the allowed addresses and its own, or else private", async () => {
    const limited = await recordPlatform(SMALL);
    const unexposed = await recordPlatform(LARGE);
    assert.deepEqual(limited.inputs("ManagedCluster").apiServerAccessProfile, {
      authorizedIPRanges: [OFFICE, `${limited.outputs.egressAddress}/32`],
      disableRunCommand: true,
    });
    const { enablePrivateCluster, authorizedIPRanges } = unexposed.inputs("ManagedCluster").apiServerAccessProfile;
    assert.deepEqual([enablePrivateCluster, authorizedIPRanges], [true, undefined]);
  });

  for (const [loginMode, extraArgs] of [
    ["azurecli", 0],
    ["spn", 4],
    ["msi", 0],
    ["workloadidentity", 0],
  ]) {
    it(`has a kubeconfig that authenticates unattended with ${loginMode}`, async () => {
      const stack = await recordPlatform({ ...SMALL, kubernetes: { ...SMALL.kubernetes, loginMode } });
      const { kubeconfig, clusterIdentifier } = revealSecrets(stack.inputs("kubernetes"));
      const { clusters, users } = parse(kubeconfig);
      const { command, args } = users[0].user.exec;
      assert.deepEqual(
        [command, ...args.slice(0, 5)],
        ["kubelogin", "get-token", "--login", loginMode, "--server-id", "6dae42f8-4368-4678-94ff-3960e28e3630"],
      );
      assert.equal(args.length, 5 + extraArgs);
      assert.ok(clusters[0].cluster.server.startsWith(stack.outputs.endpoints.apiServer));
      assert.ok(clusterIdentifier.endsWith("/managedClusters/aks-lab"));
    });
  }

  it("grants each role with its principal's real type, and no wider than the resource group", async () => {
    const grants = (await recordPlatform(SMALL))
      .all("RoleAssignment")
      .map(({ inputs }) => [
        inputs.roleDefinitionId.split("/").pop(),
        inputs.principalId === ADMIN.id ? inputs.principalType : `identity ${inputs.principalType}`,
        inputs.scope.split("/").at(-2),
      ]);
    assert.deepEqual(grants, [
      [ROLES.aksRbacClusterAdmin, "Group", "resourceGroups"],
      [ROLES.networkContributor, "identity ServicePrincipal", "subnets"],
      [ROLES.aksClusterUser, "Group", "resourceGroups"],
      [ROLES.keyVaultSecretsUser, "Group", "vaults"],
    ]);
  });

  it("has only the system pool inline, and a pool for services and for each node set", async () => {
    const stack = await recordPlatform(LARGE);
    const cluster = stack.one("ManagedCluster");
    assert.deepEqual(
      cluster.inputs.agentPoolProfiles.map(({ name, availabilityZones }) => [name, availabilityZones]),
      [["system", ["1", "2", "3"]]],
    );
    assert.deepEqual(cluster.ignoreChanges, ["agentPoolProfiles"]);
    assert.deepEqual(
      stack.all("AgentPool").map(({ inputs }) => inputs.agentPoolName),
      ["cpu", "gpu", "h100", "highmem", "mpi", "services"],
    );
  });

  it("leaves a scaling pool's count to the autoscaler, and gives a fixed pool no bounds", async () => {
    const stack = await recordPlatform(LARGE);
    const sizing = (name) => {
      const { inputs, ignoreChanges } = stack.one("AgentPool", name);
      return [inputs.count, inputs.minCount, inputs.maxCount, ignoreChanges];
    };
    assert.deepEqual(
      [sizing("gpu"), sizing("high-mem")],
      [
        [1, 1, 8, ["count"]],
        [2, undefined, undefined, []],
      ],
    );
  });

  it("autoscales a spot pool of a fixed size, so that evicted nodes come back", async () => {
    const stack = await recordPlatform({ ...SMALL, nodeSets: { cpu: { ...SMALL.nodeSets.cpu, spot: true } } });
    const { enableAutoScaling, minCount, maxCount } = stack.inputs("AgentPool", "cpu");
    assert.deepEqual([enableAutoScaling, minCount, maxCount], [true, 4, 4]);
    assert.equal(stack.inputs("NodeSet").spec.ephemeralNodes, undefined);
  });

  it("replaces a pool when an immutable field is edited, but never because of a refresh", async () => {
    const stack = await recordPlatform({ ...SMALL, nodeSets: { cpu: { ...SMALL.nodeSets.cpu, spot: true } } });
    const pool = stack.one("AgentPool", "cpu");
    const trigger = stack.one("RandomId", "cpu-fixed-fields");
    assert.deepEqual([pool.replaceOnChanges, pool.inputDependencies.agentPoolName], [[], [trigger.urn]]);
    assert.deepEqual([trigger.inputs.keepers.scaleSetPriority, trigger.inputs.keepers.maxPods], ['"spot"', "30"]);
  });

  for (const [vmSize, most] of [
    ["Standard_ND96isr_H100_v5", 300],
    ["Standard_HB176rs_v4", 272],
  ]) {
    it(`allows at most ${most} of ${vmSize} in a pool, for its placement group`, async () => {
      const withNodes = (maxNodes) =>
        recordPlatform({ ...SMALL, nodeSets: { mpi: { vmSize, minNodes: 1, maxNodes } } });
      await assert.rejects(withNodes(most + 1), /nodeSets\.mpi\.maxNodes[^]*InfiniBand pool holds at most 300 VMs/);
      assert.equal(warnedAt(await withNodes(most), "large-placement-group").length, 1);
      assert.deepEqual(warnedAt(await withNodes(90), "large-placement-group"), []);
    });
  }

  it("warns of a version that AKS no longer creates", async () => {
    const withVersion = (version) => recordPlatform({ ...SMALL, kubernetes: { ...SMALL.kubernetes, version } });
    assert.deepEqual(warnedAt(await withVersion("1.34.3"), "retired-kubernetes-version"), ["kubernetes.version"]);
    assert.deepEqual((await withVersion("1.35")).warnings, []);
  });
});
