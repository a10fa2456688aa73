import * as pulumi from "@pulumi/pulumi";
import assert from "node:assert/strict";
import * as library from "../../components";
import { schemaOf } from "../../components/validation/args-schema";
import { MAY_BE_OUTPUT, resolve } from "../../components/validation/schema";
import { COMPONENTS } from "../support/components";
import { errorsOf, pathsOf, warnedAt } from "../support/errors";
import { record } from "../support/record";
import { ACTION_GROUP, SLURM_ALONE, SMALL } from "../support/stacks";

/** Every place in a component's arguments, with one entry for each map and list. */
function* fieldsOf(reference, root, given, path = [], isInput = false) {
  const schema = resolve(reference, root);
  const mayBeOutput = isInput || [reference.$comment, schema.$comment].includes(MAY_BE_OUTPUT);
  if (schema.type === undefined) return;
  yield { path, schema, mayBeOutput };
  const entry = Object.keys(given ?? {})[0] ?? "entry";
  const children = [
    ...Object.entries(schema.properties ?? {}),
    ...(schema.items ? [[0, schema.items]] : []),
    ...(typeof schema.additionalProperties === "object" ? [[entry, schema.additionalProperties]] : []),
  ];
  for (const [step, child] of children) yield* fieldsOf(child, root, given?.[step], [...path, step], mayBeOutput);
}

function withValue(container, [step, ...rest], value) {
  if (step === undefined) return value;
  const inner = withValue(container?.[step], rest, value);
  return typeof step === "number" ? [inner] : { ...container, [step]: inner };
}

