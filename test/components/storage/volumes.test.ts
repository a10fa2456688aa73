import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MountVolumes } from "../../../components";
import { temporaryFolder } from "../../support/files";
import { record, recordPlatform } from "../../support/record";
import { EVERYTHING, LARGE, SMALL } from "../../support/stacks";

describe("the shares' volumes", () => {
  let stack, volumes;
  before(async () => {
    stack = await recordPlatform(LARGE);
    volumes = stack.all("PersistentVolume").map(({ inputs }) => inputs);
  });

  it("are retained, and neither chmod nor chown what they mount", () => {
    assert.equal(volumes.length, 6);
    for (const { spec } of volumes) {
      const { protocol, mountPermissions, fsGroupChangePolicy } = spec.csi.volumeAttributes;
      assert.deepEqual(
        [spec.persistentVolumeReclaimPolicy, protocol, mountPermissions, fsGroupChangePolicy],
        ["Retain", "nfs", "0", "None"],
      );
    }
  });

  it("each have their own handle, and leave out the options that the driver adds", () => {
    assert.equal(new Set(volumes.map(({ spec }) => spec.csi.volumeHandle)).size, volumes.length);
    assert.doesNotMatch(volumes.flatMap(({ spec }) => spec.mountOptions).join(), /vers|sec=|_netdev|nofail/);
  });

  it("cache the jail's attributes for less time than Soperator waits, and mount a read-only share with ro", () => {
    const optionsOf = (share) => stack.inputs("PersistentVolume", `share-${share}`).spec.mountOptions;
    assert.deepEqual(
      optionsOf("jail").filter((option) => option.startsWith("actimeo")),
      ["actimeo=15"],
    );
    assert.deepEqual([optionsOf("archive").includes("ro"), optionsOf("home").includes("ro")], [true, false]);
  });

  it("stay as they are when a share grows", async () => {
    const objects = (recording) => [...recording.all("PersistentVolume"), ...recording.all("PersistentVolumeClaim")];
    assert.deepEqual(
      objects(await recordPlatform({ ...SMALL, shares: { home: { sizeGiB: 9000 } } })),
      objects(await recordPlatform(SMALL)),
    );
  });

  it("use Kubernetes' own NFS client for a server that is not Azure Files", async () => {
    const mount = { server: "10.20.0.4", exportPath: "/lab", mountPath: "/lab", options: ["vers=3", "nofail"] };
    const alone = await record(() => void new MountVolumes("lab", { namespace: "team", volumes: { lab: { mount } } }));
    const { nfs, mountOptions, claimRef } = alone.inputs("PersistentVolume").spec;
    assert.deepEqual(
      [nfs, mountOptions, claimRef],
      [{ server: "10.20.0.4", path: "/lab" }, ["vers=3"], { namespace: "team", name: "share-lab" }],
    );
  });

  describe("are prepared by a Job, which", () => {
    const modeOf = (path) => (statSync(path).mode & 0o7777).toString(8);
    const runJob = (share, root) => {
      const [{ command, volumeMounts }] = stack.inputs("Job", share).spec.template.spec.containers;
      const [shell, ...args] = command.map((word) => (word === volumeMounts[0].mountPath ? root : word));
      execFileSync(shell, args);
    };

    it("creates the controller's directory where only root can enter, and keeps it on a second run", () => {
      const root = temporaryFolder();
      chmodSync(root, 0o777);
      const { folderName } = stack.inputs("PersistentVolume", "private-sched").spec.csi.volumeAttributes;
      const directory = join(root, folderName);
      runJob("sched", root);
      writeFileSync(join(directory, "job_state"), "queue");
      runJob("sched", root);
      assert.deepEqual(
        [modeOf(root), modeOf(join(directory, "..")), readFileSync(join(directory, "job_state"), "utf8")],
        ["755", "700", "queue"],
      );
    });

    it("makes a new /shared sticky, and keeps a mode that has been changed", () => {
      for (const [before, after] of [
        ["777", "1777"],
        ["755", "755"],
        ["2775", "2775"],
      ]) {
        const root = temporaryFolder();
        chmodSync(root, before);
        runJob("shared", root);
        assert.equal(modeOf(root), after);
      }
    });

    it("runs only on writable Files and Blob shares, and not on the jail", async () => {
      const jobs = (await recordPlatform(EVERYTHING)).all("Job").map(({ inputs }) => inputs.metadata.name);
      assert.deepEqual(
        jobs.filter((name) => name.startsWith("setup-")),
        ["setup-cold", "setup-home", "setup-sched", "setup-shared"],
      );
    });

    it("lets only root write to a new /home, and keeps a mode that has been changed", () => {
      for (const [before, after] of [
        ["777", "755"],
        ["1777", "1777"],
        ["750", "750"],
      ]) {
        const root = temporaryFolder();
        chmodSync(root, before);
        runJob("home", root);
        assert.equal(modeOf(root), after);
      }
    });
  });
});
