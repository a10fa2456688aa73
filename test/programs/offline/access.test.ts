import assert from "node:assert/strict";
import { ROLES } from "../../../components/catalog/azure-ids";
import { userAndAccountRecords } from "../../../components/slurm/users/records";
import { renderMountScript } from "../../../components/storage";
import { compare } from "../../../programs/offline/changes/compare";
import { crowdOf } from "../../support/many-users";
import { declared, impactsOf, OURS } from "../../support/declared";
import { recordSlurm } from "../../support/record";

const nested = (path, value) => path.split(".").reduceRight((inner, key) => ({ [key]: inner }), value);
const worstOf = (before, after) => impactsOf(before, after)[0];

describe("a list of address ranges", () => {
  const rule = (sourceAddressPrefixes) => ({ name: "in", access: "Allow", priority: 100, sourceAddressPrefixes });
  const LISTS = {
    "azure-native:containerservice:ManagedCluster": (it) => nested("apiServerAccessProfile.authorizedIPRanges", it),
    "azure-native:network:NetworkSecurityGroup": (it) => ({ securityRules: [rule(it)] }),
    "azure-native:network:SecurityRule": rule,
    "azure-native:storage:StorageAccount": (it) =>
      nested(
        "networkRuleSet.ipRules",
        it.map((iPAddressOrRange) => ({ iPAddressOrRange })),
      ),
    "azure-native:keyvault:Vault": (it) =>
      nested(
        "properties.networkAcls.ipRules",
        it.map((value) => ({ value })),
      ),
    "azure-native:netapp:CapacityPoolVolume": (it) =>
      nested("exportPolicy.rules", [{ allowedClients: it.join(), nfsv3: true }]),
    "kubernetes:core/v1:Service": (it) => nested("spec.loadBalancerSourceRanges", it),
    "kubernetes:networking.k8s.io/v1:NetworkPolicy": (it) =>
      nested("spec.ingress", [{ from: it.map((cidr) => ({ ipBlock: { cidr } })) }]),
  };
  const EDITS = [
    ["10.1.0.0/24", "10.1.0.0/16", "safe"],
    ["10.1.0.7", "10.1.0.0/24", "safe"],
    ["10.1.0.7", "10.1.0.7/32", "safe"],
    ["10.1.0.0/24 10.2.0.0/24", "10.2.0.0/24 10.1.0.0/24", "safe"],
    ["10.1.0.0/24", "10.1.0.0/25 10.1.0.128/26 10.1.0.192/26", "safe"],
    ["10.1.0.0/24", "10.1.0.0/25 10.1.0.128/26", "interrupts"],
    ["10.1.0.0/16", "10.1.0.0/24", "interrupts"],
    ["10.1.0.0/24 10.2.0.0/24", "10.1.0.0/24", "interrupts"],
    ["10.1.0.0/24", "10.2.0.0/15", "interrupts"],
  ];
  for (const [old, next, impact] of EDITS) {
    it(`that goes from ${old} to ${next} is ${impact}`, () => {
      for (const [type, inputsWith] of Object.entries(LISTS)) {
        const [before, after] = [old, next].map((list) => [declared(type, inputsWith(list.split(" ")))]);
        assert.equal(worstOf(before, after), impact, type);
      }
    });
  }
});

