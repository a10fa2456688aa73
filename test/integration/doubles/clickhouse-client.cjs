#!/usr/bin/env node
// A double of clickhouse-client, because no registry that CI reaches has the ClickHouse server. Each host is a
// directory under CLICKHOUSE_DOUBLE_HOSTS, and each query runs on the real engine with the user's settings and grants.
const { spawnSync } = require("node:child_process");
const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { parseArgs } = require("node:util");

// The package's own start-up would load pandas, which a query does not need.
const RUN_QUERY = `
import importlib.util, json, sys
sys.path += importlib.util.find_spec("chdb").submodule_search_locations
import _chdb
request = json.load(sys.stdin)
connection = _chdb.connect(request["address"])
try:
    result = connection.query(request["sql"], request["format"], params=request["params"])
    sys.stdout.buffer.write(result.bytes())
except Exception as error:
    sys.exit(str(error))
finally:
    connection.close()
`;

function fail(message) {
  console.error(message);
  process.exit(1);
}

const isParam = (arg) => arg.startsWith("--param_");
const args = process.argv.slice(2);
const params = Object.fromEntries(args.filter(isParam).map((arg) => /^--param_(\w+)=(.*)$/s.exec(arg).slice(1)));
const text = { type: "string" };
const { values } = parseArgs({
  args: args.filter((arg) => !isParam(arg)),
  options: { host: text, query: text, "queries-file": text, "config-file": text },
});

const { CLICKHOUSE_DOUBLE_HOSTS, CLICKHOUSE_USER, CLICKHOUSE_PASSWORD } = process.env;
const host = join(CLICKHOUSE_DOUBLE_HOSTS, values.host);
if (!existsSync(host)) fail(`Code: 210. Connection refused (${values.host}).`);
const server = JSON.parse(readFileSync(join(host, "server.json"), "utf8"));
if (server.passwords[CLICKHOUSE_USER] !== CLICKHOUSE_PASSWORD) fail("Code: 516. Authentication failed.");

let sql = values.query ?? readFileSync(values["queries-file"], "utf8");
const [, statement, format = "TabSeparated"] = /^(.*?)(?: FORMAT (\w+))?$/s.exec(sql);
if (statement !== sql && statement.startsWith("INSERT")) {
  writeFileSync(join(host, "input"), readFileSync(0));
  sql = `${statement} FROM INFILE '${join(host, "input")}' FORMAT ${format}`;
} else sql = statement;

const address = `file:${join(host, "data")}?config-file=${join(host, `${CLICKHOUSE_USER}.xml`)}`;
const { status, signal, stderr } = spawnSync("python", ["-c", RUN_QUERY], {
  input: JSON.stringify({ address, sql, format, params }),
  env: { ...process.env, ...server.env },
  stdio: ["pipe", "inherit", "pipe"],
  encoding: "utf8",
});
if (signal) fail(`The embedded engine died of ${signal}, in: ${sql}\n${stderr}`);
if (status !== 0) fail(stderr.replace(/^Default dirty pages.*\n/m, ""));
