import assert from "node:assert/strict";
import { planExample } from "../support/in-process";

/** An output of each program. The pack needs the engine, and runs with the installed package. */
const EXAMPLES = {
  "nfs-for-vms": ["fstab", /\/tools \/opt\/tools nfs .*\bro\b/],
  "slurm-on-a-cluster": ["loginShellCommand", /--namespace physics login-0/],
  "database-alone": ["connection", /accounting-db-primary\.scheduler\.svc/],
} as const;

describe("the examples", () => {
  for (const [example, [output, expected]] of Object.entries(EXAMPLES)) {
    it(`${example} plans without a mandatory finding`, async () => {
      const { status, errors, findings, outputs } = await planExample(example);
      assert.deepEqual([errors, findings.filter(({ level }) => level === "mandatory"), status], [[], [], 0]);
      assert.match(JSON.stringify(outputs[output]), expected);
    });
  }
});