describe("changing a field that decides who has access", () => {
  const ROLE = "kubernetes:rbac.authorization.k8s.io/v1";
  const verbs = (...list) => [{ apiGroups: [""], resources: ["pods"], verbs: list }];
  const group = (name) => ({ kind: "Group", name });
  const partition = (config) => [{ name: "all", config }];
  const PARTITIONS = ["kubernetes:slurm.nebius.ai/v1:SlurmCluster", "spec.partitionConfiguration.partitions"];
  /** Each row: the type, the field, a value, and one that admits fewer. The way back is safe. */
  const NARROWINGS = [
    [
      "azure-native:containerservice:ManagedCluster",
      "apiServerAccessProfile.authorizedIPRanges",
      undefined,
      ["10.0.0.0/8"],
    ],
    ["azure-native:containerservice:ManagedCluster", "aadProfile.adminGroupObjectIDs", ["a", "b"], ["a"]],
    ["azure-native:containerservice:ManagedCluster", "disableLocalAccounts", undefined, true],
    ["azure-native:network:VirtualNetworkPeering", "useRemoteGateways", true, undefined],
    ["azure-native:network:VirtualNetworkPeering", "allowGatewayTransit", true, false],
    ["azure-native:network:VirtualNetworkPeering", "allowForwardedTraffic", true, false],
    ["azure-native:network:VirtualNetworkPeering", "allowVirtualNetworkAccess", undefined, false],
    ["azure-native:network:VirtualNetwork", "dhcpOptions.dnsServers", ["10.0.0.4", "10.0.0.5"], ["10.0.0.4"]],
    ["azure-native:network:BastionHost", "enableTunneling", true, false],
    ["azure-native:privatedns:VirtualNetworkLink", "resolutionPolicy", "NxDomainRedirect", "Default"],
    ["azure-native:privatedns:PrivateRecordSet", "aRecords", [{ ipv4Address: "10.0.0.4" }], []],
    ["azure-native:storage:StorageAccount", "networkRuleSet.defaultAction", "Allow", "Deny"],
    ["azure-native:storage:StorageAccount", "networkRuleSet.bypass", undefined, "None"],
    [
      "azure-native:storage:StorageAccount",
      "networkRuleSet.virtualNetworkRules",
      [{ virtualNetworkResourceId: "a" }],
      [],
    ],
    ["azure-native:storage:StorageAccount", "publicNetworkAccess", undefined, "Disabled"],
    ["azure-native:storage:StorageAccount", "allowSharedKeyAccess", undefined, false],
    ["azure-native:storage:StorageAccount", "enableHttpsTrafficOnly", false, true],
    ["azure-native:storage:FileShare", "rootSquash", "NoRootSquash", "RootSquash"],
    ["azure-native:keyvault:Vault", "properties.accessPolicies", [{ objectId: "a" }], []],
    ["azure-native:authorization:RoleDefinition", "permissions", [{ actions: ["a", "b"] }], [{ actions: ["a"] }]],
    [
      "azure-native:authorization:RoleDefinition",
      "permissions",
      [{ actions: ["*"] }],
      [{ actions: ["*"], notActions: ["a"] }],
    ],
    ["kubernetes:core/v1:Service", "spec.loadBalancerSourceRanges", [], ["10.0.0.0/8"]],
    ["kubernetes:core/v1:Service", "spec.ports", [{ port: 22 }, { port: 80 }], [{ port: 22 }]],
    ["kubernetes:core/v1:Secret", "stringData.token", "a", undefined],
    ["kubernetes:networking.k8s.io/v1:NetworkPolicy", "spec.ingress", [{}], [{ ports: [{ port: 22 }] }]],
    [
      "kubernetes:networking.k8s.io/v1:NetworkPolicy",
      "spec.ingress",
      [{ ports: [{ port: 20, endPort: 30 }] }],
      [{ ports: [{ port: 22 }] }],
    ],
    ["kubernetes:networking.k8s.io/v1:NetworkPolicy", "spec.policyTypes", ["Ingress"], ["Ingress", "Egress"]],
    [`${ROLE}:ClusterRole`, "rules", verbs("*"), verbs("get", "list")],
    [`${ROLE}:RoleBinding`, "subjects", [group("a"), group("b")], [group("a")]],
    [...PARTITIONS, partition("State=UP"), partition("State=UP allowgroups=lab")],
    [...PARTITIONS, partition("AllowAccounts=a,b"), partition("AllowAccounts=a")],
    [...PARTITIONS, partition("State=UP"), partition("State=DOWN")],
  ];
  for (const [type, path, wide, narrow] of NARROWINGS) {
    it(`interrupts if ${type.split(":").pop()} ${path} becomes ${JSON.stringify(narrow)}, but not the reverse`, () => {
      const [open, closed] = [wide, narrow].map((value) => [declared(type, nested(path, value))]);
      assert.deepEqual([worstOf(open, closed), worstOf(closed, open)], ["interrupts", "safe"]);
    });
  }

  const REDIRECTIONS = [
    ["azure-native:network:Subnet", "natGateway.id"],
    ["azure-native:network:Subnet", "routeTable.id"],
    ["azure-native:network:Subnet", "networkSecurityGroup.id"],
    ["azure-native:network:Route", "nextHopIpAddress"],
    ["azure-native:managedidentity:FederatedIdentityCredential", "subject"],
    ["kubernetes:core/v1:Service", "spec.selector.app"],
  ];
  for (const [type, path] of REDIRECTIONS) {
    it(`interrupts if ${type.split(":").pop()} ${path} changes or goes`, () => {
      const [first, second, none] = ["a", "b", undefined].map((value) => [declared(type, nested(path, value))]);
      assert.deepEqual([worstOf(first, second), worstOf(first, none)], ["interrupts", "interrupts"]);
    });
  }
});

