import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../support/files";
import {
  ACTION_GROUP,
  ADMIN,
  EVERYTHING,
  HUB_VNET,
  OFFICE,
  PUBLIC_KEY,
  SSSD_CONFIG,
  stackText,
} from "../../support/stacks";
import { openStack } from "../rig/engine";
import { findingsOfEngine, findingsOfPlan, offlinePlan } from "../rig/findings";
import { startKubernetes } from "../rig/kubernetes";

/** Runs the commands that a stopped update printed, with a real value for each token. */
async function followInstructions(stack, output) {
  const commands = new Set(output.match(/(?<=^\s+)pulumi config set .*/gm));
  assert.ok(commands.size > 0, output);
  for (const [index, command] of [...commands].entries()) {
    const values = {
      "<object-id>": ADMIN.id.replace(/.$/, `${index}`),
      "<address>": OFFICE,
      "<vnet-id>": HUB_VNET,
      "<action-group-id>": ACTION_GROUP,
    };
    const result = await stack.shell(`${command}`.replace(/<[\w-]+>/, (token) => values[token]));
    assert.equal(result.status, 0, result.output);
  }
}

async function assertPassesAsPlanned(stack, name, plan) {
  const config = [`policy.${name}.json`].find((file) => existsSync(join(stack.root, "programs/environments", file)));
  // Each pack is a process, so the larger stacks get the one that has every rule.
  const packs = stack.withPacks(config, name === "dev" ? undefined : ["all"]);
  const { status, findings, output, changes } = await findingsOfEngine(stack, "preview", ...packs);
  assert.equal(status, 0, output);
  assert.deepEqual(findings, findingsOfPlan(plan));
  return changes;
}

function describeStack(name, prepare, more = (_context) => void _context) {
  describe(name, () => {
    const context = { kubernetes: undefined, stack: undefined };
    before(async () => {
      context.kubernetes = await startKubernetes();
      context.stack = await openStack(name, context.kubernetes.access);
    });
    after(() => context.kubernetes?.stop());

    prepare(context);

    // The stack file does not change during the next four tests, and a plan reads no state.
    let planned;
    const plan = () => (planned ??= offlinePlan(context.stack, name));

    it("passes the policy packs in a first preview, with the plan's findings", () =>
      assertPassesAsPlanned(context.stack, name, plan()));

    it("deploys", async () => {
      // Each stack has just been previewed, so one of them is enough to try a plain `pulumi up`.
      await context.stack.pulumi("up", "--yes", ...(name === "dev" ? [] : ["--skip-preview"]));
      const { client } = context.kubernetes;
      assert.equal((await client.list("slurm.nebius.ai/v1", "SlurmCluster")).length, 1);
      assert.equal((await client.list("clickhouse.altinity.com/v1", "ClickHouseInstallation")).length, 1);
      const { fstab, loginShellCommand } = JSON.parse((await context.stack.pulumi("stack", "output", "--json")).stdout);
      assert.match(fstab, /^st\w+\.file\.core\.windows\.net:\/st\w+\/home \/home (az)?nfs /m);
      assert.match(loginShellCommand, /^kubectl exec /);
    });

    it("passes the policy packs once it exists, with the plan's findings, and shows no change after a refresh", async () =>
      assert.deepEqual(Object.keys(await assertPassesAsPlanned(context.stack, name, plan())), ["same"]));

    it("holds the resources of the offline plan, with the same protection and dependencies", async () => {
      const essentials = (resources) =>
        new Map(
          resources.map(({ urn, protect = false, dependencies = [], provider }) => {
            const needs = dependencies.filter((other) => !provider?.startsWith(other)).sort();
            return [urn, { protect, needs }];
          }),
        );
      assert.deepEqual(essentials(plan().resources), essentials(await context.stack.resources()));
    });

    more(context);
  });
}

