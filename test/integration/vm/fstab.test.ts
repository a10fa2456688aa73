import fc from "fast-check";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { renderFstab } from "../../../components";
import { mounts, SEEDED } from "../../support/arbitraries";
import { temporaryFolder, writeTemporary } from "../../support/files";
import { recordPlatform } from "../../support/record";
import { EVERYTHING, LARGE } from "../../support/stacks";
import { tool } from "../rig/environment";

function findmnt(fstab) {
  const args = [
    "--tab-file",
    writeTemporary("fstab", fstab),
    "--json",
    "--output",
    "SOURCE,TARGET,FSTYPE,OPTIONS,FREQ,PASSNO",
  ];
  return JSON.parse(execFileSync(tool("findmnt"), args, { encoding: "utf8", env: { LC_ALL: "C.UTF-8" } })).filesystems;
}

/** The mount units that systemd generates from an fstab, each with the target that wants or requires it. */
function systemdUnits(fstab) {
  const directory = temporaryFolder();
  const env = {
    SYSTEMD_FSTAB: writeTemporary("fstab", fstab),
    SYSTEMD_PROC_CMDLINE: "",
    SYSTEMD_LOG_TARGET: "console",
  };
  execFileSync(tool("systemd-fstab-generator"), [directory, directory, directory], { env });
  const links = [
    "remote-fs.target.wants",
    "remote-fs.target.requires",
    "local-fs.target.wants",
    "local-fs.target.requires",
  ];
  return readdirSync(directory)
    .filter((unit) => unit.endsWith(".mount"))
    .map((unit) => {
      const settings = [...readFileSync(join(directory, unit), "utf8").matchAll(/^(What|Where|Type|Options)=(.*)$/gm)];
      const linkedFrom = links.filter((link) => existsSync(join(directory, link, unit)));
      return { ...Object.fromEntries(settings.map(([, key, value]) => [key, value])), linkedFrom };
    });
}

describe("our fstab", () => {
  let fstab;
  before(async () => ({ fstab } = (await recordPlatform(LARGE)).outputs));

  it("gives findmnt and systemd every kind of file system, none of which can stop a boot", async () => {
    const { fstab: all } = (await recordPlatform(EVERYTHING)).outputs;
    const types = Object.fromEntries(findmnt(all).map(({ target, fstype }) => [target, fstype]));
    assert.deepEqual(
      [types["/apps"], types["/cold"], types["/home"], types["/scratch"]],
      ["nfs", "nfs", "aznfs", "lustre"],
    );
    const units = systemdUnits(all);
    assert.deepEqual(units.map(({ Where }) => Where).sort(), Object.keys(types).sort());
    assert.deepEqual(
      units.flatMap(({ linkedFrom }) => linkedFrom).filter((link) => link !== "remote-fs.target.wants"),
      [],
    );
  });

  it("gives findmnt every share but the jail, with a nested one after its parent", () => {
    const read = findmnt(fstab);
    assert.deepEqual(
      read.map(({ target }) => target),
      ["/home", "/sched", "/shared", "/shared/old lab"],
    );
    for (const { source, fstype, options, freq, passno } of read) {
      assert.match(source, /^(\w+)\.file\.core\.windows\.net:\/\1\/[a-z]+$/);
      assert.match(options, /^vers=4,minorversion=1,sec=sys,.*,_netdev,nofail$/);
      assert.deepEqual([fstype, freq, passno], ["nfs", 0, 0]);
    }
  });

  it("makes systemd mount each share after the network, and boot without it", () => {
    const units = systemdUnits(fstab);
    assert.deepEqual(units.map(({ Where }) => Where).sort(), ["/home", "/sched", "/shared", "/shared/old lab"]);
    for (const { Type, linkedFrom } of units) assert.deepEqual([Type, linkedFrom], ["nfs", ["remote-fs.target.wants"]]);
    assert.match(units.find(({ Where }) => Where === "/shared/old lab").Options, /,ro,/);
  });

  it("is a network file system to systemd under TLS too, whose type it does not know", async () => {
    const units = systemdUnits((await recordPlatform({ ...LARGE, encryptNfs: true })).outputs.fstab);
    assert.equal(units.length, 4);
    for (const { Type, linkedFrom } of units)
      assert.deepEqual([Type, linkedFrom], ["aznfs", ["remote-fs.target.wants"]]);
  });

  it("gives findmnt back whatever paths were rendered", () => {
    const property = fc.property(mounts, (given) => {
      assert.deepEqual(
        new Map(findmnt(renderFstab(given)).map(({ target, source }) => [target, source])),
        new Map(given.map(({ mountPath, server, exportPath }) => [mountPath, `${server}:${exportPath}`])),
      );
    });
    fc.assert(property, SEEDED);
  });
});
