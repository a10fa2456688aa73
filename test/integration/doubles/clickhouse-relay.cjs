#!/usr/bin/env node
// The clickhouse-client of a pod, whose image has no engine. It hands each call through a socket to a second copy of
// this file, started with `serve`, which runs the double of the client.
const { spawnSync } = require("node:child_process");
const { readFileSync } = require("node:fs");
const { createServer, request } = require("node:http");
const { join } = require("node:path");
const { json } = require("node:stream/consumers");

const socketPath = process.env.CLICKHOUSE_DOUBLE_SOCKET;

function serve() {
  createServer(async (incoming, response) => {
    const { args, login, input } = await json(incoming);
    const { status, stdout, stderr } = spawnSync(join(__dirname, "clickhouse-client.cjs"), args, {
      env: { ...process.env, ...login },
      input: Buffer.from(input, "base64"),
    });
    response.end(JSON.stringify({ status, stdout: stdout.toString("base64"), stderr: stderr.toString() }));
  }).listen({ path: socketPath, writableAll: true });
}

function call(args) {
  // Only the pod can read its own ConfigMap.
  const index = args.indexOf("--queries-file");
  if (index >= 0) args.splice(index, 2, `--query=${readFileSync(args[index + 1], "utf8")}`);
  const { CLICKHOUSE_USER, CLICKHOUSE_PASSWORD } = process.env;
  const body = { args, login: { CLICKHOUSE_USER, CLICKHOUSE_PASSWORD }, input: readFileSync(0, "base64") };
  request({ socketPath, method: "POST" }, async (response) => {
    const { status, stdout, stderr } = await json(response);
    process.stdout.write(stdout, "base64");
    process.stderr.write(stderr);
    process.exitCode = status ?? 1;
  }).end(JSON.stringify(body));
}

if (process.argv[2] === "serve") serve();
else call(process.argv.slice(2));
