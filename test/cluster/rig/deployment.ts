// A stack file, deployed by the real Pulumi engine and Kubernetes provider onto real pods. Azure is a double.
import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, statfsSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parse, stringify } from "yaml";
import { changesIn, copyProject, openStack, usePackage } from "../../integration/rig/engine";
import { setting } from "../../integration/rig/environment";
import { startPodCluster } from "../../integration/rig/pods/cluster";
import { inNamespace } from "../../integration/rig/pods/namespace";
import { recordPlatform } from "../../support/record";
import { SMALL, stackText } from "../../support/stacks";
import { chartsForTheRig } from "./charts";

const STACK = "rig";
const DOUBLES = ["azure-native", "random", "tls"];

/** The rig has no ClickHouse image, and fewer CPUs than slurm.conf declares for the nodes. */
export const ON_THE_RIG = {
  ...SMALL,
  analytics: { enabled: false },
  slurm: { settings: { SlurmdParameters: "config_overrides" } },
};

/** Starts an empty Kubernetes cluster with those nodes, and opens a stack for it. */
export async function openDeployment(nodes) {
  const images = resolve(setting("IMAGES_DIR"));
  const cluster = await startPodCluster(
    nodes,
    readdirSync(images).map((archive) => join(images, archive)),
  );
  try {
    return await deploymentOn(cluster);
  } catch (error) {
    await cluster.stop();
    throw error;
  }
}

async function deploymentOn(cluster) {
  const { bavail, blocks } = statfsSync(cluster.folder);
  assert.ok(
    bavail / blocks > 0.13,
    `The disk of ${cluster.folder} is so full that the health check would drain every node.`,
  );
  const root = copyProject();
  const edit = (path, change) =>
    writeFileSync(join(root, path), stringify(change(parse(readFileSync(join(root, path), "utf8")))));
  cpSync(join(__dirname, "program.cjs"), join(root, "program.cjs"));
  cpSync(join(__dirname, "../../integration/rig/pods/volumes.cjs"), join(root, "volumes.cjs"));
  edit("Pulumi.yaml", (project) => ({ ...project, main: "program.cjs" }));
  const kubeconfig = readFileSync(cluster.kubeconfig, "utf8");
  const rig = { kubeconfig, charts: chartsForTheRig(), shares: join(cluster.folder, "shares") };
  writeFileSync(join(root, "rig.json"), JSON.stringify(rig));
  const stack = await openStack(STACK, undefined, root, { doubles: DOUBLES, execute: cluster.inside });
  // The released commit runs into Azure's races, and would never reach the pods.
  stack.azure.configure({ forgivesRaces: true });
  if (process.env.PACKAGE_DIR) usePackage(root, process.env.PACKAGE_DIR);

  async function attemptUp(args) {
    await provideStorage(cluster, await recordPlatform(args));
    edit(`programs/environments/Pulumi.${STACK}.yaml`, (file) => ({ ...file, ...parse(stackText(args)) }));
    return stack.attempt("up", "--yes", "--skip-preview");
  }

  return {
    ...inNamespace(cluster, ON_THE_RIG.name),
    cluster,
    pulumi: stack.pulumi,
    usePackage: (folder) => usePackage(root, folder),
    attemptUp,
    up: async (args) => {
      const { status, output } = await attemptUp(args);
      assert.equal(status, 0, output.slice(-6000));
    },
    changes: async () => changesIn(await stack.pulumi("preview", "--json")),
  };
}

/** Creates a directory for each share, and hostPath volumes in place of the database's managed disks. */
async function provideStorage(cluster, stack) {
  for (const { inputs } of stack.all("FileShare")) cluster.share(inputs.shareName);
  const { replicas, storage } = stack.inputs("MariaDB").spec;
  for (let index = 0; index < replicas; index++) {
    const name = `disk-${index}`;
    const spec = {
      storageClassName: storage.storageClassName,
      accessModes: ["ReadWriteOnce"],
      capacity: { storage: storage.size },
      hostPath: { path: cluster.share(name) },
    };
    await cluster.client.apply({ apiVersion: "v1", kind: "PersistentVolume", metadata: { name }, spec });
  }
}
