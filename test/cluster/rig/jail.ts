import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../support/files";

/** Has Soperator erase and fill the jail, with the manual's own commands. */
export async function refillJail(rig) {
  const manual = readFileSync(join(ROOT, "docs/administrators/troubleshooting.md"), "utf8");
  const [, commands] = /## Repairing the jail.*?```sh\n(.*?)pulumi up\n/s.exec(manual);
  const { status, output } = await rig.cluster.inside("bash", ["-ec", commands]);
  assert.equal(status, 0, output);
  await rig.pulumi("up", "--yes", "--skip-preview");
}
