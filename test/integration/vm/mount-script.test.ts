import assert from "node:assert/strict";
import { renderFstab, renderMountScript } from "../../../components";
import { startVm } from "../rig/vm";

const share = (mountPath, more = {}) => ({ server: "files.example.org", exportPath: "/export", mountPath, ...more });
const OWN_LINE = "LABEL=root / ext4 defaults 0 1";

// What the script mounts and unmounts is tested against a real server, in nfs.test.ts.
describe("the mount script", () => {
  let vm;
  const attempt = (...mounts) => vm.runScript(renderMountScript(mounts));
  const apply = async (...mounts) => {
    const { status, output } = await attempt(...mounts);
    assert.equal(status, 0, output);
  };
  const entries = async () => (await vm.read("/etc/fstab")).split("\n").filter((line) => !line.startsWith("#"));

  beforeEach(async () => (vm = await startVm()));
  afterEach(() => vm?.stop());

  it("installs only the clients that are needed, Lustre's in the newest release for this kernel", async () => {
    await apply(share("/srv/a", { type: "lustre" }), share("/srv/b", { type: "aznfs" }));
    const packages = (await vm.calls(" install ")).map((call) => call.split(" ").pop());
    assert.deepEqual(packages, ["aznfs", `amlfs-lustre-client-2.16.1=${await vm.exec("uname", ["-r"])}`]);
  });

  it("does nothing the second time", async () => {
    await apply(share("/srv/a"));
    const inode = await vm.exec("stat", ["--format=%i", "/etc/fstab"]);
    await vm.inject();
    await apply(share("/srv/a"));
    assert.deepEqual([await vm.calls("apt-get"), await vm.calls("mount --target")], [[], []]);
    assert.equal(await vm.exec("stat", ["--format=%i", "/etc/fstab"]), inode);
  });

  it("writes additions, changes and removals into its block, and keeps the lines around it", async () => {
    await apply(share("/srv/kept"), share("/srv/changed"), share("/srv/changed/inner"), share("/srv/gone"));
    await vm.shell("printf '/dev/sdc /data xfs defaults 0 0' >>/etc/fstab");
    const next = [
      share("/srv/kept"),
      share("/srv/changed", { readOnly: true }),
      share("/srv/changed/inner"),
      share("/srv/new"),
    ];
    await apply(...next);
    const own = [OWN_LINE, "/dev/sdc /data xfs defaults 0 0"];
    assert.deepEqual(await entries(), [...own, ...renderFstab(next).trim().split("\n")]);
    await apply();
    assert.deepEqual(await entries(), own);
  });

  for (const [what, line, message] of [
    ["another line for the same path", "/dev/sdc /srv/a/ xfs defaults 0 0", /line of its own for: \/srv\/a\./],
    ["half a block", "# END azure-slurm", /only half of the two/],
  ]) {
    it(`leaves an fstab alone that has ${what}`, async () => {
      await vm.put("/etc/fstab", `${OWN_LINE}\n${line}\n`);
      const { status, output } = await attempt(share("/srv/a"));
      assert.deepEqual([status, await vm.read("/etc/fstab")], [1, `${OWN_LINE}\n${line}`]);
      assert.match(output, message);
    });
  }
});
