import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Alerts } from "../../../components";
import { ROOT } from "../../support/files";
import { record, recordPlatform } from "../../support/record";
import { EVERYTHING } from "../../support/stacks";
import { queryErrors, resultColumns, stringLiterals, transformationErrors } from "../rig/kusto";

const conditionsOf = (stack) => stack.all("ScheduledQueryRule").flatMap(({ inputs }) => inputs.criteria.allOf);

function recordBackupAlert(database, accountName = "backups") {
  const databases = { db: { blobPrefix: "db/backup-", schedule: "30 2 * * *", ...database } };
  const backups = { workspaceId: "id", accountName, databases };
  return record(() => void new Alerts("alerts", { name: "a", resourceGroupName: "a", location: "westus3", backups }));
}

describe("Microsoft's KQL parser", () => {
  it("accepts the query of each alert", async () => {
    const conditions = conditionsOf(await recordPlatform(EVERYTHING));
    assert.equal(conditions.length, 5);
    for (const { query } of conditions) assert.deepEqual(queryErrors(query), [], query);
  });

  it("accepts the query for each form of schedule", async () => {
    for (const schedule of ["* * * * *", "*/10 1-5 * * *", "0 3 * * 0", "0 3 1 * *", "0 3 1,15 */2 1-5"]) {
      const [{ query }] = conditionsOf(await recordBackupAlert({ schedule }));
      assert.deepEqual(queryErrors(query), [], query);
    }
  });

  it("finds each dimension of an alert among its query's columns, as a string", async () => {
    const split = conditionsOf(await recordPlatform(EVERYTHING)).filter(({ dimensions }) => dimensions);
    assert.ok(split.length > 0);
    for (const { query, dimensions } of split)
      for (const { name } of dimensions) assert.equal(resultColumns(query)[name], "string");
  });

  it("accepts each transformation of collected data", async () => {
    const { dataFlows } = (await recordPlatform(EVERYTHING)).inputs("DataCollectionRule");
    const transformed = dataFlows.filter(({ transformKql }) => transformKql);
    assert.ok(transformed.length > 0);
    for (const { transformKql, streams } of transformed)
      for (const stream of streams) assert.deepEqual(transformationErrors(transformKql, stream), [], transformKql);
  });

  it("accepts the queries that the docs give", () => {
    const page = readFileSync(join(ROOT, "docs/administrators/monitoring.md"), "utf8");
    const queries = [...page.matchAll(/```kusto\n(.*?)```/gs)].map(([, query]) => query);
    assert.ok(queries.length > 0);
    for (const query of queries) assert.deepEqual(queryErrors(query), [], query);
  });

  it("reads a user's text as that text", async () => {
    const text = "db/a\\\" or true // 'é";
    const [{ query }] = conditionsOf(await recordBackupAlert({ blobPrefix: text }, text));
    assert.deepEqual(queryErrors(query), []);
    assert.deepEqual(
      stringLiterals(query).filter((literal) => literal.includes("true")),
      [text, `/${text}`],
    );
  });

  for (const [mistake, query, expected] of [
    ["a broken query", 'KubeEvents | where (Name == "a"', /Expected: \)/],
    ["an unknown column", 'KubeEvents | where PodStatus == "Failed"', /'PodStatus' does not refer to any known/],
    ["an unknown table", "KubeEvent | count", /'KubeEvent' does not refer to any known/],
    ["an unknown function", "KubeEvents | where minuteofhour(LastSeen) == 1", /'minuteofhour' does not refer/],
    ["a wrong type", "InsightsMetrics | where Tags > 85", /not defined for the operand types string and long/],
  ] as const) {
    it(`rejects ${mistake}`, () => assert.match(queryErrors(query).join("\n"), expected));
  }
});
