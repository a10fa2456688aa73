import assert from "node:assert/strict";
import { CycleCloudServer } from "../../../components";
import { compare } from "../../../programs/offline/changes/compare";
import { revealSecrets } from "../../../programs/offline/values";
import { warnedAt } from "../../support/errors";
import { outputsOf, record, recordPlatform } from "../../support/record";
import { OFFICE, PUBLIC_KEY, SMALL } from "../../support/stacks";

const RUN_COMMAND = "VirtualMachineRunCommandByVirtualMachine";
const withServer = (settings = {}, network = {}) =>
  recordPlatform({ ...SMALL, network, cycleCloud: { enabled: true, ...settings } });

describe("CycleCloudServer", () => {
  it("is usable without Kubernetes", async () => {
    const args = {
      name: "team",
      resourceGroupName: "team",
      location: "usgovvirginia",
      subnetId: "subnet",
      vault: { vaultName: "kv-team", resourceGroupName: "keys" },
      lockerEndpoint: { subnetId: "subnet", dnsZoneId: "zone" },
    };
    const stack = await record(() => outputsOf(new CycleCloudServer("server", args)));
    assert.ok(stack.resources.every(({ type }) => !/kubernetes|containerservice/.test(type)));
    assert.match(stack.inputs(RUN_COMMAND).source.script, /AzureUSGovernment[^]*"Environment":"usgov"/);
    assert.equal(stack.inputs("Secret", "password").resourceGroupName, "keys");
    assert.ok(stack.one("VirtualMachine").protect);
  });

  it("boots after its roles, the vault's private endpoint and the locker, and mounts after that", async () => {
    const stack = await withServer();
    const awaited = stack.awaitedBy(stack.one("VirtualMachine"));
    const needs = [
      ...stack.all("RoleAssignment").filter(({ name }) => name.includes("cyclecloud")),
      ...["vault", "locker"].map((service) => stack.one("PrivateDnsZoneGroup", service)),
    ];
    assert.deepEqual(
      needs.filter((need) => !awaited.has(need)),
      [],
    );
    const mounts = stack.one(RUN_COMMAND, "mounts");
    assert.ok(stack.awaitedBy(mounts).has(stack.one(RUN_COMMAND, "bootstrap")));
    assert.equal(mounts.inputs.source.script, stack.outputs.mountScript);
    assert.ok(stack.outputs.mountScript.includes(stack.outputs.fstab));
    assert.ok(stack.awaitedBy(stack.one("ResourceGroup", "cyclecloud")).has(stack.one("Subnet", "nodes")));
  });

  it("warns of a release with known vulnerabilities, and of one that the bootstrap does not support", async () => {
    const rulesFor = async (version) => {
      const stack = await withServer({ version });
      return ["outdated-cyclecloud", "untried-cyclecloud"].filter((rule) => warnedAt(stack, rule).length > 0);
    };
    assert.deepEqual(
      [await rulesFor("8.9.1"), await rulesFor(undefined), await rulesFor("8.11.0")],
      [["outdated-cyclecloud"], [], ["untried-cyclecloud"]],
    );
  });

  it("shows a restart in the plan when the heap size is added, and keeps the VM", async () => {
    const { resources } = await withServer();
    const earlier = structuredClone(resources);
    const { inputs } = earlier.find(({ name }) => name.endsWith("cyclecloud-bootstrap"));
    inputs.parameters = inputs.parameters.filter(({ name }) => name === "CYCLECLOUD_VERSION");
    assert.deepEqual(
      compare(earlier, resources).map(({ action, impact, reason }) => [action, impact, reason]),
      [["update", "interrupts", "CycleCloud restarts with the new heap size."]],
    );
  });

  it("can only read the subscription, and only two secrets of the vault", async () => {
    const stack = await withServer();
    const grants = stack.all("RoleAssignment").filter(({ name }) => name.includes("cyclecloud"));
    const scoped = (pattern) => grants.filter(({ inputs }) => pattern.test(inputs.scope));
    const [wide, ...others] = scoped(/^\/subscriptions\/[^/]+$/);
    const reader = stack.one("RoleDefinition", "reader");
    assert.deepEqual([wide.dependencies.includes(reader.urn), others], [true, []]);
    assert.ok(reader.inputs.permissions[0].actions.every((action) => action.endsWith("/read")));
    assert.deepEqual([scoped(/vaults/).length, scoped(/secrets\/.*(password|public-key)/).length], [2, 2]);
    assert.doesNotMatch(JSON.stringify(stack.inputs("RoleDefinition", "operator").permissions), /Authorization/);
  });

  it("passes no secret to the VM, and keeps the password and key in the vault and in secret outputs", async () => {
    const stack = await withServer();
    const { customData } = stack.inputs("VirtualMachine").osProfile;
    const given = atob(customData) + JSON.stringify(stack.all(RUN_COMMAND));
    for (const [output, role] of [
      [stack.outputs.cycleCloudPassword, "cyclecloud-password"],
      [stack.outputs.cycleCloudPrivateKey, "private-key"],
    ]) {
      const secret = revealSecrets(output);
      assert.notEqual(secret, output);
      assert.equal(revealSecrets(stack.inputs("Secret", role)).properties.value, secret);
      assert.ok(!given.includes(secret));
    }
  });

  it("generates no key when one is given", async () => {
    const stack = await withServer({ sshPublicKey: PUBLIC_KEY });
    assert.deepEqual([stack.all("PrivateKey"), stack.outputs.cycleCloud.keyCommand], [[], undefined]);
    assert.equal(revealSecrets(stack.inputs("Secret", "public-key")).properties.value, PUBLIC_KEY);
  });

  it("is reachable through Bastion, as are the login nodes", async () => {
    const stack = await withServer({}, { bastion: true });
    const { url, tunnelCommand, shellCommand } = stack.outputs.cycleCloud;
    assert.equal(url, "https://localhost:8443");
    assert.match(
      tunnelCommand,
      /^az network bastion tunnel .* --name bas-lab .*vm-lab-cyclecloud --resource-port 8443 /,
    );
    assert.match(shellCommand, /^az network bastion ssh .* --username ccadmin --ssh-key ~\/.ssh\/cyclecloud-lab$/);
    assert.match(stack.outputs.bastionSshCommand, / --target-ip-address 10\.100\.127\.254 /);
    assert.equal(stack.inputs("NetworkInterface").ipConfigurations[0].publicIPAddress, undefined);
  });

  it("opens only HTTPS to allowedIps, at the subnet and at the VM", async () => {
    const stack = await withServer({ allowedIps: [OFFICE] });
    for (const group of ["servers", "cyclecloud"]) {
      const rules = stack.inputs("NetworkSecurityGroup", group).securityRules;
      const open = rules.filter(
        ({ access, sourceAddressPrefix }) => access === "Allow" && sourceAddressPrefix !== "VirtualNetwork",
      );
      assert.deepEqual(
        open.map((rule) => [rule.sourceAddressPrefixes, rule.destinationPortRange]),
        [[[OFFICE], "8443"]],
      );
    }
    assert.equal(stack.outputs.cycleCloud.url, "https://198.51.100.254:8443");
  });
});

