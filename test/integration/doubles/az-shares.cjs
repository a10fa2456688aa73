#!/usr/bin/env node
// A double of `az storage share-rm`, with Azure's limit on snapshots. Its state is the JSON file in AZ_STATE.
const { existsSync, mkdirSync, readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");

const args = process.argv.slice(2);
const flag = (name) => (args.includes(`--${name}`) ? args[args.indexOf(`--${name}`) + 1] : undefined);
const state = JSON.parse(readFileSync(process.env.AZ_STATE, "utf8"));
const share = flag("name") ?? /name=='(.*?)'/.exec(flag("query") ?? "")?.[1];
const snapshots = state.shares[share];

function refuse(message) {
  console.error(`ERROR: ${message}`);
  process.exit(1);
}

const COMMANDS = {
  list: () =>
    Object.keys(snapshots)
      .reverse()
      .forEach((time) => console.log(time)),
  show: () => console.log(snapshots[flag("snapshot")][flag("query").replace("metadata.", "")] ?? ""),
  delete: () => (flag("snapshot") ? delete snapshots[flag("snapshot")] : delete state.shares[share]),
  snapshot: () => {
    if (Object.keys(snapshots).length >= 200) refuse("ShareSnapshotCountExceeded");
    snapshots[`${new Date().toISOString().slice(0, 19)}+00:00`] = Object.fromEntries([flag("metadata").split("=")]);
  },
};

// Like az, it cannot work without a writable home directory.
const profile = join(process.env.HOME, ".azure");
mkdirSync(profile, { recursive: true });

if (args[0] === "login") {
  if (!flag("username") || !flag("federated-token")) refuse("usage error: --username NAME --federated-token TOKEN");
  writeFileSync(join(profile, "token"), flag("federated-token"));
}
if (args[0] === "storage") {
  if (!existsSync(join(profile, "token"))) refuse("Please run 'az login'.");
  if (state.failing === `${args[2]} ${share}`) refuse("InternalError");
  COMMANDS[args[2]]();
}
writeFileSync(process.env.AZ_STATE, JSON.stringify(state));
