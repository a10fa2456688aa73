// Removes the refresh option from Pulumi.yaml if the stack has a failure that a refresh would make Pulumi forget.
// Pulumi's action has no way to pass --refresh=false.
//
//   retry-without-refresh.cjs STACK
const { execFileSync } = require("node:child_process");
const { readFileSync, writeFileSync } = require("node:fs");
const { parseDocument } = require("yaml");

/** Other types need no such care: a failed Job, for one, runs again after a refresh too. */
const FORGOTTEN_TYPES = /^(azure-native:|kubernetes:helm\.sh\/v3:Release$)/;

const state = execFileSync("pulumi", ["stack", "export", "--non-interactive", "--stack", process.argv[2]], {
  encoding: "utf8",
  maxBuffer: Infinity,
});
const resources = JSON.parse(state).deployment?.resources ?? [];
const failed = resources.filter(({ type, initErrors }) => initErrors?.length > 0 && FORGOTTEN_TYPES.test(type));

if (failed.length > 0) {
  console.log(["Not refreshing, so that Pulumi tries these again:", ...failed.map(({ urn }) => urn)].join("\n"));
  const project = parseDocument(readFileSync("Pulumi.yaml", "utf8"));
  project.deleteIn(["options", "refresh"]);
  writeFileSync("Pulumi.yaml", String(project));
}
