import * as pulumi from "@pulumi/pulumi";
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { checkPlaceholders } from "../../../programs/platform/placeholders";
import { readStackConfig } from "../../../programs/platform/stack-config";
import { warnedAt } from "../../support/errors";
import { ROOT } from "../../support/files";
import { record } from "../../support/record";
import { HUB_VNET, LARGE, readStackText, SMALL, SSSD_CONFIG, stackText } from "../../support/stacks";

const { config: CONFIG } = readStackText(stackText(SMALL));

async function read(changes, secretKeys = []) {
  const { outputs, warnings } = await record(readStackConfig, { ...CONFIG, ...changes }, secretKeys);
  return { args: outputs.args, warnings };
}
const errorsFor = (changes, secretKeys = []) =>
  read(changes, secretKeys).then(assert.fail, ({ cause }) => cause.errors);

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
      [["azure-native:location"]],
    );
  });

  it("refuses a misspelled namespace, and leaves other tools' keys alone", async () => {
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
      [[["kubernetes", "allowedIps", 0], "[secret]"]],
    );
    assert.doesNotMatch(JSON.stringify(errors), /hunter2/);
  });

  it("refuses a credential in plain text, and accepts it encrypted", async () => {
    const sssd = { "slurm-platform:sssd": JSON.stringify({ config: SSSD_CONFIG }) };
    const [{ path, value, message }] = await errorsFor(sssd);
    assert.deepEqual([path, value], [["sssd", "config"], "[secret]"]);
    assert.match(message, /pulumi config set --secret --path sssd\.config$/);
    assert.deepEqual((await read(sssd, ["slurm-platform:sssd"])).warnings, []);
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
      () => checkPlaceholders(args, run),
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
    const recording = await record(() => checkPlaceholders(args, { ...run, isPreview: true }));
    assert.deepEqual(warnedAt(recording, "placeholder"), [
      "admins.1.id",
      "kubernetes.allowedIps.0",
      "network.peerings.hub.vnetId",
    ]);
  });

  it("are named in the command as Pulumi reads a path, whatever the key", () => {
    const { hub } = args.network.peerings;
    assert.throws(
      () => checkPlaceholders({ ...SMALL, network: { peerings: { "1": hub, "a.b": hub } } }, run),
      /'network\.peerings\["1"\]\.vnetId'[^]*'network\.peerings\["a\.b"\]\.vnetId'/,
    );
  });

  it("are not seen in an Output", () => {
    const admins = [{ id: pulumi.output("00000000-0000-0000-0000-000000000002"), type: "Group" }];
    assert.doesNotThrow(() => checkPlaceholders({ ...SMALL, admins }, run));
  });

  it("are not seen in real values", () =>
    assert.doesNotThrow(() => [SMALL, LARGE].forEach((real) => checkPlaceholders(real, run))));

  it("are all that the shipped stack files hold: no key and no secret", () => {
    const directory = join(ROOT, "programs/environments");
    for (const file of readdirSync(directory))
      assert.doesNotMatch(readFileSync(join(directory, file), "utf8"), /ssh-|secure:|encryptionsalt/);
  });
});
