// What Pulumi's engine does beyond comparing inputs, seen in small programs that run through the real SDK.
import * as pulumi from "@pulumi/pulumi";
import assert from "node:assert/strict";
import { calloutsOf } from "../../../../programs/offline/changes/callouts";
import { compare } from "../../../../programs/offline/changes/compare";
import { differences } from "../../../../programs/offline/changes/differences";
import { parsePropertyPath } from "../../../../programs/offline/changes/property-paths";
import { declared } from "../../../support/declared";
import { record } from "../../../support/record";
import { changesOfProgram, stackWith, summaryOf } from "./support";

const ONE = "11111111-1111-4111-8111-111111111111";
const OTHER = "22222222-2222-4222-8222-222222222222";
const SHARE_ID = `/subscriptions/${ONE}/resourceGroups/g/providers/Microsoft.Storage/storageAccounts/a/fileServices/default/shares/home`;
const SECRETS_ID = `/subscriptions/${ONE}/resourceGroups/g/providers/Microsoft.KeyVault/vaults/v/secrets`;

const subscription = (id) => ({ "azure-native:subscriptionId": id });
const IN_ONE = [subscription(ONE), subscription(ONE)];

class Resource extends pulumi.CustomResource {
  declare readonly hex: pulumi.Output<string>;
}

const resource = (type, name, inputs, options = {}) => new Resource(type, name, inputs, options);
const share = (options = {}, inputs = {}, name = "home") =>
  resource(
    "azure-native:storage:FileShare",
    name,
    { resourceGroupName: "g", accountName: "a", shareName: "home", ...inputs },
    options,
  );
const claim = (options = {}) =>
  resource("kubernetes:core/v1:PersistentVolumeClaim", "data", { metadata: { name: "data" }, spec: {} }, options);
const token = (version) => resource("random:index/randomId:RandomId", "id", { keepers: { version }, hex: undefined });
const remote = (type, inputs) => new pulumi.ComponentResource(type, "app", inputs, {}, true);

const secret = (inputs, options = {}) =>
  resource(
    "azure-native:keyvault:Secret",
    "password",
    { resourceGroupName: "g", vaultName: "v", ...inputs },
    { ignoreChanges: ["secretName"], ...options },
  );
const roleOn = (scope, options = {}) =>
  resource(
    "azure-native:authorization:RoleAssignment",
    "reader",
    { principalId: ONE, roleDefinitionId: OTHER, scope },
    options,
  );

class Provider extends pulumi.ProviderResource {}
const cluster = (settings, name = "cluster") => ({ provider: new Provider("kubernetes", name, settings) });

const NEW_TOKEN = "unclassified replace RandomId keepers.version";
const KEPT_NAME = "safe update Secret secretName";
const MOVED_ROLE = "interrupts replace RoleAssignment scope";

