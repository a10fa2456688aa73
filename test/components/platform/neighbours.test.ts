import { Provider } from "@pulumi/azure-native/provider";
import assert from "node:assert/strict";
import { ClusterService, SlurmPlatform } from "../../../components";
import { repeats } from "../../../components/util/collections";
import { simulateResource } from "../../../programs/offline/simulator";
import { revealSecrets } from "../../../programs/offline/values";
import { mandatoryFindings } from "../../support/policies";
import { record } from "../../support/record";
import { EVERYTHING, HUB_SUBSCRIPTION, LARGE, OWN_ZONES, SMALL } from "../../support/stacks";

/** The pairs of resources that would be one and the same in Azure, or in Kubernetes. */
function collisions(stack, prefix) {
  const identityOf = ({ type, name, urn, inputs }) => {
    if (type.endsWith(":RoleAssignment")) return [inputs.principalId, inputs.roleDefinitionId, inputs.scope].join();
    return (
      inputs.roleName ?? `${type} ${simulateResource({ type, name, seed: urn, inputs: revealSecrets(inputs) }).id}`
    );
  };
  const resources = stack.resources.filter(({ custom, type }) => custom && type.startsWith(prefix));
  return repeats(resources, identityOf).map((pair) => pair.map(({ name }) => name));
}

describe("two platforms in one program", () => {
  const declare = (args, ...names) =>
    record(() => void names.map((name, index) => new SlurmPlatform(`p${index}`, { ...args, name })));
  const apart = { ...EVERYTHING, network: { bastion: true } };

  it("do not collide, unless they have one name", async () => {
    assert.deepEqual(collisions(await declare(apart, "physics", "chemistry"), "azure-native:"), []);
    assert.notDeepEqual(collisions(await declare(SMALL, "physics", "physics"), "azure-native:"), []);
  });

  it("can share a resource group, with its DNS zones", async () => {
    const stack = await declare(
      { ...apart, resourceGroupName: "team", existing: { resourceGroup: true, dnsZones: OWN_ZONES } },
      "physics",
      "chemistry",
    );
    assert.deepEqual(collisions(stack, "azure-native:"), []);
  });

  it("can share one AKS cluster and one set of operators", async () => {
    const stack = await record(() => {
      const first = new SlurmPlatform("first", { ...LARGE, operators: { clickhouse: { alsoServes: ["second"] } } });
      const { ids, egressAddress } = first;
      const existing = {
        subnets: {
          nodeSubnetId: ids.nodeSubnet,
          endpointSubnetId: ids.endpointSubnet,
          egressAddress,
          loginAddress: "10.150.127.253",
        },
        dnsZones: { file: ids.fileDnsZone, vault: ids.vaultDnsZone, blob: ids.blobDnsZone },
        cluster: { id: ids.cluster, poolPrefix: "b", installed: Object.values(ClusterService) },
      };
      const settings = {
        network: { addressSpace: "10.150.0.0/16" },
        kubernetes: { version: "1.36", podCidr: "100.64.0.0/12" },
      };
      new SlurmPlatform("second", { ...LARGE, ...settings, name: "second", existing }, { dependsOn: first });
    });
    assert.deepEqual([stack.all("ManagedCluster").length, stack.all("SlurmCluster").length], [1, 2]);
    assert.deepEqual([...collisions(stack, "azure-native:"), ...collisions(stack, "kubernetes:")], []);
    assert.deepEqual(mandatoryFindings(stack), []);
    assert.ok(stack.awaitedBy(stack.one("SlurmCluster", "second-slurm")).has(stack.one("Release", "first-soperator")));
  });
});

describe("a platform's options", () => {
  it("give every Azure resource and call the provider, but those in a peer's subscription", async () => {
    const stack = await record(() => {
      const providers = [new Provider("theirs", { subscriptionId: HUB_SUBSCRIPTION })];
      new SlurmPlatform("platform", EVERYTHING, { providers });
    });
    const inAzure = stack.resources.filter(({ type }) => type.startsWith("azure-native:"));
    const others = inAzure.filter(({ provider }) => !provider?.endsWith("::theirs"));
    assert.deepEqual(
      others.map(({ name }) => name),
      ["platform-network-from-hub"],
    );
    const subscriptions = JSON.stringify(stack.resources).match(/(?<=\/subscriptions\/)[\da-f-]{36}/g);
    assert.deepEqual([...new Set(subscriptions)], [HUB_SUBSCRIPTION]);
  });

  it("take a transform to every child", async () => {
    const transforms = [({ props, opts }) => ({ props, opts: { ...opts, ignoreChanges: ["marked"] } })];
    const { resources } = await record(() => void new SlurmPlatform("platform", EVERYTHING, { transforms }));
    assert.ok(resources.length > 200);
    assert.deepEqual(
      resources.filter(({ ignoreChanges }) => !ignoreChanges.includes("marked")),
      [],
    );
  });

  it("protect every child", async () => {
    const { resources } = await record(() => void new SlurmPlatform("platform", SMALL, { protect: true }));
    assert.deepEqual(
      resources.filter(({ protect }) => !protect),
      [],
    );
  });
});
