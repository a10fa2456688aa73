// Loads the test files that compile the package's types. `npm test` runs this file in their place, so that one worker
// gets them all, and parses the providers' types only once.
const { after } = require("mocha");
const { join } = require("node:path");
const { forgetParsedFiles, shareWithLibraries } = require("./support/typescript");
const { ignore: files } = require("./unit.mocharc.cjs");

shareWithLibraries();
for (const file of files) require(join(__dirname, "..", file));
after(forgetParsedFiles);
