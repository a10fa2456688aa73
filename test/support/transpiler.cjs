// `mocha --require` this file in place of ts-node/register, and esbuild transpiles the tests in a fraction of the time.
// Use it only with `./compiled.cjs`, because the rules run much slower with the getters that esbuild makes of exports.
const { transformSync } = require("esbuild");
const { register } = require("ts-node");
const tsconfig = require("../../tsconfig.json");

/** ts-node's interface for a transpiler. */
exports.create = () => ({
  transpile(source, { fileName }) {
    const options = { loader: "ts", format: "cjs", sourcemap: "external", sourcefile: fileName, tsconfigRaw: tsconfig };
    const { code, map } = transformSync(source, options);
    return { outputText: code, sourceMapText: map };
  },
});

register({ transpiler: __filename });
