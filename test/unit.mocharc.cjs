// The settings of `npm test`, which builds the package first.
const { readFileSync } = require("node:fs");
const { availableParallelism } = require("node:os");
const { parse } = require("yaml");

const common = parse(readFileSync(require.resolve("../.mocharc.yaml"), "utf8"));

module.exports = {
  ...common,
  require: [
    "./test/support/transpiler.cjs",
    "./test/support/compiled.cjs",
    "./test/support/workers.ts",
    "./test/support/child-processes.ts",
  ],
  // A still larger young generation saves about a tenth of the time of the files that record stacks.
  "node-option": common["node-option"].map((option) => option.replace(/(?<=semi-space-size=)\d+/, "192")),
  parallel: true,
  // Each worker needs up to 3 GB of memory.
  jobs: Math.min(availableParallelism(), 4),
  // test/compiling.cjs runs these.
  ignore: [
    "test/released/released.test.ts",
    "test/released/api.test.ts",
    "test/programs/generate.test.ts",
    "test/docs.test.ts",
  ],
  // The folders with the slowest files come first, so that no worker is left to finish one alone.
  spec: [
    "test/compiling.cjs",
    "test/released/**/*.test.ts",
    "test/*.test.ts",
    "test/programs/**/*.test.ts",
    "test/!(released|programs|integration|cluster|operators)/**/*.test.ts",
  ],
};
