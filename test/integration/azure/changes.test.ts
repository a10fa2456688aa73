import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, writeTemporary } from "../../support/files";
import { HUB_VNET, SMALL } from "../../support/stacks";
import { openPlatform } from "./stack";

const SET = { vmSize: "Standard_D16ds_v5", nodes: 1 };
const FIRST = {
  ...SMALL,
  protectData: true,
  analytics: { enabled: false },
  network: { peerings: { hub: { vnetId: HUB_VNET } } },
  nodeSets: { a: SET, b: { ...SET, zones: [1, 2] }, c: SET, d: { ...SET, spot: true } },
};

describe("a cluster's lifecycle, against the double of Azure", () => {
  let stack;
  let args = FIRST;
  const edit = (changes) => stack.up((args = { ...args, ...changes }));
  const pool = (name) => stack.all("AgentPool").find(({ id }) => id.endsWith(`/${name}`));
  before(async () => (stack = await openPlatform()));

  it("refuses a new cluster of a retired version in the preview", async () => {
    stack.configure({ ...args, kubernetes: { ...args.kubernetes, version: "1.34" } });
    const { status, output } = await stack.attempt("up", "--yes");
    assert.notEqual(status, 0);
    assert.match(output, /AKS no longer creates clusters with Kubernetes 1\.34\. Set .* version to "1\.35"/);
    assert.doesNotMatch(output, /\n\s+at /);
    assert.deepEqual(stack.azure.live(), []);
  });

  it("recovers from a system pool that could not be allocated, with the documented commands", async () => {
    stack.azure.configure({ soldOut: ["Standard_D4ds_v5"] });
    assert.match((await stack.attemptUp(args)).output, /ZonalAllocationFailed/);
    args = { ...args, kubernetes: { ...args.kubernetes, systemPool: { vmSize: "Standard_D4ds_v6" } } };
    assert.match((await stack.attemptUp(args, "--refresh=false")).output, /ZonalAllocationFailed/);

    const guide = readFileSync(join(ROOT, "docs/administrators/first-deployment.md"), "utf8");
    const [, commands] = /## When the system pool fails\n.*?```sh\n(.*?)```/s.exec(guide);
    const unattended = commands.replace(/^pulumi (up|destroy)/gm, "$& --yes --skip-preview");
    const { status, output } = await stack.shell(`set -e; ${unattended.replace("state unprotect", "$& --yes")}`);
    assert.equal(status, 0, output);
    assert.equal(stack.all("ManagedCluster")[0].inputs.agentPoolProfiles[0].vmSize, "Standard_D4ds_v6");
    assert.equal(stack.all("AgentPool").length, 5);
  });

  it("has no drift after its first deployment", async () => assert.deepEqual(await edit({}), []));

  it("replaces no pool when Azure starts to report its fixed fields differently", async () => {
    const defaults = { scaleSetPriority: "Regular", availabilityZones: [], gpuProfile: { driver: "Install" } };
    stack.azure.put({ ...pool("a"), reported: { ...defaults, osDiskType: "Ephemeral" } });
    const vnetSubnetID = pool("b").inputs.vnetSubnetID.toLowerCase();
    stack.azure.put({ ...pool("b"), reported: { availabilityZones: ["2", "1"], vnetSubnetID } });
    assert.deepEqual(await edit({}), ["update AgentPool platform-aks-a", "update AgentPool platform-aks-b"]);
  });

  it("replaces the pools whose fixed fields are removed, but not while the cluster is updated", async () => {
    const steps = await edit({
      kubernetes: { ...args.kubernetes, allowedIps: ["198.18.8.0/24"] },
      nodeSets: { a: SET, b: SET, c: SET, d: SET },
    });
    assert.deepEqual(
      steps.filter((step) => !step.includes("RandomId")),
      ["replace AgentPool platform-aks-b", "replace AgentPool platform-aks-d", "update ManagedCluster platform-aks"],
    );
    assert.deepEqual([pool("b").inputs.availabilityZones, pool("d").inputs.scaleSetPriority], [undefined, undefined]);
  });

  it("adds and removes pools and secrets, and leaves the others alone", async () => {
    const steps = await edit({ nodeSets: { aa: SET, b: SET, d: SET }, analytics: { enabled: true } });
    assert.deepEqual(
      steps.filter((step) => !/^create \w+ platform-(vault-analytics|analytics|clickhouse)|RandomId/.test(step)),
      ["create AgentPool platform-aks-aa", "delete AgentPool platform-aks-a", "delete AgentPool platform-aks-c"],
    );
  });

  it("then updates the cluster, and moves a peering without replacing anything else", async () => {
    const steps = await edit({
      kubernetes: { ...args.kubernetes, allowedIps: ["198.18.9.0/24"] },
      network: { peerings: { hub: { vnetId: `${HUB_VNET}2` } } },
    });
    assert.deepEqual(
      steps.filter((step) => !/^replace VirtualNetwork(Peering|Link) /.test(step)),
      ["update ManagedCluster platform-aks"],
    );
  });

  it("stops a plain `up` at a pool that has failed, while Pulumi can still retry it", async () => {
    stack.azure.configure({ soldOut: ["Standard_D32ds_v5"] });
    args = { ...args, nodeSets: { ...args.nodeSets, e: { ...SET, vmSize: "Standard_D32ds_v5" } } };
    assert.match((await stack.attemptUp(args)).output, /ZonalAllocationFailed/);
    stack.azure.configure({ soldOut: [] });
    const { status, output } = await stack.attempt("up", "--yes");
    assert.notEqual(status, 0);
    assert.match(output, /AgentPool \(platform-aks-e\):\s+error: The last operation on this resource failed/);
    await stack.pulumi("up", "--yes", "--skip-preview", "--refresh=false");
    assert.equal(pool("e").hasFailed, false);
  });

  it("fails for a deployment and a Helm release whose failure Pulumi forgot, unless allowed", async () => {
    const [deployment] = stack.all("Deployment");
    stack.azure.put({ ...deployment, hasFailed: true });
    const { stdout: state } = await stack.pulumi("stack", "export");
    const file = writeTemporary("state.json", state.replace('"status": "deployed"', '"status": "failed"'));
    await stack.pulumi("stack", "import", "--file", file);

    const { status, output } = await stack.attemptUp(args);
    assert.notEqual(status, 0);
    assert.ok(output.includes(`az resource delete --ids ${deployment.id}`), output);
    assert.match(output, /helm uninstall --namespace \S+ \S+`/);

    stack.azure.remove(deployment.id);
    const allowed = await stack.shell("AZURE_SLURM_ALLOW_FAILED=1 pulumi up --yes --skip-preview");
    assert.equal(allowed.status, 0, allowed.output);
    assert.match(allowed.output, /warning: The last operation on this resource failed/);
    assert.equal(stack.azure.get(deployment.id).hasFailed, false);
  });

  it("has caused no conflict, not even one that the provider retries", () => assert.deepEqual(stack.refusals(), []));
});
