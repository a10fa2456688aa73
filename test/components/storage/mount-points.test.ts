import assert from "node:assert/strict";
import { mountClashErrors } from "../../../components/validation/mounts";
import { pathsOf } from "../../support/errors";

const mountPoint = (name, mountPath, more = {}) => ({ path: [name], label: `the mount ${name}`, mountPath, ...more });

describe("mount points", () => {
  it("clash on one directory however it is spelled, at the argument that the user wrote", () => {
    const errors = mountClashErrors([mountPoint("a.b", "//data/"), mountPoint("c", "/data", { isDefault: true })]);
    assert.deepEqual(
      errors.map(({ path, value }) => [path, value]),
      [[["a.b"], "//data/"]],
    );
    assert.match(errors[0].message, /the mount c/);
  });

  it("may be nested, except inside a read-only mount", () => {
    const errors = mountClashErrors([
      mountPoint("writable", "/work"),
      mountPoint("inWritable", "/work/lab"),
      mountPoint("inReadOnly", "/data/lab"),
      mountPoint("readOnly", "/data", { readOnly: true }),
      mountPoint("sibling", "/database"),
    ]);
    assert.deepEqual(pathsOf(errors), ["inReadOnly"]);
  });
});
