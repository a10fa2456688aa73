import * as pulumi from "@pulumi/pulumi";
import assert from "node:assert/strict";
import { revisionOf } from "../../../components/slurm/revisions";
import { checksum } from "../../../components/util/checksum";

describe("a pod's revision", () => {
  it("is the checksum of its settings as Pulumi resolves them, so that no running pod restarts", async () => {
    const settings = [
      { z: pulumi.output("last"), a: [undefined, null, { claim: Promise.resolve({ name: pulumi.output("home") }) }] },
      "text",
      pulumi.output([1, 2]),
    ];
    assert.equal(await revisionOf(settings).promise(), await pulumi.output(settings).apply(checksum).promise());
  });

  it("ignores what the program does to the settings afterwards", async () => {
    const labels = { team: "first" };
    const settings = [labels, pulumi.output("claim")];
    const revision = revisionOf(settings);
    labels.team = "second";
    assert.equal(await revision.promise(), checksum([{ team: "first" }, "claim"]));
  });

  it("is secret if a setting is", async () => {
    assert.equal(await pulumi.isSecret(revisionOf([{ key: pulumi.secret("text") }])), true);
  });
});