describe("a network security group's rules", () => {
  const allow = (name, priority, destinationPortRange) => ({
    name,
    priority,
    destinationPortRange,
    access: "Allow",
    direction: "Inbound",
    protocol: "Tcp",
    sourceAddressPrefix: "VirtualNetwork",
  });
  const deny = (...args) => ({ ...allow(...args), access: "Deny" });
  const EDITS = {
    "a removed allow rule": [[allow("ssh", 100, "22")], [], "interrupts"],
    "a renamed allow rule": [[allow("ssh", 100, "22")], [allow("login", 100, "22")], "safe"],
    "a wider port range": [[allow("ssh", 100, "22")], [allow("ssh", 100, "20-30")], "safe"],
    "a narrower port range": [[allow("ssh", 100, "20-30")], [allow("ssh", 100, "22")], "interrupts"],
    "an allow rule that becomes a deny rule": [[allow("ssh", 100, "22")], [deny("ssh", 100, "22")], "interrupts"],
    "a new deny rule": [[], [deny("ssh", 100, "22")], "interrupts"],
    "a deny rule that moves up under a new name": [[deny("rest", 200, "*")], [deny("all", 100, "*")], "interrupts"],
    "a removed deny rule": [[deny("ssh", 100, "22")], [], "safe"],
    "an allow rule that falls behind a deny rule": [
      [allow("ssh", 100, "22"), deny("rest", 200, "*")],
      [allow("ssh", 300, "22"), deny("rest", 200, "*")],
      "interrupts",
    ],
    "an allow rule that stays ahead of it": [
      [allow("ssh", 100, "22"), deny("rest", 200, "*")],
      [allow("ssh", 150, "22"), deny("rest", 200, "*")],
      "safe",
    ],
    "a successor that a deny rule hides": [
      [allow("ssh", 100, "22"), deny("rest", 200, "*")],
      [allow("login", 300, "22"), deny("rest", 200, "*")],
      "interrupts",
    ],
  };
  const group = (securityRules) =>
    declared("azure-native:network:NetworkSecurityGroup", { networkSecurityGroupName: "nsg", securityRules });
  for (const [edit, [old, next, impact]] of Object.entries(EDITS)) {
    it(`${edit} is ${impact}`, () => assert.equal(worstOf([group(old)], [group(next)]), impact));
  }

  it("interrupts with a new deny rule of its own, unless its group is new too", () => {
    const rule = declared("azure-native:network:SecurityRule", {
      ...deny("ssh", 100, "22"),
      networkSecurityGroupName: "nsg",
    });
    assert.deepEqual([worstOf([group([])], [group([]), rule]), worstOf([], [group([]), rule])], ["interrupts", "safe"]);
  });
});