describe("the arguments of every component", () => {
  for (const [name, [args]] of Object.entries(COMPONENTS)) {
    describe(name, () => {
      const fields = [...fieldsOf(schemaOf(name), schemaOf(name), args)];
      const errorsWith = (path, value) => errorsOf(() => new library[name]("bad", withValue(args, path, value)));
      const errorAt = (path, value) => errorsWith(path, value).find((error) => `${error.path}` === `${path}`);

      it("refuses a value of the wrong type anywhere, at its path", () => {
        for (const { path, schema } of fields.slice(1)) {
          const wrong = schema.type === "array" ? { a: 1 } : [1];
          assert.match(errorAt(path, wrong)?.message ?? "", /^Expected|not one of the allowed/, path.join("."));
        }
      });

      it("refuses an unknown key anywhere", () => {
        for (const { path } of fields.filter(({ schema }) => schema.properties)) {
          assert.match(errorAt([...path, "bogus"], 1)?.message ?? "", /^Unknown key/, path.join("."));
        }
      });

      it("names each required argument that is missing, even with no arguments at all", () => {
        const { required = [] } = fields[0].schema;
        const missing = pathsOf(errorsWith([], { bogus: 1 }));
        assert.deepEqual(
          required.filter((key) => !missing.includes(key)),
          [],
        );
        if (required.length > 0) assert.ok(errorsWith([], undefined).length >= required.length);
      });

      it("refuses an Output where it needs the plain value, without printing the SDK's advice", () => {
        for (const { path } of fields.slice(1).filter(({ mayBeOutput }) => !mayBeOutput)) {
          const { value, message } = errorAt(path, pulumi.output("x")) ?? {};
          assert.match(`${value} ${message}`, /^\[(Output|secret)\] .*not an Output/, path.join("."));
        }
      });
    });
  }

  const [storage] = COMPONENTS.SharedStorage;
  const declared = async (name, args) => {
    const stack = await record(() => void new library[name]("it", args));
    return { ...stack, resources: stack.resources.map(({ urn, inputs }) => ({ urn, inputs })) };
  };

  it("are read as a stack file's are: enum values in any case, quoted numbers and booleans, empty entries", async () => {
    const clean = { ...storage, redundancy: "ZRS", shares: { data: { sizeGiB: 200, readOnly: true }, more: {} } };
    const typed = { ...storage, redundancy: "zrs", shares: { data: { sizeGiB: "200", readOnly: "yes" }, more: null } };
    assert.deepEqual(
      (await declared("SharedStorage", typed)).resources,
      (await declared("SharedStorage", clean)).resources,
    );
  });

  it("may have another component's keys, as when one object describes both a pool and a node set", async () => {
    const nodeSets = { cpu: { ...SLURM_ALONE.nodeSets.cpu, osDiskGiB: 512 } };
    const stack = await declared("SlurmCluster", { ...SLURM_ALONE, nodeSets });
    assert.deepEqual(warnedAt(stack, "unused-argument"), ["nodeSets.cpu.osDiskGiB"]);
    assert.deepEqual(stack.resources, (await declared("SlurmCluster", SLURM_ALONE)).resources);
  });

  it("reach the parts of a platform even when a map has only keys that the platform itself reads", async () => {
    const args = {
      ...SMALL,
      isolation: { stickyShares: false },
      accounting: { purgeAfterMonths: 6 },
      analytics: { passwordVersions: { operator: 2 } },
      nodeSets: { cpu: { ...SMALL.nodeSets.cpu, pricePerHour: 1, osDiskGiB: 200, drain: true } },
    };
    assert.deepEqual(warnedAt(await declared("SlurmPlatform", args), "unused-argument"), []);
  });

  it("have their tags checked in every component that takes tags, even beside an Output", () => {
    const tagged = Object.keys(COMPONENTS).filter((name) => resolve(schemaOf(name), schemaOf(name)).properties.tags);
    assert.ok(tagged.length > 10);
    for (const name of tagged) {
      const tags = { "a<b": "c", ...(name !== "SlurmPlatform" && { owner: pulumi.output("team") }) };
      const errors = errorsOf(() => new library[name]("bad", { ...COMPONENTS[name][0], tags }));
      assert.deepEqual(pathsOf(errors), ["tags.a<b"], name);
    }
  });

  const [slurm] = COMPONENTS.SlurmCluster;
  const database = { host: "db", port: 3306, user: "slurm", password: { name: "db", key: "password" } };
  const INVALID = [
    ["SharedStorage", ["sizeGiB"], 4000],
    ["SharedStorage", ["shares", "data", "redundancy"], "ZRS"],
    ["SharedStorage", ["shares", "data", "path"], "/data"],
    ["Network", ["resourceGroupName"], "a b!"],
    ["MountVolumes", ["namespace"], ""],
    ["ShareSnapshots", ["namespace"], "Team"],
    ["DatasetCache", ["claimName"], "a b"],
    ["AccountingDatabase", ["operatorNamespace"], "A b!"],
    ["AnalyticsDatabase", ["namespace"], "a.b"],
    ["SlurmCluster", ["jailClaimName"], ""],
    ["SlurmCluster", ["loginAddress"], "10.0.0.300"],
    ["SlurmCluster", ["nodeSets", "cpu", "placement", "taints", 0], ""],
    ["SlurmCluster", ["database", "port"], -1, { ...slurm, database }],
    ["SlurmCluster", ["database", "user"], "a\nb", { ...slurm, database }],
  ];
  for (const [name, path, value, args = COMPONENTS[name][0]] of INVALID) {
    it(`are refused by ${name} with ${JSON.stringify(value)} at ${path.join(".")}`, () => {
      const errors = errorsOf(() => new library[name]("bad", withValue(args, path, value)));
      assert.deepEqual(pathsOf(errors), [path.join(".")]);
    });
  }

  const backupContainer = {
    accountUrl: "https://a.invalid",
    containerName: "db",
    clientId: "id",
    serviceAccountName: "db",
  };
  const PASSED_ON = [
    ["SharedStorage", ["endpoint"], storage.endpoint],
    ["CycleCloudServer", ["vault"], COMPONENTS.CycleCloudServer[0].vault],
    ["CycleCloudServer", ["bastion"], { id: "id", name: "bastion", resourceGroupName: "hub" }],
    ["AccountingDatabase", ["backupContainer"], backupContainer],
    ["AccountingDatabase", ["operatorNamespace"], "operators"],
    ["Alerts", ["actionGroupId"], ACTION_GROUP],
    ["SlurmPlatform", ["monitoring", "actionGroupId"], ACTION_GROUP],
  ];
  for (const [name, path, value] of PASSED_ON) {
    it(`may have an Output for ${name}'s ${path.join(".")}, with the same resources`, async () => {
      const declaredWith = async (wrap) => {
        const stack = await record(
          () => void new library[name]("it", withValue(COMPONENTS[name][0], path, wrap(value))),
        );
        return stack.resources.map(({ urn, inputs }) => ({ urn, inputs }));
      };
      assert.deepEqual(await declaredWith(pulumi.output), await declaredWith((plain) => plain));
    });
  }

  it("keep the order of a map's keys, on which the names of deployed resources depend", async () => {
    const placement = { nodeSelector: { "kubernetes.io/os": "linux", agentpool: "cpu" } };
    const stack = await declared("DatasetCache", { ...COMPONENTS.DatasetCache[0], placement });
    // The name that the previous release gives it.
    assert.equal(stack.inputs("Dataset").metadata.name, "data-team-b65c78");
  });

  it("may have a number in a map of strings, and the scope of another component", async () => {
    const stack = await declared("SlurmCluster", { ...slurm, settings: { MaxJobCount: 20000 }, location: "westus3" });
    assert.match(stack.inputs("SlurmCluster").spec.customSlurmConfig, /^MaxJobCount=20000$/m);
    assert.deepEqual(warnedAt(stack, "unused-argument"), ["location"]);
  });

  it("may be a component that has the fields of the interface", async () => {
    const stack = await record(() => {
      const vault = new library.CredentialVault("keys", COMPONENTS.CredentialVault[0]);
      new library.CycleCloudServer("server", { ...COMPONENTS.CycleCloudServer[0], vault });
    });
    assert.deepEqual([stack.all("VirtualMachine").length, warnedAt(stack, "unused-argument")], [1, []]);
  });

  it("are warned of once in a platform, at the stack file's path, and again in a component declared after it", async () => {
    const stack = await record(() => {
      new library.SlurmPlatform("platform", { ...SMALL, accounting: { memoryGiB: 2 } });
      new library.AccountingDatabase("other", { ...COMPONENTS.AccountingDatabase[0], memoryGiB: 2 });
    });
    assert.deepEqual(warnedAt(stack, "small-accounting-database"), ["accounting.memoryGiB", "memoryGiB"]);
  });
});
