import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { simulateCall } from "../../programs/offline/simulator";
import { openStack } from "../integration/rig/engine";
import { setting } from "../integration/rig/environment";
import { startKubernetes } from "../integration/rig/kubernetes";
import { copySource } from "../integration/rig/source";
import { ROOT, temporaryFolder } from "../support/files";
import { ADMIN, OFFICE } from "../support/stacks";

describe("the package, added by a current Pulumi CLI", () => {
  let kubernetes, source;

  async function add(example) {
    const project = temporaryFolder();
    cpSync(join(ROOT, "programs/examples", example), project, { recursive: true });
    const stack = await openStack("dev", kubernetes.access, project);
    await stack.installing("package", "add", source);
    return stack;
  }

  async function deploy(stack) {
    await stack.pulumi("up", "--yes");
    const { changeSummary } = JSON.parse((await stack.pulumi("preview", "--json")).stdout);
    assert.deepEqual(Object.keys(changeSummary), ["same"]);
    return JSON.parse((await stack.pulumi("stack", "output", "--json")).stdout);
  }

  before(async () => {
    setting("PULUMI_DIR");
    kubernetes = await startKubernetes();
    source = await copySource();
  });
  after(() => kubernetes?.stop());

  it("serves a program in YAML", async () => {
    const stack = await add("from-yaml");
    const { subscriptionId } = simulateCall("azure-native:authorization:getClientConfig", {});
    stack.azure.put({ id: `/subscriptions/${subscriptionId}/resourceGroups/rg-render`, inputs: {} });
    assert.match((await deploy(stack)).fstab, /\/projects \/projects nfs /);
  });

  it("serves a program in Python, and reports every error to it", async () => {
    const stack = await add("from-python");
    await stack.pulumi("config", "set-all", "--plaintext", "adminGroupId=nobody", "--plaintext", "allowedIp=nowhere");
    assert.match((await stack.attempt("preview")).output, /has 2 errors:\s+admins\.0\.id = "nobody"/);

    await stack.pulumi(
      "config",
      "set-all",
      "--plaintext",
      `adminGroupId=${ADMIN.id}`,
      "--plaintext",
      `allowedIp=${OFFICE}`,
    );
    assert.match((await deploy(stack)).loginShellCommand, /^kubectl exec .* --namespace lab /);
    assert.equal((await kubernetes.client.list("slurm.nebius.ai/v1", "SlurmCluster")).length, 1);
  });
});
