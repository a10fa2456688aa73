import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as library from "../../components";
import { packageSchema } from "../released/package-schema";
import { COMPONENTS } from "../support/components";
import { errorsOf, pathsOf } from "../support/errors";
import { ROOT } from "../support/files";
import { record } from "../support/record";

/** A renamed component keeps its type token, so that no URN changes. */
const RELEASED_NAMES = { PrometheusCrds: "PrometheusDefinitions" };

describe("the public API", () => {
  it("loads without a compiler from the package's directory, as Pulumi loads a plugin", () => {
    const script = `console.log(typeof require(${JSON.stringify(ROOT)}).SlurmPlatform)`;
    const { stdout, stderr } = spawnSync(process.execPath, ["--eval", script], { env: {}, encoding: "utf8" });
    assert.equal(stdout, "function\n", stderr);
  });

  it("passes Pulumi's schema analyzer, so that other languages can use it", async () => {
    const { resources } = await packageSchema(ROOT, library);
    assert.deepEqual(
      Object.keys(resources).sort(),
      Object.keys(COMPONENTS)
        .map((name) => `azure-slurm:index:${name}`)
        .sort(),
    );
    assert.deepEqual(resources["azure-slurm:index:SlurmPlatform"].requiredInputs, ["admins", "name", "nodeSets"]);
    assert.doesNotMatch(JSON.stringify(resources), /\[object Object\]/);
  });

  for (const [name, [args, kind, invalid, path]] of Object.entries(COMPONENTS)) {
    it(`has a ${name} that works alone, and twice in one program`, async () => {
      const stack = await record(() => void ["first", "second"].map((instance) => new library[name](instance, args)));
      assert.ok(stack.all(kind).length >= 2);
      assert.deepEqual(
        stack.resources.filter(({ parent }) => !parent).map(({ type }) => type),
        Array(2).fill(`azure-slurm:index:${RELEASED_NAMES[name] ?? name}`),
      );
    });

    it(`has a ${name} that rejects an invalid argument before it declares anything`, async () => {
      const stack = await record(() => ({
        paths: pathsOf(errorsOf(() => new library[name]("bad", { ...args, ...invalid }))),
      }));
      assert.deepEqual([stack.outputs.paths, stack.resources], [[path], []]);
    });
  }
});
