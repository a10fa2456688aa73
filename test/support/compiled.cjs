// `mocha --require` this file after a build, and the tests import the package from dist in place of its sources.
// That saves each worker from compiling them again, and lets the tests and the command share one loaded copy.
const Module = require("node:module");
const { join, relative } = require("node:path");

const ROOT = join(__dirname, "../..");
const SOURCE = /^((components|policies|programs)[\\/].*)\.ts$/;

const resolveFilename = Module._resolveFilename;
Module._resolveFilename = function (...args) {
  const file = resolveFilename.apply(this, args);
  const source = file.endsWith(".ts") && SOURCE.exec(relative(ROOT, file));
  return source ? join(ROOT, "dist", `${source[1]}.js`) : file;
};
