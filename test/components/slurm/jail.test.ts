import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "../../support/files";
import { fileAt, jobPod, roleMounts, workerMounts } from "../../support/pods";
import { recordPlatform } from "../../support/record";
import { EVERYTHING } from "../../support/stacks";

describe("the jail", () => {
  let stack;
  const sets = Object.keys(EVERYTHING.nodeSets);
  before(async () => (stack = await recordPlatform(EVERYTHING)));

  it("is filled from Soperator's image by this package's own Job", () => {
    const { container, volumes } = jobPod(stack, "fill-jail");
    const { name } = container.volumeMounts.find(({ mountPath, readOnly }) => mountPath === "/mnt/jail" && !readOnly);
    assert.equal(container.image, stack.inputs("SlurmCluster").spec.populateJail.image);
    assert.equal(volumes.find((volume) => volume.name === name).persistentVolumeClaim.claimName, "share-jail");
  });

  it("is filled by one pod at a time, which is not the first to be evicted, and has four hours", () => {
    const { metadata, spec } = stack.inputs("Job", "fill-jail");
    assert.deepEqual(Object.keys(jobPod(stack, "fill-jail").container.resources.requests), ["cpu", "memory"]);
    assert.deepEqual(
      [spec.podReplacementPolicy, spec.activeDeadlineSeconds, metadata.annotations["pulumi.com/timeoutSeconds"]],
      ["Failed", 14_400, "14400"],
    );
  });

  it("is filled with no share mounted in it, since a fill deletes whatever the image lacks", () => {
    const paths = jobPod(stack, "fill-jail").container.volumeMounts.map(({ mountPath }) => mountPath);
    assert.deepEqual(
      paths.filter((path) => path.startsWith("/mnt/jail")),
      ["/mnt/jail"],
    );
  });

  it("mounts each single file from its own volume, so that a change to another file does not delete it", () => {
    const mounts = [
      ...["controller", "login"].flatMap((role) => roleMounts(stack, role)),
      ...sets.flatMap((set) => workerMounts(stack, set)),
    ].filter(({ subPath }) => subPath !== undefined);
    assert.ok(mounts.some(({ mountPath }) => mountPath === "/etc/nccl.conf"));
    for (const mount of mounts) {
      assert.deepEqual(mount.volumeSource.configMap.items, [{ key: mount.subPath, path: mount.subPath }], mount.name);
      assert.ok(fileAt(stack, [mount], mount.mountPath), mount.name);
    }
  });

  it("lets users start containers, by a sysctl that each worker sets on its node where the kernel has it", () => {
    for (const set of sets) {
      const [{ command, volumeMounts, securityContext }] = stack.inputs("NodeSet", set).spec.customInitContainers;
      const [{ name, mountPath, readOnly }] = volumeMounts;
      // Soperator gives a pod only the volumes that slurmd mounts.
      const { volumeSource } = workerMounts(stack, set).find((mount) => mount.name === name);
      assert.equal(
        command.at(-1).replace(mountPath, volumeSource.hostPath.path),
        "/proc/sys/kernel/apparmor_restrict_unprivileged_userns",
      );
      assert.ok(securityContext.privileged && !readOnly);

      const directory = temporaryFolder({ restricted: "1\n" });
      for (const file of ["restricted", "absent"])
        execFileSync(command[0], [...command.slice(1, -1), join(directory, file)]);
      assert.deepEqual(
        [readdirSync(directory), readFileSync(join(directory, "restricted"), "utf8")],
        [["restricted"], "0\n"],
      );
    }
  });
});
