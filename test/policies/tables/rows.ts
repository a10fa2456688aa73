import assert from "node:assert/strict";
import { findings, reportedPaths } from "./support";

const label = (row) => (typeof row === "string" && /^\S+( \S+)*$/.test(row) ? row : JSON.stringify(row));

/**
 * Declares the table-driven tests of one rule. Each function takes a subject for the titles, the rows, and a function
 * that builds a row's resource or resources, and declares one test per row.
 * The last argument is the expectation, or a function that gives it for a row.
 *
 * - `reports` expects findings at exactly these dotted paths.
 * - `says` expects one finding, whose message contains this text.
 * - `accepts` expects no finding.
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
  const assertPaths = (resources, paths) => assert.deepEqual(reportedPaths(ruleId, ...resources), [paths].flat());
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
    }));
}
