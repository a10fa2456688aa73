import { loadAll } from "js-yaml";
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { kindOfManifest } from "../../../policies/engine/kinds";
import { FILLED_WITH_DEFAULTS } from "../../../policies/reliability/rules/kubernetes/empty-settings";
import { revealSecrets } from "../../../programs/offline/values";
import { INVALID_SAMPLES, sample, SAMPLE_CRD, VALID_SAMPLES } from "../../policies/tables/crd-samples";
import { ACCEPTED, editedObject, REFUSED } from "../../policies/tables/kubernetes-objects";
import { manifestFindings } from "../../policies/tables/support";
import { setAt } from "../../policies/valid-stack";
import { recordPlatform } from "../../support/record";
import { EVERYTHING, LARGE, SMALL } from "../../support/stacks";
import { upstream } from "../rig/environment";
import { installDefinitions, startKubernetes } from "../rig/kubernetes";
import { eventually } from "../rig/processes";

describe("the real API server, with the upstream definitions", () => {
  let kubernetes, stack;
  const dryRun = (object) => kubernetes.client.apply(revealSecrets(object), "&dryRun=All");

  before(async () => {
    [kubernetes, stack] = await Promise.all([startKubernetes(), recordPlatform(LARGE)]);
    for (const prefix of ["slurm", "k8s.mariadb.com", "clickhouse", "data.fluid.io", "mellanox.com"])
      await installDefinitions(kubernetes.client, prefix);
    for (const { inputs } of stack.all("Namespace")) await kubernetes.client.apply(inputs);
  });
  after(() => kubernetes?.stop());

  it("refuses a field that a definition lacks, so its acceptance means something", async () => {
    const nodeSet = structuredClone(stack.inputs("NodeSet", "cpu"));
    nodeSet.spec.slurmd.volume = {};
    await assert.rejects(dryRun(nodeSet), /\.spec\.slurmd\.volume: field not declared in schema/);
  });

  it("accepts the JailedConfig of a job-submit script", async () => {
    const jobSubmit = 'dofile("/etc/slurm/rules.lua")';
    const config = (await recordPlatform({ ...LARGE, slurm: { jobSubmit } })).inputs("JailedConfig");
    assert.equal((await dryRun(config)).spec.items[0].path, "/etc/slurm/job_submit.lua");
  });

  it("fills in slurmdbd's purge settings, which it does only under an object that is present", async () => {
    const { accounting } = (await dryRun(stack.inputs("SlurmCluster"))).spec.slurmNodes;
    assert.equal(accounting.slurmdbdConfig.purgeJobAfter, "12month");
    assert.match(accounting.slurmConfig.accountingStorageTRES, /gres\/gpu/i);
  });

  it("accepts ClickHouse's pod and claim templates as a pod and a claim, which its definition does not check", async () => {
    const { podTemplates, volumeClaimTemplates } = stack.inputs("ClickHouseInstallation").spec.templates;
    const metadata = { name: "template", namespace: LARGE.name };
    await kubernetes.client.apply(stack.inputs("ServiceAccount", "analytics-backup"));
    const pod = await dryRun({ apiVersion: "v1", kind: "Pod", metadata, spec: podTemplates[0].spec });
    const claim = await dryRun({
      apiVersion: "v1",
      kind: "PersistentVolumeClaim",
      metadata,
      spec: volumeClaimTemplates[0].spec,
    });
    assert.deepEqual(
      [pod.spec.containers[0].name, claim.spec.storageClassName],
      ["clickhouse", "research.analytics.premium-zrs"],
    );
  });

  describe("as the judge of the rules' test cases", () => {
    /** The rows on which the API server disagrees with the rules. */
    async function disputed(rows, build, isValid) {
      const refusals = await Promise.all(rows.map((row) => dryRun(build(row)).then(() => undefined, String)));
      return rows.flatMap((row, index) => (isValid === !refusals[index] ? [] : [{ row, refusal: refusals[index] }]));
    }

    it("refuses and accepts the same built-in objects", async () => {
      const build = (row) => editedObject(...row);
      const metadata = { name: "default", namespace: "default" };
      await kubernetes.client.apply({ apiVersion: "v1", kind: "ServiceAccount", metadata });
      assert.deepEqual(await disputed(ACCEPTED, build, true), []);
      assert.deepEqual(await disputed(Object.values(REFUSED).flat(), build, false), []);
    });

    it("admits the same pods under a LimitRange as namespace-quota", async () => {
      const cpu = (request, limit) => ({ requests: { cpu: request }, limits: { cpu: limit } });
      const limit = (name, amount) => ({ limits: { [name]: amount } });
      const rows = [
        [{ max: { cpu: "2" } }, cpu("1", "2"), cpu("1", "3")],
        [{ min: { cpu: "1" } }, cpu("1", "2"), cpu("500m", "2")],
        [{ default: { cpu: "1" } }, { requests: { cpu: "1" } }, { requests: { cpu: "2" } }],
        [{ maxLimitRequestRatio: { cpu: "3" } }, cpu("0.7", "2.1"), cpu("0.7", "2.2")],
        ...["ephemeral-storage", "nvidia.com/gpu"].map((name) => [
          { max: { [name]: "4" } },
          limit(name, "4"),
          limit(name, "5"),
        ]),
      ];
      for (const [index, [bounds, admitted, refused]] of rows.entries()) {
        const namespace = `limits-${index}`;
        const object = (kind, spec?) => ({ apiVersion: "v1", kind, metadata: { name: "default", namespace }, spec });
        const pod = (resources) => object("Pod", { containers: [{ name: "main", image: "main", resources }] });
        const range = object("LimitRange", { limits: [{ type: "Container", ...bounds }] });
        await kubernetes.client.apply({ apiVersion: "v1", kind: "Namespace", metadata: { name: namespace } });
        for (const each of [object("ServiceAccount"), range]) await kubernetes.client.apply(each);
        assert.deepEqual(await disputed([admitted], pod, true), []);
        assert.deepEqual(await disputed([refused], pod, false), []);
        const count = (resources) =>
          manifestFindings("namespace-quota", { inputs: range }, { inputs: pod(resources) }).length;
        assert.deepEqual([count(admitted), count(refused)], [0, 1], JSON.stringify(bounds));
      }
    });

    it("refuses and accepts the same objects of a CRD", async () => {
      await kubernetes.client.apply(SAMPLE_CRD);
      await eventually(
        () => "the sample CRD to be served",
        () => dryRun(sample({})).catch(() => false),
      );
      assert.deepEqual(await disputed(VALID_SAMPLES, sample, true), []);
      assert.deepEqual(await disputed(INVALID_SAMPLES, ([fields]) => sample(fields), false), []);
    });

    it("shares its CRDs with crd-schema, which accepts our objects and refuses an unknown field", () => {
      const crds = readdirSync(upstream("crds")).map((file) => loadAll(readFileSync(upstream(`crds/${file}`), "utf8")));
      const objects = [...crds.flat(), ...stack.resources.map(({ inputs }) => revealSecrets(inputs))];
      const inputs = objects.map((object) => ({ inputs: object }));
      assert.deepEqual(
        manifestFindings("crd-schema", ...inputs).map(({ message }) => message),
        [],
      );
      const nodeSet = structuredClone(revealSecrets(stack.inputs("NodeSet", "cpu")));
      nodeSet.spec.slurmd.volume = {};
      const [finding] = manifestFindings("crd-schema", ...inputs, { inputs: nodeSet });
      assert.match(finding.message, /Did you mean volumes\?/);
    });
  });

  describe("and Pulumi's first update, which removes the defaults that the creation filled in", () => {
    let objects;

    /** The refusal of that update, if there is one. */
    async function refusalOf(original) {
      const object = { ...original, metadata: { name: "updated", namespace: LARGE.name } };
      await kubernetes.client.apply({ ...object, spec: (await dryRun(object)).spec });
      const refusal = await dryRun(object).then(() => undefined, String);
      await kubernetes.client.delete(object);
      return refusal;
    }

    before(async () => {
      const stacks = [await recordPlatform(SMALL), await recordPlatform(EVERYTHING)];
      objects = stacks
        .flatMap(({ resources }) => resources.map(({ inputs }) => revealSecrets(inputs)))
        .filter(({ apiVersion }) => /\..*(?<!k8s\.io)\//.test(apiVersion));
    });

    it("accepts it for each of our custom resources, the empty objects that they have included", async () => {
      assert.ok(objects.some(({ spec }) => isDeepStrictEqual(spec.secrets, {})));
      for (const object of objects) assert.equal(await refusalOf(object), undefined);
    });

    for (const [kind, paths] of Object.entries(FILLED_WITH_DEFAULTS)) {
      it(`refuses it for each empty object of a ${kind} that the rule empty-settings names`, async () => {
        for (const path of paths) {
          const object = structuredClone(
            objects.find((found) => kindOfManifest(found.apiVersion, found.kind) === kind),
          );
          setAt(object.spec, path.split("."), {});
          assert.match(String(await refusalOf(object)), new RegExp(`spec.${path}: Invalid value: "null"`), path);
        }
      });
    }
  });

  describe("and our guard of Slurm's upgrades", () => {
    const [OLD, NEW] = ["25.11.3", "5.0.0-slurm26.05.1"];
    const objectsAt = async (slurm) => {
      const next = await recordPlatform({ ...LARGE, slurm });
      return [next.inputs("SlurmCluster"), next.inputs("NodeSet", "cpu")];
    };
    const deploy = async (slurm) => {
      for (const object of await objectsAt(slurm)) await kubernetes.client.apply(object);
    };

    before(async () => {
      await deploy({ version: OLD });
      for (const kind of ["ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding"])
        await kubernetes.client.apply(stack.inputs(kind));
    });

    it("refuses a new release in one step, but not a patch", async () => {
      const [[release], [patch]] = [
        await objectsAt({ version: NEW }),
        await objectsAt({ version: "4.1.9-slurm25.11.5" }),
      ];
      const refusal = await eventually(
        () => "the policy to take effect",
        () => dryRun(release).then(() => undefined, String),
      );
      assert.match(refusal, /slurmdbd must run a release before the controller does/);
      await dryRun(patch);
    });

    it("lets the stages through, and then no way back", async () => {
      for (const stage of ["accounting", "controller"]) await deploy({ version: NEW, upgrade: { from: OLD, stage } });
      await deploy({ version: NEW });
      for (const object of await objectsAt({ version: OLD }))
        await assert.rejects(dryRun(object), /Slurm cannot read the state of a later release/);
    });
  });
});
