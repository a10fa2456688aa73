import assert from "node:assert/strict";
import { findings, reportedPaths } from "./support";

const label = (row) => (typeof row === "string" && /^\S+( \S+)*$/.test(row) ? row : JSON.stringify(row));

/**
 * Declares the tests of one rule. Three functions declare one test for each row of a table. They take a subject for the
 * titles, the rows, a function that builds a row's resource or resources, and the expectation or a function that gives
 * it for a row.
 *
 * - `reports` expects findings at exactly these dotted paths.
 * - `says` expects one finding, whose message contains this text.
 * - `accepts` expects no finding.
 *
 * `reportsCase` and `acceptsCase` declare a single test, from a title and a resource or resources. `reportsCase` also
 * takes the paths, and optionally a pattern for the first finding's message.
 */
export function describeRule(ruleId, declare) {
  const eachRow =
    (verb, check) =>
    (subject, rows, build, expected = []) => {
      for (const row of rows) {
        it(`${verb} ${subject} ${label(row)}`, () =>
          check([build(row)].flat(), typeof expected === "function" ? expected(row) : expected));
      }
    };
  const assertPaths = (resources, paths, pattern = undefined) => {
    assert.deepEqual(reportedPaths(ruleId, ...resources), [paths].flat());
    if (pattern) assert.match(findings(ruleId, ...resources)[0].message, new RegExp(pattern));
  };
  const assertMessage = (resources, text) => {
    const messages = findings(ruleId, ...resources).map(({ message }) => message);
    assert.equal(messages.length, 1, `Expected one finding: ${JSON.stringify(messages)}`);
    assert.ok(messages[0].includes(text), `Expected "${text}" in: ${messages[0]}`);
  };
  describe(`the rule ${ruleId}`, () =>
    declare({
      reports: eachRow("reports", assertPaths),
      says: eachRow("reports", assertMessage),
      accepts: eachRow("accepts", assertPaths),
      reportsCase: (title, resources, paths, pattern) =>
        it(`reports ${title}`, () => assertPaths([resources].flat(), paths, pattern)),
      acceptsCase: (title, resources) => it(`accepts ${title}`, () => assertPaths([resources].flat(), [])),
    }));
}