/** Each row: the program, which is told whether it is the new one, what is not safe or is listed, and the configs. */
const PROGRAMS: Record<string, [(isNew) => unknown, string[], object[]?]> = {
  "protect alone": [(isNew) => share({ protect: !isNew }), ["safe update FileShare (protect option)"]],
  "retainOnDelete alone": [
    (isNew) => share({ retainOnDelete: !isNew }),
    ["safe update FileShare (retainOnDelete option)"],
  ],
  "a field that is no longer ignored and could replace": [
    (isNew) => share({ ignoreChanges: isNew ? [] : ["shareName"] }),
    ["unclassified update FileShare (ignoreChanges option)"],
  ],
  "a harmless field that is no longer ignored": [(isNew) => share({ ignoreChanges: isNew ? [] : ["metadata"] }), []],

  "a deleted remote component": [
    (isNew) => isNew || remote("team:index:Database", {}),
    ["unclassified delete Database"],
  ],
  "a remote component's new input": [
    (isNew) => remote("kubernetes:yaml/v2:ConfigFile", { file: isNew ? "b.yaml" : "a.yaml" }),
    ["unclassified update ConfigFile file"],
  ],
  "a deleted component that only groups": [
    (isNew) => isNew || new pulumi.ComponentResource("team:index:Group", "g"),
    [],
  ],

  "replaceOnChanges with a wildcard": [
    (isNew) => share({ replaceOnChanges: ["*"] }, { shareQuota: isNew ? 200 : 100 }),
    ["loses-data replace FileShare shareQuota"],
  ],
  "replaceOnChanges with a quoted key": [
    (isNew) => share({ replaceOnChanges: ['metadata["a.b"]'] }, { metadata: { "a.b": String(isNew) } }),
    ["loses-data replace FileShare metadata.a.b"],
  ],
  "replaceOnChanges with the index of a named entry": [
    (isNew) => share({ replaceOnChanges: ["list[1].size"] }, { list: [{ name: "a" }, { name: "b", size: +isNew }] }),
    ["loses-data replace FileShare list.b.size"],
  ],
  "ignoreChanges with brackets, over a field that would replace": [
    (isNew) =>
      share({ replaceOnChanges: ["*"], ignoreChanges: ["list[*].size"] }, { list: [{ name: "a", size: +isNew }] }),
    ["refused update FileShare list.a.size"],
  ],
  "the id of a resource whose new name is ignored": [
    (isNew) => roleOn(secret({ secretName: isNew ? "b" : "a" }).id),
    [KEPT_NAME],
    IN_ONE,
  ],
  "the id of an auto-named resource that gets an ignored name": [
    (isNew) => roleOn((isNew ? secret({ secretName: "b" }) : secret({}, { ignoreChanges: [] })).id),
    [KEPT_NAME],
  ],
  "an id that is written out with the ignored name": [
    (isNew) => {
      const secretName = isNew ? "b" : "a";
      roleOn(`${SECRETS_ID}/${secretName}`, { dependsOn: secret({ secretName }) });
    },
    [MOVED_ROLE, KEPT_NAME],
    IN_ONE,
  ],
  "a written id that gives way to the id of a resource whose new name is ignored": [
    (isNew) => {
      const { id } = secret({ secretName: isNew ? "b" : "a" });
      roleOn(isNew ? id : `${SECRETS_ID}/b`);
    },
    [MOVED_ROLE, KEPT_NAME],
    IN_ONE,
  ],
  "the id of a resource whose new name is ignored, and which moves": [
    (isNew) => roleOn(secret(isNew ? { secretName: "b", vaultName: "w" } : { secretName: "a" }).id),
    ["loses-data replace Secret vaultName", MOVED_ROLE],
  ],
  "the id of a resource whose new name is ignored, and which an option replaces": [
    (isNew) => roleOn(secret({ secretName: isNew ? "b" : "a" }, { replacementTrigger: isNew ? 2 : 1 }).id),
    ["loses-data replace Secret (replacementTrigger option)", MOVED_ROLE],
  ],
  "a replacementTrigger": [
    (isNew) => share({ replacementTrigger: isNew ? 2 : 1 }),
    ["loses-data replace FileShare (replacementTrigger option)"],
  ],
  "deletedWith a resource that is replaced": [
    (isNew) => share({ deletedWith: token(isNew) }),
    ["loses-data replace FileShare (replaced with)", NEW_TOKEN],
  ],
  "replaceWith a resource that is replaced": [
    (isNew) => share({ replaceWith: [token(isNew)] }),
    ["loses-data replace FileShare (replaced with)", NEW_TOKEN],
  ],
  "a name that is unknown in both plans, from a resource that is replaced": [
    (isNew) => share({}, { shareName: token(isNew).hex }),
    ["loses-data replace FileShare (replaced with)", NEW_TOKEN],
  ],
  "an unknown name whose source stays": [() => share({}, { shareName: token(1).hex }), []],
  "a size that becomes unknown": [
    (isNew) => {
      const { hex } = token(1);
      share({}, { shareQuota: isNew ? hex : 100 });
    },
    ["unclassified update FileShare shareQuota"],
  ],
  "a name for an object that had none": [
    (isNew) =>
      resource("kubernetes:core/v1:PersistentVolumeClaim", "data", isNew ? { metadata: { name: "data" } } : {}),
    ["loses-data replace PersistentVolumeClaim metadata.name"],
  ],
  "a shorter retention together with a harmless replacement": [
    (isNew) =>
      resource("kubernetes:k8s.mariadb.com/v1alpha1:PhysicalBackup", "backup", {
        spec: isNew ? { schedule: { cron: "0 1 * * *" }, maxRetention: "24h" } : { maxRetention: "720h" },
      }),
    ["loses-data update PhysicalBackup spec.maxRetention", "safe replace PhysicalBackup spec.schedule.cron"],
  ],

  "an import of another resource": [
    (isNew) => share(isNew ? { import: `${SHARE_ID}2` } : {}),
    ["loses-data replace FileShare (import option)"],
    IN_ONE,
  ],
  "an import that a transform adds": [
    (isNew) =>
      share({ transforms: [({ props, opts }) => (isNew ? { props, opts: { ...opts, import: "x" } } : undefined)] }),
    ["loses-data replace FileShare (import option)"],
  ],
  "an import of the same resource": [(isNew) => share(isNew ? { import: SHARE_ID } : {}), [], IN_ONE],
  "an import that is removed": [(isNew) => share(isNew ? {} : { import: SHARE_ID }), []],
  "a resource that is now only read": [
    (isNew) => share(isNew ? { id: SHARE_ID } : {}),
    ["safe delete FileShare"],
    IN_ONE,
  ],
  "a read of another resource under the same name": [
    (isNew) => share(isNew ? { id: `${SHARE_ID}2` } : {}),
    ["loses-data delete FileShare"],
    IN_ONE,
  ],

  "a renaming with an alias": [(isNew) => (isNew ? share({ aliases: [{ name: "home" }] }, {}, "new") : share()), []],
  "a retained resource that is declared again without an import": [
    (isNew) => share({ retainOnDelete: true }, {}, isNew ? "new" : "home"),
    ["refused delete FileShare", "safe create FileShare"],
  ],
  "an alias of a resource that is still declared": [
    (isNew) => [share(), isNew && share({ aliases: [{ name: "home" }] }, { shareName: "new" }, "a")],
    ["refused update FileShare (aliases option)"],
  ],

  "another subscription": [
    () => [share(), share({}, { shareName: "more" }, "more")],
    ["refused update azure-native (provider's subscriptionId)"],
    [subscription(ONE), subscription(OTHER)],
  ],
  "a subscription that only one plan names": [
    () => share(),
    ["unclassified update azure-native (provider's subscriptionId)"],
    [{}, subscription(ONE)],
  ],
  "an explicit provider for the same subscription": [
    (isNew) => {
      const provider = new Provider("azure-native", "azure", { subscriptionId: ONE });
      share(isNew ? { provider } : {});
    },
    [],
    IN_ONE,
  ],
  "another default region": [
    () => resource("azure-native:resources:ResourceGroup", "group", {}),
    ["refused update azure-native (provider's location)"],
    [{ "azure-native:location": "westus3" }, { "azure-native:location": "eastus" }],
  ],
  "new credentials": [() => share(), [], [{ "azure-native:clientId": ONE }, { "azure-native:clientId": OTHER }]],
  "another context of the default provider": [
    () => claim(),
    ["unclassified update kubernetes (provider's context)"],
    [{ "kubernetes:context": "a" }, { "kubernetes:context": "b" }],
  ],
  "a provider with another clusterIdentifier": [
    (isNew) => claim([cluster({ clusterIdentifier: "a" }, "a"), cluster({ clusterIdentifier: "b" }, "b")][+isNew]),
    ["loses-data replace PersistentVolumeClaim (provider's clusterIdentifier)"],
  ],
  "a provider with another kubeconfig and the same clusterIdentifier": [
    (isNew) => claim(["a", "b"].map((name) => cluster({ clusterIdentifier: "c", kubeconfig: name }, name))[+isNew]),
    [],
  ],
  "another provider whose kubeconfig is secret too": [
    (isNew) => claim(["a", "b"].map((name) => cluster({ kubeconfig: pulumi.secret(name) }, name))[+isNew]),
    ["unclassified update kubernetes (source of the provider's kubeconfig)"],
  ],
};

