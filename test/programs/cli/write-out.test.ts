import assert from "node:assert/strict";
import { existsSync, linkSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeOut } from "../../../programs/cli/write-out";
import { temporaryFolder, writeTemporary } from "../../support/files";

const release = { type: "kubernetes:helm.sh/v3:Release", name: "r", custom: true, inputs: { name: "app", values: {} } };
const plan = (fstab) => ({ formatVersion: 1, offline: true, resources: [release], outputs: { fstab } });
const read = (...path) => readFileSync(join(...path), "utf8");

describe("--out", () => {
  for (const name of ["plan.json", "manifests.yaml", "fstab", "helm/app.values.yaml"]) {
    it(`writes nothing if somebody else's ${name} is in the way`, () => {
      const out = temporaryFolder({ [name]: "{}" });
      assert.throws(() => writeOut(out, plan("a")), new RegExp(`did not write: ${name}`));
      assert.deepEqual([read(out, name), readdirSync(out).length], ["{}", 1]);
    });
  }

  it("does not write through a symbolic link", () => {
    const out = temporaryFolder();
    const target = join(temporaryFolder(), "elsewhere");
    symlinkSync(target, join(out, "fstab"));
    assert.throws(() => writeOut(out, plan("a")), /did not write: fstab/);
    assert.equal(existsSync(target), false);
  });

  it("replaces its own files, and removes an fstab that the plan no longer has", () => {
    const out = temporaryFolder();
    writeOut(out, plan("a"));
    writeOut(out, plan("b"));
    assert.equal(read(out, "fstab"), "b");
    writeOut(out, plan(undefined));
    assert.equal(existsSync(join(out, "fstab")), false);
  });

  it("keeps an fstab that was edited", () => {
    const out = temporaryFolder();
    writeOut(out, plan("a"));
    writeFileSync(join(out, "fstab"), "edited");
    assert.throws(() => writeOut(out, plan("a")), /did not write: fstab/);
  });

  it("replaces the files of a plan that was moved away to be the baseline", () => {
    const out = temporaryFolder();
    writeOut(out, plan("a"));
    renameSync(join(out, "plan.json"), join(out, "before.json"));
    writeOut(out, plan("b"), join(out, "before.json"));
    assert.deepEqual([read(out, "fstab"), JSON.parse(read(out, "before.json"))], ["b", plan("a")]);
  });

  it("refuses to overwrite the baseline, under any name", () => {
    for (const link of [symlinkSync, linkSync]) {
      const out = temporaryFolder();
      writeOut(out, plan("a"));
      const alias = `${writeTemporary("x", "")}.json`;
      link(join(out, "plan.json"), alias);
      assert.throws(() => writeOut(out, plan("b"), alias), /baseline/);
      assert.deepEqual(JSON.parse(read(alias)), plan("a"));
    }
  });
});