describe("a NetworkPolicy", () => {
  const metadata = (name) => ({ name, namespace: "team" });
  const web = declared("kubernetes:apps/v1:Deployment", { metadata: metadata("web"), spec: {} });
  const policy = (name, matchLabels) =>
    declared(
      "kubernetes:networking.k8s.io/v1:NetworkPolicy",
      { metadata: metadata(name), spec: { podSelector: { matchLabels } } },
      { name },
    );
  const ofWeb = policy("web", { app: "web" });
  const denyAll = policy("deny-all", {});

  it("interrupts when it is added to pods that run, but not when it comes with them", () => {
    assert.deepEqual([worstOf([web], [web, ofWeb]), worstOf([], [web, ofWeb])], ["interrupts", "safe"]);
  });

  it("interrupts when it goes only if another policy remains", () => {
    assert.deepEqual(
      [worstOf([web, ofWeb, denyAll], [web, denyAll]), worstOf([web, ofWeb], [web])],
      ["interrupts", "safe"],
    );
  });
});

describe("the cluster's admins", () => {
  const admin = (principalId, name = principalId) =>
    declared(
      "azure-native:authorization:RoleAssignment",
      { principalId, scope: "/group", roleDefinitionId: `/roleDefinitions/${ROLES.aksRbacClusterAdmin}` },
      { name },
    );

  it("can be replaced one at a time", () => {
    assert.equal(worstOf([admin("a"), admin("b")], [admin("b"), admin("c")]), "interrupts");
  });

  it("cannot all be replaced at once, whether or not their assignments keep their names", () => {
    assert.equal(worstOf([admin("a"), admin("b")], [admin("c")]), "refused");
    assert.equal(worstOf([admin("a", "team")], [admin("c", "team")]), "refused");
  });

  it("cannot have their assignment renamed without an alias", () => {
    assert.match(compare([admin("a", "old")], [admin("a", "new")])[0].reason, /duplicate/);
  });
});

