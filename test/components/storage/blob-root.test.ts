import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MountVolumes } from "../../../components";
import { errorsOf, pathsOf, warnedAt } from "../../support/errors";
import { temporaryFolder } from "../../support/files";
import { recordPlatform } from "../../support/record";
import { SMALL } from "../../support/stacks";

describe("the root of a Blob share", () => {
  let stack;
  before(async () => {
    const shares = { cold: { kind: "Blob" }, frozen: { kind: "Blob", readOnly: true } };
    stack = await recordPlatform({ ...SMALL, shares });
  });

  function modeAfterJob(mode, files = []) {
    const root = temporaryFolder();
    for (const file of files) writeFileSync(join(root, file), "");
    chmodSync(root, mode);
    const [{ command, volumeMounts }] = stack.inputs("Job", "cold").spec.template.spec.containers;
    const [shell, ...args] = command.map((word) => (word === volumeMounts[0].mountPath ? root : word));
    execFileSync(shell, args);
    return (statSync(root).mode & 0o7777).toString(8);
  }

  it("is made world-readable while it is new, before Slurm mounts it", () => {
    assert.equal(modeAfterJob(0o750), "755");
    assert.ok(stack.awaitedBy(stack.one("SlurmCluster")).has(stack.one("Job", "cold")));
  });

  it("keeps its mode once it holds files, or the mode has been changed", () => {
    assert.deepEqual(
      [modeAfterJob(0o750, [".hidden"]), modeAfterJob(0o700), modeAfterJob(0o777)],
      ["750", "700", "777"],
    );
  });

  it("cannot be both world-readable and root-owned", () => {
    const mount = { server: "10.20.0.4", exportPath: "/lab", mountPath: "/lab" };
    const volumes = { lab: { mount, worldReadable: true, rootOwned: true } };
    assert.deepEqual(pathsOf(errorsOf(() => new MountVolumes("lab", { namespace: "team", volumes }))), [
      "volumes.lab.worldReadable",
    ]);
  });

  it("gets a warning if it is read-only, because its mode cannot be changed then", () => {
    const warned = warnedAt(stack, "closed-blob-share");
    assert.deepEqual([warned, stack.all("Job", "frozen")], [["shares.frozen.readOnly"], []]);
  });
});
