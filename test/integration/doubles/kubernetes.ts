// A double of the Kubernetes provider that applies every object to the tests' real API server, whatever the kubeconfig
// names. A Helm release only installs its chart's upstream CRDs; no operator runs, so no status is awaited.
import assert from "node:assert/strict";
import { parse } from "yaml";
import { SOPERATOR_CRD_CHART } from "../../../components/catalog/versions";
import { kubeClient } from "../rig/kube-client";
import { installDefinitions } from "../rig/kubernetes";
import { eventually } from "../rig/processes";
import { assertAdmitted } from "./azure/races";
import { azureStore } from "./azure/store";
import { replacingFields } from "./kubernetes-replacements";
import { serveProvider } from "./provider";

const client = kubeClient(JSON.parse(process.env.KUBERNETES_DOUBLE_ACCESS));
const azure = azureStore(process.env.AZURE_DOUBLE_FOLDER);
const RELEASE = "kubernetes:helm.sh/v3:Release";

const CRD_GROUP_BY_CHART = {
  "helm-soperator": "slurm.nebius.ai",
  "mariadb-operator-crds": "k8s.mariadb.com",
  "altinity-clickhouse-operator": "clickhouse",
  fluid: "data.fluid.io",
  "network-operator": "mellanox.com",
};
/** The resources whose finalizers only the chart's operator can clear. */
const SERVED_BY_CHART = {
  "helm-soperator": ["slurm.nebius.ai/v1", "SlurmCluster"],
  fluid: ["data.fluid.io/v1alpha1", "Dataset"],
  "mariadb-operator": ["k8s.mariadb.com/v1alpha1", "Database"],
  "altinity-clickhouse-operator": ["clickhouse.altinity.com/v1", "ClickHouseInstallation"],
};

const isCustomResource = ({ apiVersion }) => /\..*(?<!k8s\.io)\//.test(apiVersion);
const chartOf = (release) => release.chart.split("/").pop();

async function install(release) {
  const namespace = await client.get({ apiVersion: "v1", kind: "Namespace", metadata: { name: release.namespace } });
  assert.ok(namespace, `The namespace ${release.namespace} does not exist.`);
  assert.notEqual(chartOf(release), SOPERATOR_CRD_CHART.name, "The release is too large for a Secret.");
  const group = CRD_GROUP_BY_CHART[chartOf(release)];
  if (group) await installDefinitions(client, group);
}

async function uninstall(release) {
  const served = SERVED_BY_CHART[chartOf(release)];
  if (served) assert.deepEqual(await client.list(...served), [], `${release.name} was removed before its resources.`);
}

/** The real provider owns the defaults that the API server fills in at creation, so its first update removes them. */
async function withDefaults(inputs) {
  if (!isCustomResource(inputs)) return inputs;
  return { ...inputs, spec: (await client.apply(inputs, "&dryRun=All")).spec };
}

async function put({ type, inputs }) {
  if (type === RELEASE) return install(inputs);
  await client.apply(inputs);
  if (inputs.kind !== "PersistentVolumeClaim") return;
  await eventually(
    () => `${inputs.metadata.name} to bind`,
    async () => (await client.get(inputs)).status.phase === "Bound",
  );
}

serveProvider("kubernetes", {
  replacingFields,
  deletesBeforeReplacing: true,
  configure: ({ kubeconfig }) => {
    assert.ok(kubeconfig, "A resource uses the default provider, and so whichever cluster kubectl is set to.");
    assert.ok(
      !parse(kubeconfig).users[0].user.exec.args.includes("devicecode"),
      "The kubeconfig uses the interactive device code login.",
    );
  },
  create: async (resource) => {
    assertAdmitted(resource, azure);
    if (resource.type === RELEASE) return install(resource.inputs);
    assert.ok(!(await client.get(resource.inputs)), `${resource.id} already exists.`);
    await put({ ...resource, inputs: await withDefaults(resource.inputs) });
  },
  update: put,
  delete: async ({ type, id, inputs }) => {
    if (type === RELEASE) return uninstall(inputs);
    await client.delete(inputs);
    await eventually(
      () => `${id} to be deleted`,
      async () => !(await client.get(inputs)),
    );
  },
});