describe("users, groups and accounts", () => {
  const plan = (people) => [declared("kubernetes:core/v1:ConfigMap", { data: userAndAccountRecords(people) }, OURS)];
  const lab = { lab: { gid: 3001 } };
  const ada = (user = {}, rest = {}) => ({ users: { ada: { uid: 2001, ...user } }, ...rest });
  const two = (first, second) => ({ users: { ada: { uid: first }, bob: { uid: second } } });
  const keys = (...sshPublicKeys) => ada({ sshPublicKeys });
  const limited = (qos = {}, ml = {}, top = {}) => ({ qos: { a: {}, ...qos }, accounts: { ml, top } });
  /** Each row: before, after, and every change that is not safe. */
  const EDITS = {
    "a new user": [ada(), two(2001, 2002), []],
    "each removed user": [two(2001, 2002), {}, ["interrupts user-ada", "interrupts user-bob"]],
    "a removed user's uid": [
      ada(),
      { users: { bob: { uid: 2001 } } },
      ["refused group-bob", "refused user-bob", "interrupts user-ada"],
    ],
    "a removed user's home": [
      ada(),
      { users: { bob: { uid: 2002, home: "/home/ada" } } },
      ["refused user-bob", "interrupts user-ada"],
    ],
    "swapped uids": [
      two(2001, 2002),
      two(2002, 2001),
      ["refused group-ada", "refused group-bob", "refused user-ada", "refused user-bob"],
    ],
    "a removed group's gid": [
      ada({ groups: ["lab"] }, { groups: lab }),
      ada({}, { groups: { guests: lab.lab } }),
      ["refused group-guests", "interrupts user-ada"],
    ],
    "a renamed group": [
      ada({ groups: ["lab"] }, { groups: lab }),
      ada({ groups: ["team"] }, { groups: { team: lab.lab } }),
      [],
    ],
    "an empty group that goes": [ada({}, { groups: lab }), ada(), []],
    "joining a group": [ada({}, { groups: lab }), ada({ groups: ["lab"] }, { groups: lab }), []],
    "a replaced key": [keys("ssh-ed25519 AAAA"), keys("ssh-ed25519 BBBB"), ["interrupts user-ada"]],
    "another key, and a new comment": [keys("ssh-ed25519 AAAA a"), keys("ssh-ed25519 BBBB", "ssh-ed25519 AAAA b"), []],
    "no more sudo": [ada({ sudo: true }), ada(), ["interrupts user-ada"]],
    "another home": [ada(), ada({ home: "/home/lovelace" }), ["interrupts user-ada"]],
    "a first account that leaves a user out": [ada(), ada({}, { accounts: { ml: {} } }), ["interrupts account-ml"]],
    "a first account for everyone": [ada(), ada({ accounts: ["ml"] }, { accounts: { ml: {} } }), []],
    "a removed account": [{ accounts: { ml: {}, bio: {} } }, { accounts: { ml: {} } }, ["interrupts account-bio"]],
    "a first QOS without accounts": [ada(), ada({}, { qos: { a: {} } }), ["interrupts account-default"]],
    "a new QOS": [limited(), limited({ spare: { maxTime: "5" } }), []],
    "a removed QOS": [limited({ spare: {} }), limited(), ["interrupts qos-spare"]],
    "a QOS that is handed over": [limited({ spare: {} }), { ...limited(), existingQos: ["Spare"] }, []],
    "a QOS that is taken over": [
      { ...limited(), existingQos: ["spare"] },
      limited({ spare: { maxTime: "5" } }),
      ["interrupts qos-spare"],
    ],
    "first limits on the built-in QOS": [
      limited(),
      limited({ normal: { maxJobsPerUser: 5 } }),
      ["interrupts qos-normal"],
    ],
    "no more limits on the built-in QOS": [limited({ normal: { maxJobsPerUser: 5 } }), limited(), []],
    "a shorter time": [
      limited({ a: { maxTime: "1-0" } }),
      limited({ a: { maxTime: "23:00:00" } }),
      ["interrupts qos-a"],
    ],
    "fewer GPUs": [limited(), limited({ a: { maxGpusPerUser: 4 } }), ["interrupts qos-a"]],
    "higher limits, and a priority": [
      limited({ a: { maxTime: "90", maxCpusPerUser: 9, maxJobsPerUser: 1 } }),
      limited({ a: { maxTime: "1-0", maxCpusPerUser: 10, priority: 3 } }),
      [],
    ],
    "another QOS for an account": [limited(), limited({}, { qos: ["normal", "a"] }), []],
    "a QOS less for an account": [limited({}, { qos: ["normal", "a"] }), limited(), ["interrupts account-ml"]],
    "another default QOS": [limited(), limited({}, { qos: ["a", "normal"] }), ["interrupts account-ml"]],
    "a parent with other QOS": [
      limited({}, {}, { qos: ["a"] }),
      limited({}, { parent: "top" }, { qos: ["a"] }),
      ["interrupts account-ml"],
    ],
    "a parent without limits": [limited(), limited({}, { parent: "top" }), []],
    "a parent with GPU hours": [
      limited({}, {}, { gpuHours: 9 }),
      limited({}, { parent: "top" }, { gpuHours: 9 }),
      ["interrupts account-ml"],
    ],
    "a first cap on an account's CPUs": [limited(), limited({}, { maxCpus: 9 }), ["interrupts account-ml"]],
    "fewer GPUs for an account": [limited({}, { maxGpus: 9 }), limited({}, { maxGpus: 0 }), ["interrupts account-ml"]],
    "more GPUs for an account": [limited({}, { maxGpus: 9 }), limited({}, { maxGpus: 10 }), []],
    "a parent with fewer GPUs": [
      limited({}, { maxGpus: 9 }, { maxGpus: 8 }),
      limited({}, { maxGpus: 9, parent: "top" }, { maxGpus: 8 }),
      ["interrupts account-ml"],
    ],
    "first GPU hours": [limited(), limited({}, { gpuHours: 9 }), ["interrupts account-ml"]],
    "more GPU hours": [limited({}, { gpuHours: 9 }), limited({}, { gpuHours: 10 }), []],
    "a directory group less": [
      limited({}, { groups: ["a", "b"] }),
      limited({}, { groups: ["b"] }),
      ["interrupts account-ml"],
    ],
    "a declared group less": [
      ada({ groups: ["lab"] }, { groups: lab, accounts: { ml: { groups: ["lab"] } } }),
      ada({ groups: ["lab"] }, { groups: lab, accounts: { ml: {} } }),
      ["interrupts user-ada"],
    ],
  };
  for (const [edit, [before, after, expected]] of Object.entries(EDITS)) {
    it(`classifies ${edit}`, () => {
      const changes = compare(plan(before), plan(after));
      const unsafe = changes.filter(({ impact }) => impact !== "safe");
      assert.ok(changes.length > 0);
      assert.deepEqual(
        unsafe.map(({ impact, path }) => `${impact} ${path.replace("data.", "")}`),
        expected,
      );
    });
  }
});

