// A recorded stack's Jobs and CronJobs, as real pods in a small stand-in for their image.
import { join } from "node:path";
import { WORKLOAD_IDENTITY } from "../../../components/catalog/aks";
import { revealSecrets } from "../../../programs/offline/values";
import { temporaryFolder } from "../../support/files";
import { tool } from "./environment";
import { startPodCluster } from "./pods/cluster";
import { imageArchive, layerOf } from "./pods/images";
import { inNamespace } from "./pods/namespace";
import { succeed } from "./processes";

/** Where a pod sees the folder that it shares with the test. */
export const DOUBLE_MOUNT = "/double";

const TOKEN_DIRECTORY = "/var/run/secrets/azure/tokens";
const REFERABLE_KINDS = ["PriorityClass", "ServiceAccount", "ConfigMap", "Secret"];

/**
 * Starts a node with one image. That holds bash, node, the named programs and libraries of this machine, and the files,
 * which imports in seconds where the Debian layer takes a minute.
 */
export async function startJobPods({ image, programs, libraries = [], files, env }) {
  const layers = [await programLayer(["bash", "env", "node", ...programs], libraries), await layerOf(files)];
  const Env = Object.entries({ PATH: "/usr/bin", ...env }).map(([name, value]) => `${name}=${value}`);
  const cluster = await startPodCluster(
    ["services"],
    [await imageArchive([{ names: [image], layers, config: { Env } }])],
  );
  const folder = cluster.share("double");

  /** Runs a Job, or a CronJob's next one. Its pod gains only the shared folder, and what AKS's webhook would add. */
  async function run(stack, kind, name) {
    const { metadata, spec: manifest } = revealSecrets(stack.inputs(kind, name));
    const spec = structuredClone(manifest.jobTemplate?.spec ?? manifest);
    const pod = spec.template.spec;
    const objects = referencedObjects(stack, pod);
    await cluster.client.apply({ apiVersion: "v1", kind: "Namespace", metadata: { name: metadata.namespace } });
    for (const object of objects) await cluster.client.apply(object);

    mount(pod, { name: "double", hostPath: { path: folder } }, DOUBLE_MOUNT);
    if (spec.template.metadata.labels?.[WORKLOAD_IDENTITY.podLabel] === "true") injectWorkloadIdentity(pod, objects);
    return inNamespace(cluster, metadata.namespace).runJob({ metadata, spec });
  }

  return { folder, run, stop: cluster.stop };
}

async function programLayer(programs, libraries) {
  const [root, layer] = [temporaryFolder({ "usr/bin/.keep": "" }), join(temporaryFolder(), "layer.tar")];
  const paths = programs.map(tool);
  const { stdout } = await succeed("ldd", [...paths, ...libraries], root);
  const linked = new Set(stdout.match(/\/\S+(?= \(0x)/g));
  await succeed("cp", ["--dereference", "--parents", ...linked, ...libraries, root], root);
  await succeed("cp", ["--dereference", ...paths, "usr/bin"], root);
  await succeed("tar", ["--create", "--file", layer, "--mode=a+rX", "."], root);
  return layer;
}

function referencedObjects(stack, pod) {
  const text = JSON.stringify(pod);
  return REFERABLE_KINDS.flatMap((kind) => stack.all(`v1:${kind}`))
    .map(({ inputs }) => revealSecrets(inputs))
    .filter(({ metadata }) => text.includes(`"${metadata.name}"`));
}

function mount(pod, volume, mountPath) {
  pod.volumes.push(volume);
  pod.containers[0].volumeMounts.push({ name: volume.name, mountPath });
}

function injectWorkloadIdentity(pod, objects) {
  const { metadata } = objects.find(
    ({ kind, metadata }) => kind === "ServiceAccount" && metadata.name === pod.serviceAccountName,
  );
  const serviceAccountToken = { audience: "api://AzureADTokenExchange", path: "azure-identity-token" };
  mount(pod, { name: "azure-identity-token", projected: { sources: [{ serviceAccountToken }] } }, TOKEN_DIRECTORY);
  pod.containers[0].env.push(
    { name: "AZURE_CLIENT_ID", value: metadata.annotations[WORKLOAD_IDENTITY.clientIdAnnotation] },
    { name: "AZURE_TENANT_ID", value: "tests" },
    { name: "AZURE_FEDERATED_TOKEN_FILE", value: `${TOKEN_DIRECTORY}/${serviceAccountToken.path}` },
  );
}