describe("comparing two versions of a program", () => {
  for (const [change, [program, expected, configs]] of Object.entries(PROGRAMS)) {
    it(`reports ${change} as: ${expected.join(", ") || "no change"}`, async () => {
      assert.deepEqual((await changesOfProgram(program, configs)).map(summaryOf), expected);
    });
  }

  it("calls out no change of access for a role on a resource whose new name is ignored", async () => {
    const plan = async (inputs) => (await record(() => void roleOn(secret(inputs).id))).resources;
    assert.deepEqual(calloutsOf(await plan({ secretName: "a" }), await plan({ secretName: "b" })), []);
  });

  it("takes the id that the first release simulated for an auto-named secret to be the one that it keeps", () => {
    const name = "platform-cyclecloud-password";
    const type = "azure-native:keyvault:Secret";
    const urn = `urn:pulumi:prod::slurm-platform::azure-slurm:index:SlurmPlatform$azure-slurm:index:CycleCloudServer$${type}::${name}`;
    const vault = { resourceGroupName: "g", vaultName: "v" };
    const common = { name, urn, providerConfig: { subscriptionId: ONE } };
    const role = (secretName, options = {}) =>
      declared("azure-native:authorization:RoleAssignment", { scope: `${SECRETS_ID}/${secretName}` }, options);
    const planned = [
      declared(type, { ...vault, secretName: "new" }, { ...common, ignoreChanges: ["secretName"] }),
      role("new", { inputDependencies: { scope: [urn] } }),
    ];
    const against = (secretName) => compare([declared(type, vault, common), role(secretName)], planned).map(summaryOf);

    assert.deepEqual(against(`${name}0358eda4`), [KEPT_NAME]);
    assert.deepEqual(against(`${name}0358eda5`), [MOVED_ROLE, KEPT_NAME]);
  });

  it("gives the alias that a renamed resource lacks", async () => {
    const [{ impact, fix }] = await changesOfProgram((isNew) => share({}, {}, isNew ? "new" : "home"));
    assert.equal(impact, "loses-data");
    assert.match(fix, /give new the option aliases: \["urn:pulumi:.*FileShare::home"\]/);
  });

  it("does not print the GUID that stands for an unknown value", async () => {
    const [change] = await changesOfProgram((isNew) => share({}, { shareName: isNew ? token(1).hex : "home" }));
    assert.deepEqual([change.old, change.new], ["home", "[unknown]"]);
  });

  it("records no credential of a default provider", async () => {
    const config = {
      "azure-native:clientSecret": "hunter2",
      "kubernetes:kubeconfig": "hunter2",
      "db:password": "hunter2",
    };
    const { resources } = await record(() => void [share(), claim(), resource("db:index:Role", "role", {})], config);
    assert.doesNotMatch(JSON.stringify(resources), /hunter2/);
  });

  it("takes a component without children for a remote one in a plan that does not say", async () => {
    const { resources } = await record(() => void remote("team:index:Database", {}));
    const saved = resources.map((one) => ({ ...one, remote: undefined, providerConfig: undefined }));
    assert.deepEqual(compare(saved, []).map(summaryOf), ["unclassified delete Database"]);
    assert.deepEqual(compare(saved, resources), []);
  });
});