describe("a list of users that spans several ConfigMaps", () => {
  const unsafeChanges = async (before, after) =>
    compare((await recordSlurm(before)).resources, (await recordSlurm(after)).resources)
      .filter(({ impact }) => impact !== "safe")
      .map(({ impact, urn, path }) => `${impact} ${urn.split("::").at(-1)} ${path}`);
  const long = crowdOf(400);
  const short = { ...long, users: crowdOf(399).users };
  const tiny = { ...long, users: crowdOf(2).users };

  it("loses nobody by outgrowing one", async () => {
    assert.deepEqual(await unsafeChanges(tiny, long), []);
  });

  it("names each user who goes, also when it shrinks into one", async () => {
    assert.deepEqual(await unsafeChanges(long, short), ["interrupts slurm-people data.user-user399"]);
    assert.equal((await unsafeChanges(long, tiny)).length, 398);
  });

  it("sees that a uid is taken over, whichever ConfigMaps the two users are in", async () => {
    const heir = { ...long.users.user1, gid: 3000 };
    const after = { ...long, users: { ...long.users, user1: { ...heir, uid: 9999 }, heir } };
    assert.ok((await unsafeChanges(tiny, after)).includes("refused slurm-people data.user-heir"));
  });
});

describe("licenses and a partition's QOS", () => {
  const cluster = (spec) => [declared("kubernetes:slurm.nebius.ai/v1:SlurmCluster", { spec })];
  const licenses = (list) => cluster({ customSlurmConfig: list && `Licenses=${list}` });
  const partition = (config) => cluster({ partitionConfiguration: { partitions: [{ name: "all", config }] } });

  it("interrupt when they turn jobs away, and are safe the other way", () => {
    for (const [open, narrow] of [
      [licenses("a:10,b"), licenses("a:9,b")],
      [licenses("a:10,b"), licenses("a:10")],
      [licenses("a:1"), licenses("")],
      [partition("State=UP"), partition("QOS=short State=UP")],
    ])
      assert.deepEqual([worstOf(open, narrow), worstOf(narrow, open)], ["interrupts", "safe"]);
  });
});

describe("the script that mounts shares on a server", () => {
  const commandFor = (names) => {
    const mounts = names.map((name) => ({ server: "10.0.0.4", exportPath: `/${name}`, mountPath: `/mnt/${name}` }));
    const inputs = { source: { script: renderMountScript(mounts) } };
    return [declared("azure-native:compute:VirtualMachineRunCommandByVirtualMachine", inputs, OURS)];
  };

  it("interrupts only if a mount goes", () => {
    for (const some of [[], ["a"], ["b"]]) {
      assert.equal(worstOf(commandFor(["a", "b"]), commandFor(some)), "interrupts");
      assert.equal(worstOf(commandFor(some), commandFor(["a", "b"])), "safe");
    }
  });
});

describe("a subnet or a virtual network", () => {
  it("needs a new stack to be replaced, but not to be removed", () => {
    for (const type of ["azure-native:network:Subnet", "azure-native:network:VirtualNetwork"]) {
      const named = (virtualNetworkName) => [declared(type, { virtualNetworkName })];
      assert.match(compare(named("a"), named("b"))[0].fix, /new stack/);
      assert.match(compare(named("a"), [])[0].fix, /If nothing uses it/);
    }
  });
});
