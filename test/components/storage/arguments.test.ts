import * as pulumi from "@pulumi/pulumi";
import assert from "node:assert/strict";
import { LustreDriver, MountVolumes, SharedStorage, ShareSnapshots } from "../../../components";
import { errorsOf, pathsOf, warnedAt } from "../../support/errors";
import { record } from "../../support/record";

const SCOPE = { name: "lab", resourceGroupName: "rg", location: "westus3" };
const ENDPOINT = { subnetId: "subnet", dnsZoneId: "zone" };
const NETWORK = {
  endpoint: ENDPOINT,
  blobEndpoint: ENDPOINT,
  netAppSubnetId: "netapp",
  netAppClients: ["10.100.0.0/16"],
  lustreSubnetId: "lustre",
};

const storageWith = (args) => new SharedStorage("files", { ...SCOPE, ...NETWORK, ...args });
const errorsWith = (args) => errorsOf(() => storageWith(args));
const recordWith = (args) => record(() => void storageWith(args));

describe("the arguments of SharedStorage alone", () => {
  it("are refused with a suggestion if a key is misspelled", () => {
    const errors = errorsWith({ shares: { data: { sizeGb: 4000 } } });
    assert.deepEqual(pathsOf(errors), ["shares.data.sizeGb"]);
    assert.match(errors[0].message, /Did you mean "sizeGiB"/);
  });

  it("may name a kind in any letter case", async () => {
    const stack = await recordWith({ shares: { data: { kind: "netapp" } } });
    assert.equal(stack.inputs("CapacityPoolVolume").usageThreshold, 2 ** 40);
  });

  it("are refused if Premium storage does not have the redundancy", () => {
    assert.deepEqual(pathsOf(errorsWith({ redundancy: "GRS", shares: { data: {} } })), ["redundancy"]);
  });

  it("are refused if the shares are missing, or a share is not a map", () => {
    assert.deepEqual(pathsOf(errorsWith({})), ["shares"]);
    assert.deepEqual(pathsOf(errorsWith({ shares: { data: 100 } })), ["shares.data"]);
  });

  for (const [kind, missing] of [
    ["Files", ["endpoint"]],
    ["Blob", ["blobEndpoint"]],
    ["NetApp", ["netAppClients", "netAppSubnetId"]],
    ["Lustre", ["lustreSubnetId"]],
  ] as const) {
    it(`must have ${missing.join(" and ")} for a ${kind} share`, () => {
      const args = Object.fromEntries(Object.keys(NETWORK).map((key) => [key, undefined]));
      assert.deepEqual(pathsOf(errorsWith({ ...args, shares: { data: { kind } } })), missing);
    });
  }

  it("are refused if a NetApp client is not an address range", () => {
    const errors = errorsWith({ netAppClients: ["10.0.0.0/8", "lab"], shares: { data: { kind: "NetApp" } } });
    assert.deepEqual(pathsOf(errors), ["netAppClients.1"]);
  });

  it("are refused if a share has another kind's key, and the error names the kinds that have it", () => {
    const errors = errorsWith({ shares: { cold: { kind: "Blob", sizeGiB: 100 } } });
    assert.deepEqual(pathsOf(errors), ["shares.cold.sizeGiB"]);
    assert.match(errors[0].message, /for Files, NetApp,? and Lustre shares/);
  });

  it("are refused if two shares have one mount path, at the share that set it", () => {
    const errors = errorsWith({ shares: { apps: { mountPath: "/data/" }, data: {} } });
    assert.deepEqual(pathsOf(errors), ["shares.apps.mountPath"]);
  });

  it("get warnings for a Blob share that only root can read, and for a share that is not encrypted", async () => {
    const shares = { cold: { kind: "Blob", readOnly: true }, data: { readOnly: true }, fast: { kind: "Lustre" } };
    const stack = await recordWith({ shares, encryptNfs: true });
    assert.deepEqual(warnedAt(stack, "closed-blob-share"), ["shares.cold.readOnly"]);
    assert.deepEqual(warnedAt(stack, "unencrypted-mount"), ["shares.cold", "shares.fast"]);
    assert.deepEqual((await recordWith({ shares: { cold: { kind: "Blob" } } })).warnings, []);
  });
});

describe("the arguments of MountVolumes alone", () => {
  const MOUNT = { server: "10.20.0.4", exportPath: "/lab", mountPath: "/lab" };
  const volumesWith = (lab) => new MountVolumes("lab", { namespace: "team", volumes: { lab } });

  it("are refused before anything is created if a plain mount is invalid", () => {
    const errors = errorsOf(() => volumesWith({ mount: { ...MOUNT, exportPath: "lab", type: "aznfs" }, stiky: true }));
    assert.deepEqual(pathsOf(errors), [
      "volumes.lab.mount.azureFiles",
      "volumes.lab.mount.exportPath",
      "volumes.lab.stiky",
    ]);
  });

  it("may have Outputs inside a mount", async () => {
    const stack = await record(() => {
      volumesWith({ mount: { ...MOUNT, server: pulumi.output("nas.example.org"), options: [pulumi.output("hard")] } });
    });
    const { nfs, mountOptions } = stack.inputs("PersistentVolume").spec;
    assert.deepEqual([nfs.server, mountOptions], ["nas.example.org", ["hard"]]);
  });
});

describe("the arguments of ShareSnapshots alone", () => {
  it("are refused if they lack the account, or keep more snapshots than a share holds", () => {
    const snapshotsWith = (args) => new ShareSnapshots("snapshots", { ...SCOPE, shareNames: ["data"], ...args });
    const errors = errorsOf(() => snapshotsWith({ namespace: "team", oidcIssuerUrl: "url", keepDays: 180 }));
    assert.deepEqual(pathsOf(errors), ["accountId", "accountName", "keepDays"]);
  });
});

describe("the arguments of LustreDriver alone", () => {
  it("are refused if a key is misspelled, or the version is too old", () => {
    const driverWith = (args) => new LustreDriver("lustre", args);
    const errors = errorsOf(() => driverWith({ version: "v0.5.0", ubuntuClient: "2.15.8-39-g2d32b59" }));
    assert.deepEqual(pathsOf(errors), ["ubuntuClient", "version"]);
  });
});
