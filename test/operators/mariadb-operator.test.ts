import assert from "node:assert/strict";
import { compare } from "../../programs/offline/changes/compare";
import { revealSecrets } from "../../programs/offline/values";
import { setAt } from "../policies/valid-stack";
import { describeDeployed } from "./rig/stacks";

const API_VERSION = "k8s.mariadb.com/v1alpha1";
const KINDS = ["MariaDB", "Database", "User", "Grant", "PhysicalBackup"];
const IMMUTABLE_FIELD_ERROR = /i[nm]mutable|cannot be decreased/i;

/** Fields that we leave out, or whose next value has to be a valid one. */
const CHOSEN_EDITS = {
  MariaDB: { database: "other", username: "other", timeZone: "UTC", "storage.size": "1Gi", image: "mariadb:99.0.0" },
  Database: { characterSet: "latin1", collate: "latin1_bin" },
  Grant: { grantOption: true, "privileges.0": "INSERT" },
  PhysicalBackup: {
    "schedule.cron": "1 2 3 4 5",
    maxRetention: "9999h",
    compression: "bzip2",
    target: "Replica",
    restartPolicy: "OnFailure",
    timeout: "2h",
  },
};

/** Another value for each field. */
function editsOf(value, path = []) {
  if (typeof value === "object") return Object.keys(value).flatMap((key) => editsOf(value[key], [...path, key]));
  return [[path, typeof value === "boolean" ? !value : value + (typeof value === "number" ? 2 : "x")]];
}

describeDeployed("mariadb-operator", (context) => {
  const named = (name) => (object) => object.metadata.name === name;

  it("renders servers that run as 999 with our my.cnf, and reports them as ready", async () => {
    const { metadata, spec } = context.stack.inputs("MariaDB");
    const set = (await context.until("apps/v1", "StatefulSet", named(metadata.name))).spec;
    assert.deepEqual([set.replicas, set.template.spec.securityContext.runAsUser], [spec.replicas, 999]);
    const config = await context.until("v1", "ConfigMap", named(`${metadata.name}-config`));
    assert.equal(config.data["my.cnf"], spec.myCnf);
    assert.ok(JSON.stringify(set.template.spec.volumes).includes(`"${config.metadata.name}"`));
    const isReady = ({ status }) =>
      status?.conditions?.some(({ type, status }) => type === "Ready" && status === "True");
    await context.until(API_VERSION, "MariaDB", isReady);
  });

  it("creates the Service that slurmdbd is pointed at", async () => {
    const { host, port } = context.stack.inputs("SlurmCluster").spec.slurmNodes.accounting.externalDB;
    const service = await context.until("v1", "Service", named(host.split(".")[0]));
    assert.ok(service.spec.ports.some((candidate) => candidate.port === port));
  });

  it("rejects exactly the edits that a plan refuses or turns into a replacement", async () => {
    const verdicts = [];
    for (const resource of KINDS.flatMap((kind) => context.stack.all(`v1alpha1:${kind}`))) {
      const { kind, spec } = revealSecrets(resource.inputs);
      const chosen = Object.entries(CHOSEN_EDITS[kind] ?? {}).map(([path, value]) => [path.split("."), value]);
      for (const [path, value] of [...editsOf(spec), ...chosen]) {
        const inputs = structuredClone(resource.inputs);
        setAt(inputs.spec, path, value);
        const refusal = await context.client.apply(revealSecrets(inputs), "&dryRun=All").then(() => undefined, String);
        // An invalid value says nothing about the field.
        if (refusal && !IMMUTABLE_FIELD_ERROR.test(refusal)) continue;
        const [change] = compare([resource], [{ ...resource, inputs }]);
        const isPlanned = change.impact === "refused" || change.action === "replace";
        verdicts.push({ field: `${kind} ${path.join(".")}`, isRefused: Boolean(refusal), isPlanned });
      }
    }
    assert.ok(
      verdicts.some(({ isRefused }) => isRefused),
      "The webhook is not running.",
    );
    const differing = verdicts.filter(({ isRefused, isPlanned }) => isRefused !== isPlanned);
    assert.deepEqual(
      differing.map(({ field, isRefused }) => `${field}: ${isRefused ? "refused" : "admitted"}`),
      [],
    );
  });
});
