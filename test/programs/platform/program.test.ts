import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { refusePlaceholders } from "../../../programs/platform/placeholders";
import { readStackConfig } from "../../../programs/platform/stack-config";
import { warnedAt } from "../../support/errors";
import { ROOT } from "../../support/files";
import { record } from "../../support/record";
import { HUB_VNET, LARGE, readStackText, SMALL, stackText } from "../../support/stacks";

const { config: CONFIG } = readStackText(stackText(SMALL));

async function read(changes, secretKeys = []) {
  const { outputs, warnings } = await record(readStackConfig, { ...CONFIG, ...changes }, secretKeys);
  return { args: outputs.args, warnings };
}
const errorsFor = (changes, secretKeys = []) => read(changes, secretKeys).then(assert.fail, ({ errors }) => errors);

describe("the platform program's config", () => {
  it("is decoded by each key's declared type", async () => {
    const { args } = await read({
      "slurm-platform:resourceGroupName": "4711",
      "slurm-platform:protectData": "true",
      "slurm-platform:login": "",
    });
    assert.deepEqual(args, { ...SMALL, resourceGroupName: "4711", protectData: true });
  });

  it("reports a wrong region under the key that was written", async () => {
    assert.deepEqual(
      (await errorsFor({ "azure-native:location": "moon" })).map(({ path }) => path),
      ["azure-native:location"],
    );
  });

  it("refuses a misspelt namespace, and leaves other tools' keys alone", async () => {
    const errors = await errorsFor({
      "slurm-platfrom:shares": "{}",
      "azure-slurm:login": "{}",
      "aws:region": "x",
      "pulumi:tags": "{}",
    });
    assert.deepEqual(
      errors.map(({ message }) => /"(.*)"/.exec(message)[1]),
      ["slurm-platform:login", "slurm-platform:shares"],
    );
  });

  it("never shows a value from under a key that holds a secret", async () => {
    const errors = await errorsFor({ "slurm-platform:kubernetes": '{"allowedIps":["hunter2"]}' }, [
      "slurm-platform:kubernetes",
    ]);
    assert.deepEqual(
      errors.map(({ path, value }) => [path, value]),
      [["kubernetes.allowedIps.0", "[secret]"]],
    );
    assert.doesNotMatch(JSON.stringify(errors), /hunter2/);
  });

  it("says that encrypting a setting does not keep it out of the state", async () => {
    assert.deepEqual(warnedAt(await read({}, ["slurm-platform:admins"]), "encrypted-setting"), ["admins"]);
  });
});

describe("placeholders", () => {
  const run = { stack: "dev", isPreview: false, secretKeys: ["network"] };
  const args = {
    ...SMALL,
    admins: [...SMALL.admins, { id: "00000000-0000-0000-0000-000000000002", type: "User" }],
    kubernetes: { allowedIps: ["198.51.100.7", "198.18.0.0/24"] },
    network: {
      peerings: { hub: { vnetId: HUB_VNET.replace(/[\da-f-]{36}/, "00000000-0000-0000-0000-000000000000") } },
    },
  };

  it("stop an update, with a command for each", () => {
    assert.throws(
      () => refusePlaceholders(args, run),
      ({ message }) => {
        assert.deepEqual(message.match(/pulumi config set .*/g), [
          "pulumi config set --stack dev --plaintext --path 'admins[1].id' <object-id>",
          "pulumi config set --stack dev --plaintext --path 'kubernetes.allowedIps[0]' <address>",
          "pulumi config set --stack dev --secret --path 'network.peerings.hub.vnetId' <vnet-id>",
        ]);
        return true;
      },
    );
  });

  it("only warn in a preview", async () => {
    const { warnings } = await record(() => refusePlaceholders(args, { ...run, isPreview: true }));
    assert.deepEqual(
      warnings.map((line) => line.split(":")[0]),
      ["admins.1.id", "kubernetes.allowedIps.0", "network.peerings.hub.vnetId"],
    );
  });

  it("are not seen in real values", () =>
    assert.doesNotThrow(() => [SMALL, LARGE].forEach((real) => refusePlaceholders(real, run))));

  it("are all that the shipped stack files hold: no key and no secret", () => {
    const folder = join(ROOT, "programs/environments");
    for (const file of readdirSync(folder))
      assert.doesNotMatch(readFileSync(join(folder, file), "utf8"), /ssh-|secure:|encryptionsalt/);
  });
});