describe("the parts of a comparison", () => {
  it("reads property paths as Pulumi does", () => {
    assert.deepEqual(parsePropertyPath('root.list[*][10]["a \\"b\\".c"].*'), [
      "root",
      "list",
      "*",
      "10",
      'a "b".c',
      "*",
    ]);
  });

  it("sees a new order of named entries, and takes a null for a missing value", () => {
    const list = [{ name: "a" }, { name: "b" }];
    assert.deepEqual(
      differences({ list, gone: null }, { list: list.toReversed() }).map(({ path }) => path),
      [["list"]],
    );
  });

  for (const odd of ['{"toString":1,"valueOf":1}', '[{"toString":1}]', '{"__proto__":{"name":1}}']) {
    it(`copes with ${odd} in place of any value of a saved plan`, async () => {
      const resources = await stackWith({});
      const depthOf = (value) =>
        typeof value === "object" && value ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0;
      const spoil = (value, depth) => {
        if (depth === 0) return JSON.parse(odd);
        if (Array.isArray(value)) return value.map((entry) => spoil(entry, depth - 1));
        if (typeof value !== "object" || !value) return value;
        return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, spoil(inner, depth - 1)]));
      };
      for (let depth = 1; depth <= depthOf(resources.map(({ inputs }) => inputs)) - 1; depth++) {
        const saved = resources.map((one) => ({ ...one, inputs: spoil(one.inputs, depth) }));
        assert.ok(compare(saved, resources).length > 0);
        assert.ok(compare(saved, []).length > 0);
        assert.ok(Array.isArray(calloutsOf(saved, resources)));
      }
    });
  }
});