describe("the shares of a platform with CycleCloud", () => {
  const withShares = (shares, more = {}) =>
    recordPlatform({ ...SMALL, shares, cycleCloud: { enabled: true }, ...more });
  const mountPathsIn = (script) =>
    [.../^FSTAB='([^']*)'/m.exec(script)[1].matchAll(/^\S+ (\S+)/gm)].map(([, path]) => path);
  const parametersOf = (stack) => JSON.parse(stack.outputs.cycleCloudSlurmParameters);

  it("are mounted on the server, except for Lustre, which often has no client for its kernel", async () => {
    const stack = await withShares({ scratch: { kind: "Lustre" } });
    assert.deepEqual(mountPathsIn(stack.inputs(RUN_COMMAND, "mounts").source.script), ["/home", "/sched", "/shared"]);
    assert.ok(mountPathsIn(stack.outputs.mountScript).includes("/scratch"));
  });

  it("are mounted on nodes by the Slurm template at its two paths, and by our script elsewhere", async () => {
    const stack = await withShares({ scratch: { kind: "Lustre" }, more: { mountPath: "/shared2" } });
    assert.deepEqual(mountPathsIn(stack.outputs.cycleCloudMountScript), ["/home", "/scratch", "/shared2"]);
    const { accountName } = stack.inputs("FileShare", "sched");
    const { NFSSchedMountOptions, NFSSharedMountOptions, ...others } = parametersOf(stack);
    assert.deepEqual(others, {
      UseBuiltinSched: false,
      NFSSchedType: "nfs",
      NFSSchedAddress: `${accountName}.file.core.windows.net`,
      NFSSchedExportPath: `/${accountName}/sched`,
      UseBuiltinShared: false,
      NFSType: "nfs",
      NFSAddress: `${accountName}.file.core.windows.net`,
      NFSSharedExportPath: `/${accountName}/shared`,
    });
    for (const options of [NFSSchedMountOptions, NFSSharedMountOptions])
      assert.match(options, /^vers=4,minorversion=1,sec=sys,/);
    assert.deepEqual(warnedAt(stack, "share-not-on-cyclecloud-nodes"), []);
  });

  it("go to the template by path and not by name, Lustre without the prefix that the template adds", async () => {
    const stack = await withShares({
      sched: { inFstab: false },
      shared: { mountPath: "/common" },
      fast: { kind: "Lustre", mountPath: "/shared/", readOnly: true },
    });
    assert.deepEqual(parametersOf(stack), {
      UseBuiltinShared: false,
      NFSType: "lustre",
      NFSAddress: stack.inputs("PersistentVolume", "share-fast").spec.csi.volumeAttributes["mgs-ip-address"],
      NFSSharedExportPath: "",
      NFSSharedMountOptions: "noatime,flock,ro",
    });
    assert.deepEqual(mountPathsIn(stack.outputs.cycleCloudMountScript), ["/common", "/home"]);
  });

  it("are left off the nodes, with a warning, if the template cannot mount them or would hide them", async () => {
    const stack = await withShares({ apps: { kind: "NetApp", mountPath: "/shared/apps" } }, { encryptNfs: true });
    assert.deepEqual([parametersOf(stack), mountPathsIn(stack.outputs.cycleCloudMountScript)], [{}, ["/home"]]);
    assert.deepEqual(warnedAt(stack, "share-not-on-cyclecloud-nodes"), [
      "shares.apps",
      "shares.sched",
      "shares.shared",
    ]);
  });
});