function withPlaceholders(context) {
  it("warns of its placeholders in a first preview, which shows the whole stack", async () => {
    const { output } = await context.stack.pulumi("preview");
    assert.match(output, /warning: admins\.0\.id: This is a placeholder/);
    assert.match(output, /\+\s+kubernetes:slurm\.nebius\.ai\/v1alpha1:NodeSet/);
  });

  it("stops an update at them before creating anything, and prints commands that work", async () => {
    const { status, output } = await context.stack.attempt("up", "--yes", "--skip-preview");
    assert.notEqual(status, 0);
    assert.doesNotMatch(output, /\n\s+at /);
    assert.deepEqual(await context.stack.resources(), []);
    assert.deepEqual(context.stack.azure.live(), []);
    await followInstructions(context.stack, output);
  });
}

describe("the real Pulumi engine", () => {
  describeStack("dev", withPlaceholders, (context) => {
    it("keeps every generated password out of the state's plain text", async () => {
      const passwords = (await context.kubernetes.client.list("v1", "Secret")).map(({ data }) => atob(data.password));
      const state = (await context.stack.pulumi("stack", "export")).stdout;
      assert.equal(new Set(passwords).size, 9);
      assert.deepEqual(
        passwords.filter((password) => state.includes(password)),
        [],
      );
    });

    it("reports bad config as a list of errors, without a secret or a stack trace", async () => {
      await context.stack.pulumi("config", "set", "--secret", "nodeSet", "not-for-the-log");
      const { status, output } = await context.stack.attempt("preview");
      await context.stack.pulumi("config", "rm", "nodeSet");
      assert.notEqual(status, 0);
      assert.match(output, /nodeSet = "\[secret\]"\s+Unknown key\. Did you mean "nodeSets"\?/);
      assert.doesNotMatch(output, /not-for-the-log|\n\s+at /);
    });

    it("replaces only the pool when a node set changes its VM size", async () => {
      await context.stack.pulumi("config", "set", "--path", "nodeSets.cpu.vmSize", "Standard_D32ds_v5");
      const { steps } = JSON.parse((await context.stack.pulumi("preview", "--json")).stdout);
      const replaced = steps.filter(({ op }) => op === "replace").map(({ urn }) => urn.split("$").pop());
      assert.deepEqual(replaced.sort(), [
        "azure-native:containerservice:AgentPool::platform-aks-cpu",
        // These run again, to tell analytics of the new size and to prove the new nodes.
        "kubernetes:batch/v1:Job::platform-analytics-setup",
        "kubernetes:batch/v1:Job::platform-slurm-acceptance",
        "kubernetes:batch/v1:Job::platform-slurm-await-controller",
      ]);
      await context.stack.pulumi("up", "--yes", "--skip-preview");
    });

    it("turns analytics off and on again, although the vault lets no secret be deleted", async () => {
      for (const enabled of [false, true]) {
        await context.stack.pulumi("config", "set", "--path", "analytics.enabled", `${enabled}`);
        await context.stack.pulumi("up", "--yes", "--skip-preview");
        const installations = await context.kubernetes.client.list(
          "clickhouse.altinity.com/v1",
          "ClickHouseInstallation",
        );
        assert.equal(installations.length, Number(enabled));
      }
    });

    it("leaves nothing after a destroy but the vault's soft-deleted name", async () => {
      await context.stack.pulumi("destroy", "--yes");
      const { client } = context.kubernetes;
      const namespaces = (await client.list("v1", "Namespace")).map(({ metadata }) => metadata.name);
      assert.deepEqual(namespaces, ["default", "kube-node-lease", "kube-public", "kube-system"]);
      assert.deepEqual(await client.list("v1", "PersistentVolume"), []);
      assert.deepEqual(context.stack.azure.live(), []);
      assert.equal(context.stack.azure.softDeleted.all().length, 1);
    });

    it("deploys again after that", async () => {
      await context.stack.pulumi("up", "--yes", "--skip-preview");
      assert.equal((await context.kubernetes.client.list("slurm.nebius.ai/v1", "SlurmCluster")).length, 1);
    });
  });

  describeStack("staging", withPlaceholders, (context) => {
    it("is destroyed whole, the hub's half of the peering included", async () => {
      assert.ok(context.stack.azure.live().some(({ id }) => id.startsWith(HUB_VNET)));
      await context.stack.pulumi("destroy", "--yes", "--skip-preview");
      assert.deepEqual(context.stack.azure.live(), []);
    });
  });

  describeStack("prod", withPlaceholders, (context) => {
    it("stops a destroy with nothing deleted", async () => {
      const snapshot = async () => [
        (await context.stack.resources()).map(({ urn }) => urn),
        context.stack.azure.live(),
      ];
      const before = await snapshot();
      const { status, output } = await context.stack.attempt("destroy", "--yes");
      assert.notEqual(status, 0);
      assert.match(output, /protected/);
      assert.deepEqual(await snapshot(), before);
    });

    it("restores the accounting database by the commands of the runbook, and protects the new one", async () => {
      const runbook = /### Restoring accounting\n.*?```sh\n(.*?)```/s.exec(
        readFileSync(join(ROOT, "docs/administrators/databases.md"), "utf8"),
      )[1];
      const { status, output } = await context.stack.shell(
        `set -e; ${runbook.replace("pulumi up", "pulumi up --yes --skip-preview")}`,
      );
      assert.equal(status, 0, output);
      const { client } = context.kubernetes;
      const [server, ...others] = await client.list("k8s.mariadb.com/v1alpha1", "MariaDB");
      assert.deepEqual([server.spec.bootstrapFrom.targetRecoveryTime, others], ["2026-03-01T12:00:00Z", []]);
      const [cluster] = await client.list("slurm.nebius.ai/v1", "SlurmCluster");
      assert.ok(cluster.spec.slurmNodes.accounting.externalDB.host.startsWith(`${server.metadata.name}-primary.`));
      assert.ok((await context.stack.resources()).find(({ type }) => type.endsWith(":MariaDB")).protect);
    });
  });

  const withEverything = (context) =>
    before(() => {
      const file = join(context.stack.root, "programs/environments/Pulumi.everything.yaml");
      writeFileSync(file, stackText({ ...EVERYTHING, sssd: undefined, protectData: false }));
    });

  describeStack("everything", withEverything, (context) => {
    it("keeps its VM through a change of every CycleCloud setting", async () => {
      const settings = {
        version: "8.10.2",
        passwordVersion: "2",
        vmSize: "Standard_D8ds_v5",
        sshPublicKey: PUBLIC_KEY,
        "allowedIps[0]": OFFICE,
      };
      for (const [key, value] of Object.entries(settings))
        await context.stack.pulumi("config", "set", "--plaintext", "--path", `cycleCloud.${key}`, value);
      const { steps } = JSON.parse((await context.stack.pulumi("preview", "--json")).stdout);
      const ofMachine = steps.filter(({ urn, op }) => urn.includes(":compute:") && !["same", "refresh"].includes(op));
      assert.deepEqual(ofMachine.map(({ op, urn }) => `${op} ${urn.split("::").pop()}`).sort(), [
        "update platform-cyclecloud",
        "update platform-cyclecloud-bootstrap",
      ]);
      await context.stack.pulumi("up", "--yes", "--skip-preview");
    });

    it("takes sssd.config only as a secret", async () => {
      await context.stack.pulumi("config", "set", "--plaintext", "--path", "sssd.config", SSSD_CONFIG);
      const { status, output } = await context.stack.attempt("preview");
      await context.stack.pulumi("config", "rm", "sssd");
      assert.notEqual(status, 0);
      assert.match(output, /sssd\.config[^]*--secret/);
      assert.doesNotMatch(output, /not-for-the-log/);
    });

    it("is destroyed whole", async () => {
      await context.stack.pulumi("destroy", "--yes", "--skip-preview");
      assert.deepEqual(context.stack.azure.live(), []);
    });
  });
});
