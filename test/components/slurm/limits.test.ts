import assert from "node:assert/strict";
import { readSettings } from "../../../components/platform/read-settings";
import { userAndAccountRecords } from "../../../components/slurm/users/records";
import { formatPath } from "../../../components/util/paths";
import { recordSlurm } from "../../support/record";
import { SMALL, SSSD_CONFIG } from "../../support/stacks";

const qos = { short: { maxTime: "1:00:00", priority: 5 } };
const debug = (partition) => ({ debug: { nodeSets: ["cpu"], ...partition } });
const sssd = { config: SSSD_CONFIG };
const settings = (values) => ({ slurm: { settings: values } });
const warningsOf = (changes) =>
  readSettings({ ...SMALL, ...changes }).warnings.map(({ rule, path }) => `${rule} ${formatPath(path)}`);

describe("limits", () => {
  const REFUSED = [
    [{ qos, partitions: debug({ qos: "shrot" }) }, "partitions.debug.qos", /Did you mean "short"/],
    [{ qos, partitions: debug({ qos: "short State=DOWN" }) }, "partitions.debug.qos", /Neither qos nor existingQos/],
    [{ qos, partitions: debug({ qos: "short", settings: { qos: "short" } }) }, "partitions.debug.qos", /Keep one/],
    [
      { qos, partitions: debug({ qos: "short", defaultTime: "61" }) },
      "partitions.debug.defaultTime",
      /partition's QOS/,
    ],
    [{ qos, accounts: { ml: { qos: ["short", "long"] } } }, "accounts.ml.qos.1", /lists "long"/],
    [{ qos, slurm: { existingQos: ["Short"] } }, "qos.short", /existingQos lists this QOS too/],
    [{ qos, sssd }, "qos", /directory's users would have none/],
    [{ qos: { "a,b": {} } }, "qos.a,b", /not a valid name/],
    [{ qos: { all: {} } }, "qos.all", /reserved/],
    [{ qos: { short: { maxTime: "1h" } } }, "qos.short.maxTime", /Slurm time/],
    [{ qos: { short: { maxJobsPerUser: -1 } } }, "qos.short.maxJobsPerUser", /whole number/],
    [{ accounts: { ml: { parent: "sciense" }, science: {} } }, "accounts.ml.parent", /Did you mean "science"/],
    [{ accounts: { ml: { parent: "root" } } }, "accounts.ml.parent", /Leave it out/],
    [{ accounts: { ml: { parent: "ml" }, below: { parent: "ml" } } }, "accounts.ml.parent", /ml is in ml\./],
    [{ accounts: { ml: { gpuHours: 0 } } }, "accounts.ml.gpuHours", /set maxGpus to 0/],
    [{ accounts: { ml: { groups: ["lab"] } } }, "accounts.ml.groups.0", /no sssd directory/],
    [{ accounts: { ml: { groups: ["lab\nparent=x"] } }, sssd }, "accounts.ml.groups.0", /line break/],
    [{ licenses: { "a:1,b": 2 } }, "licenses.a:1,b", /letters, digits/],
    [{ licenses: { solver: 0 } }, "licenses.solver", /seats/],
    [{ licenses: { solver: 1 }, ...settings({ licenses: "x:1" }) }, "slurm.settings.licenses", /would replace/],
    [
      { qos, ...settings({ AccountingStorageEnforce: "associations,qos" }) },
      "slurm.settings.AccountingStorageEnforce",
      /Without limits/,
    ],
    [
      { accounts: { ml: { gpuHours: 1 } }, ...settings({ PriorityType: "priority/basic" }) },
      "slurm.settings.PriorityType",
      /multifactor/,
    ],
    [
      { qos, partitions: debug({ settings: { qos: "Short" }, defaultTime: "61" }) },
      "partitions.debug.defaultTime",
      /partition's QOS/,
    ],
    ...[
      [{ qos }, "AccountingStorageEnforce", "limits,safe", /any QOS/],
      [{ qos }, "PriorityType", "priority/basic", /multifactor/],
      [{ qos: { few: { maxGpusPerUser: 1 } } }, "AccountingStorageTRES", "license/solver", /gres\/gpu/],
      [{ accounts: { ml: { gpuHours: 1 } } }, "AccountingStorageTRES", "gres/gpu:a100", /gres\/gpu/],
      [{ accounts: { ml: { gpuHours: 1 } } }, "PriorityUsageResetPeriod", "now", /each reload/],
    ].map(([limits, key, value, why]) => [{ ...limits, ...settings({ [key]: value }) }, `slurm.settings.${key}`, why]),
  ];
  for (const [changes, path, message] of REFUSED) {
    it(`refuse ${JSON.stringify({ ...changes, sssd: undefined })}`, () => {
      const { errors } = readSettings({ ...SMALL, ...changes });
      assert.deepEqual(
        errors.map((error) => error.path.join(".")),
        [path],
      );
      assert.match(errors[0].message, message);
    });
  }

  it("warn of what limits nothing, or less than it says", () => {
    const { warnings } = readSettings({
      ...SMALL,
      qos: { ...qos, normal: {}, used: { maxTime: "1:30" } },
      groups: { lab: { gid: 3001 } },
      accounts: {
        top: { gpuHours: 10, qos: ["used"] },
        mid: { parent: "top" },
        ml: { parent: "mid", gpuHours: 11, groups: ["lab"] },
      },
      users: { ada: { uid: 2001, gid: 3001 }, bob: { uid: 2002 } },
      ...settings({ PriorityDecayHalfLife: "7-0" }),
    });
    assert.deepEqual(warnings.map(({ rule, path }) => `${rule} ${formatPath(path)}`).sort(), [
      "gpu-hours-decay slurm.settings.PriorityDecayHalfLife",
      "limit-above-parent accounts.ml.gpuHours",
      "minutes-not-hours qos.used.maxTime",
      "qos-unused qos.short",
      "user-without-account users.bob",
    ]);
  });

  it("accept settings that leave them in force", () => {
    const { errors } = readSettings({
      ...SMALL,
      qos,
      accounts: { ml: { gpuHours: 1, maxGpus: 1, qos: ["short"] } },
      ...settings({ AccountingStorageEnforce: "safe,QOS", AccountingStorageTRES: "Gres/GPU,license/solver" }),
    });
    assert.deepEqual(errors, []);
  });

  it("only warn of a setting that turns off an account's share or cap, since released stacks may have one", () => {
    for (const [account, key, value] of [
      [{ maxCpus: 4 }, "AccountingStorageEnforce", "associations"],
      [{ maxGpus: 4 }, "AccountingStorageTRES", "license/solver"],
      [{ fairShare: 4 }, "PriorityType", "priority/basic"],
    ]) {
      const changes = settings({ [key]: value });
      assert.deepEqual(warningsOf({ accounts: { ml: account }, ...changes }), [
        `limit-turned-off slurm.settings.${key}`,
      ]);
      assert.deepEqual(warningsOf({ accounts: { ml: {} }, ...changes }), []);
    }
  });

  it("warn of a default time that an account's default QOS would reject", () => {
    const long = { maxTime: "2-0" };
    const warned = (accounts, partition = {}, more = {}) =>
      warningsOf({
        qos: { ...qos, long, ...more },
        accounts,
        partitions: debug({ defaultTime: "61", ...partition }),
      }).filter((warning) => !warning.startsWith("qos-unused"));
    const expected = ["default-time-above-qos partitions.debug.defaultTime"];
    assert.deepEqual(warned({ ml: { qos: ["Short", "long"] } }), expected);
    assert.deepEqual(warned({ ml: {} }, {}, { normal: qos.short }), expected);
    assert.deepEqual(warned({ ml: { qos: ["long", "short"] }, sub: { parent: "ml" } }, {}, { normal: qos.short }), []);
    assert.deepEqual(warned({ ml: { qos: ["short"] } }, { qos: "long" }), []);
  });

  it("warn of a partition's own QOS that nothing enforces", () => {
    const warned = (changes) =>
      warningsOf({ partitions: debug({ settings: { QOS: "own" } }), slurm: { existingQos: ["own"] }, ...changes });
    assert.deepEqual(warned({}), ["qos-not-enforced partitions.debug"]);
    assert.deepEqual(warned({ accounts: { ml: {} } }), []);
  });

  it("create a partition's QOS before the cluster names it, and remove one only after", async () => {
    const partitions = debug({ settings: { AllowQos: "Short,normal,own" } });
    const stack = await recordSlurm({ qos: { ...qos, long: {} }, existingQos: ["own"], partitions });
    const creation = stack.one("Job", "create-qos");
    assert.equal(creation.inputs.spec.template.spec.containers[0].command.at(-1), "short");
    assert.ok(stack.awaitedBy(stack.one("SlurmCluster")).has(creation));
    assert.ok(stack.awaitedBy(stack.one("ConfigMap", "people")).has(stack.one("Job", "await-controller")));
  });

  it("restart neither a worker nor login", async () => {
    const podsOf = (stack) => [stack.all("NodeSet"), stack.inputs("SlurmCluster").spec.slurmNodes.login];
    const limits = { qos, licenses: { solver: 1 }, accounts: { ml: { gpuHours: 5, qos: ["short"] } } };
    assert.deepEqual(podsOf(await recordSlurm(limits)), podsOf(await recordSlurm()));
  });

  it("give every user an account with all QOS, if the cluster has QOS and no accounts", async () => {
    const stack = await recordSlurm({ qos, users: { ada: { uid: 2001 } } });
    const { data } = stack.inputs("ConfigMap", "people");
    assert.match(data["user-ada"], /^accounts=default$/m);
    assert.match(data["account-default"], /^qos=normal,short$/m);
    assert.match(stack.inputs("SlurmCluster").spec.customSlurmConfig, /^AccountingStorageEnforce=.*limits,qos$/m);
  });

  it("round a time up to whole minutes, as Slurm does", () => {
    const timeOf = (maxTime) => /^time=(.*)$/m.exec(userAndAccountRecords({ qos: { q: { maxTime } } })["qos-q"])[1];
    assert.deepEqual(["90", "0:61", "36:00:00", "2-1", "infinite", undefined].map(timeOf), [
      ...["01:30:00", "00:02:00", "1-12:00:00", "2-01:00:00"],
      ...["-1", "-1"],
    ]);
  });
});
