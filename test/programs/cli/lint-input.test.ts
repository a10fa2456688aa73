import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { isSkipped, readInput } from "../../../programs/cli/lint/input";
import { temporaryFolder } from "../../support/files";
import { SERVICE } from "../../support/manifest-forms";

function read(folder, ...paths) {
  const { files, errors } = readInput(paths.map((path) => join(folder, path)));
  const names = (some) => some.map(({ file }) => relative(folder, file) || ".");
  return {
    checked: names(files.filter(({ manifests }) => manifests.length > 0)),
    skipped: names(files.filter(isSkipped)),
    refused: names(errors),
  };
}

describe("the paths that lint is given", () => {
  it("reads hidden directories as kubectl does, but not other tools' caches", () => {
    const folder = temporaryFolder({
      ".deploy/a.YML": SERVICE,
      ".github/workflows/ci.yml": "on: push",
      ".git/a.yaml": "{",
      "node_modules/a.yaml": "{",
      "notes.txt": "{",
    });
    assert.deepEqual(read(folder, "."), {
      checked: [".deploy/a.YML"],
      skipped: [".github/workflows/ci.yml"],
      refused: [],
    });
  });

  it("follows links, reads each file once, and reports a link that leads nowhere", () => {
    const folder = temporaryFolder({ "a/a.yaml": SERVICE, "base/b.yaml": SERVICE });
    symlinkSync("../base", join(folder, "a/base"));
    symlinkSync(".", join(folder, "a/loop"));
    symlinkSync("a.yaml", join(folder, "a/same.yaml"));
    symlinkSync("gone.yaml", join(folder, "a/dangling.yaml"));
    assert.deepEqual(read(folder, "a", "base/b.yaml"), {
      checked: ["a/a.yaml", "a/base/b.yaml"],
      skipped: [],
      refused: ["a/dangling.yaml"],
    });
  });

  const WITHOUT_OBJECT = {
    "an empty file": "",
    "a file of comments": "---\n# Source: chart/a.yaml\n",
    "an empty List": "{ apiVersion: v1, kind: List, items: [] }",
    "a failed download": "404: Not Found",
  };
  for (const [subject, content] of Object.entries(WITHOUT_OBJECT)) {
    it(`refuses ${subject} that is named, and skips it in a directory`, () => {
      const folder = temporaryFolder({ "a.yaml": SERVICE, "b.yaml": content });
      assert.deepEqual(read(folder, "b.yaml").refused, ["b.yaml"]);
      assert.deepEqual(read(folder, "a.yaml", "b.yaml"), { checked: ["a.yaml"], skipped: [], refused: ["b.yaml"] });
      assert.deepEqual(read(folder, "."), { checked: ["a.yaml"], skipped: ["b.yaml"], refused: [] });
    });
  }

  it("skips a well-known file that a glob names beside manifests, but refuses it alone", () => {
    const folder = temporaryFolder({ "a.yaml": SERVICE, "values.yaml": "a: 1", "kustomization.yaml": "resources: []" });
    const others = ["kustomization.yaml", "values.yaml"];
    assert.deepEqual(read(folder, "a.yaml", ...others), { checked: ["a.yaml"], skipped: others, refused: [] });
    assert.deepEqual(read(folder, ...others).refused, others);
  });

  it("refuses a directory without an object, and a failed command's output in a directory", () => {
    const folder = temporaryFolder({ "a/a.yaml": SERVICE, "a/b.yaml": "Error: no chart", "chart/values.yaml": "a: 1" });
    assert.deepEqual(read(folder, "a", "chart").refused, ["chart", "a/b.yaml"]);
  });

  it("reads a named file whatever its extension", () => {
    assert.deepEqual(read(temporaryFolder({ "a.txt": SERVICE }), "a.txt").checked, ["a.txt"]);
  });
});
