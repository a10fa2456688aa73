import { version } from "@pulumi/pulumi/package.json";
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { azureSlurm } from "../../support/cli";
import { ROOT, temporaryProject } from "../../support/files";
import { azureSlurmInProcess } from "../../support/in-process";

const PROGRAM = `const pulumi = require("@pulumi/pulumi");
  const transforms = [({ props, opts }) => ({ props: { ...props, transformed: true }, opts })];
  new pulumi.CustomResource("t:m:Thing", "thing", {}, { transforms });`;

function project(files = {}) {
  return temporaryProject({ "Pulumi.yaml": "name: theirs\nruntime: nodejs\n", "index.js": PROGRAM, ...files });
}

describe("a plan on a Pulumi SDK that has changed", () => {
  /** Applies the change in the program's process, before any code of this package loads. */
  function planWith(change, program = PROGRAM) {
    const directory = project({
      "index.js": program,
      "change.js": `const sdk = (path) => require("@pulumi/pulumi/" + path);
        if (process.send) { sdk("index"); ${change} }`,
    });
    const preloads = [require.resolve("../../support/lazy-sdk.cjs"), join(directory, "change.js")];
    const env = { NODE_OPTIONS: preloads.map((file) => `--require ${JSON.stringify(file)}`).join(" ") };
    return azureSlurmInProcess(["plan", "--cwd", directory], { env });
  }

  const CHANGES = {
    "a module that is gone": [
      `Object.defineProperty(require.cache[require.resolve("@pulumi/pulumi/runtime/mocks")], "exports", {
        get() { throw new Error("Cannot find module"); },
      });`,
      /its module runtime\/mocks cannot be loaded/,
    ],
    "an export that is gone": [`delete sdk("runtime/state").getStore;`, /its module runtime\/state lacks getStore/],
    "a message field that is gone": [
      `delete sdk("proto/resource_pb").RegisterResourceRequest.prototype.getIgnorechangesList;`,
      /reading a resource registration failed, because .*getIgnorechangesList/,
    ],
    "a transform option that is gone": [
      `delete sdk("proto/resource_pb").TransformResourceOptions.prototype.setRetainOnDelete;`,
      /calling a transform failed, because .*setRetainOnDelete/,
    ],
    "a log that ignores the engine": [
      `sdk("runtime/settings").getEngine = () => undefined;`,
      /does not deliver logged warnings and errors/,
    ],
    "an error that is logged past the engine": [
      "",
      /logged an error that was not delivered/,
      `require("@pulumi/pulumi/runtime/settings").getEngine = () => undefined;
        require("@pulumi/pulumi").log.error("lost");`,
    ],
    "a new call to the monitor": [
      `sdk("proto/resource_grpc_pb").ResourceMonitorService.registerNovelty = {};`,
      /the call registerNovelty, which is not simulated/,
      `require("@pulumi/pulumi").runtime.getMonitor().registerNovelty({}, () => {});`,
    ],
  };
  for (const [subject, [change, problem, program]] of Object.entries(CHANGES)) {
    it(`fails on ${subject}, and names the SDK's version`, async () => {
      const { status, stderr } = await planWith(change, program);
      assert.match(stderr, problem);
      assert.ok(stderr.includes(`cannot run on @pulumi/pulumi ${version}`), stderr);
      assert.doesNotMatch(stderr, /\n\s+at /);
      assert.equal(status, 3);
    });
  }
});

describe("a plan where npm has installed a package twice", () => {
  const copyPackage = (name, directory) =>
    cpSync(join(ROOT, "node_modules", name), join(directory, "node_modules", name), { recursive: true });

  it("applies transforms when this package has another copy of gRPC and protobuf than Pulumi", () => {
    const directory = project();
    const installed = join(directory, "azure-slurm");
    for (const path of ["dist", "package.json"]) cpSync(join(ROOT, path), join(installed, path), { recursive: true });
    for (const name of ["@grpc/grpc-js", "google-protobuf"]) copyPackage(name, installed);

    const command = [join(installed, "dist/programs/cli/main.js"), "plan", "--cwd", directory, "--format", "json"];
    const { errors, resources } = JSON.parse(spawnSync(process.execPath, command, { encoding: "utf8" }).stdout);
    assert.deepEqual(errors, []);
    assert.deepEqual(resources[0].inputs, { transformed: true });
  });

  it("fails on an error that the program logs through its own copy of the SDK", () => {
    const directory = project({
      "Pulumi.yaml": "name: theirs\nruntime: nodejs\nmain: program\n",
      "program/index.js": `${PROGRAM} pulumi.log.error("from the copy");`,
    });
    copyPackage("@pulumi/pulumi", join(directory, "program"));
    const { status, stderr } = azureSlurm(["plan", "--cwd", directory]);
    assert.equal(status, 2);
    assert.match(stderr, /^The stack "dev" has 1 error:\n {2}from the copy\n/);
  });
});
