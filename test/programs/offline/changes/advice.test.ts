import assert from "node:assert/strict";
import { parse } from "yaml";
import { mergeDeep } from "../../../../components/util/collections";
import { HUB_SUBSCRIPTION, OWN, SMALL } from "../../../support/stacks";
import { blockedOf, changesBetween, kindOf, summaryOf } from "./support";

const IN_GROUP = `/subscriptions/${HUB_SUBSCRIPTION}/resourceGroups/rg-lab/providers/Microsoft.`;
const PRODUCTION = { profile: "production" };

/** Sets each `key: value` that the advice names, as its reader would. */
function following(advice, settings) {
  const [, list] = /set (.*?)\.(?: |$)/.exec(advice);
  return [...list.matchAll(/([\w.]+): (\[.*?\]|\w+)/g)].reduce(
    (stack, [, key, value]) =>
      mergeDeep(
        stack,
        key.split(".").reduceRight((inner, step) => ({ [step]: inner }), parse(value)),
      ),
    { ...SMALL, ...settings },
  );
}

async function onlyAdvice(old, next) {
  const fixes = [...new Set<string>(blockedOf(await changesBetween(old, next)).map(({ fix }) => fix))];
  assert.equal(fixes.length, 1, fixes.join("\n"));
  return fixes[0];
}

describe("the advice for a new profile", () => {
  it("names the keys with which a development stack passes in production", async () => {
    const advice = await onlyAdvice({}, PRODUCTION);
    assert.match(advice, /zones: \[\], storage.redundancy: LRS and kubernetes.servicePool.vmSize: Standard_D8ds_v5/);
    assert.deepEqual(blockedOf(await changesBetween({}, following(advice, PRODUCTION))).map(summaryOf), []);
  });

  it("names the keys with which a production stack passes in development", async () => {
    const vault = { existing: { vaultId: OWN.vault } };
    const old = { ...PRODUCTION, ...vault };
    const advice = await onlyAdvice(old, vault);
    assert.doesNotMatch(advice, /purge protection/);
    assert.deepEqual(blockedOf(await changesBetween(old, following(advice, vault))).map(summaryOf), []);
  });

  it("says that a stack with its own vault cannot leave production", async () => {
    assert.match(await onlyAdvice(PRODUCTION, {}), /purge protection.*must keep profile: production/);
  });
});

describe("the advice for a resource that moves under `existing`", () => {
  const deletionsOf = async (existing, old = {}) =>
    (await changesBetween(old, { existing })).filter(({ action }) => action === "delete");

  it("leads to a resource group that Pulumi only forgets", async () => {
    const [refused] = await deletionsOf({ resourceGroup: true });
    assert.deepEqual([summaryOf(refused), refused.blocked], ["loses-data delete ResourceGroup", true]);
    assert.match(refused.fix, /without deleting it, first deploy retainData: true and protectData: false/);

    const prepared = { retainData: true, protectData: false };
    assert.deepEqual(blockedOf(await changesBetween({}, prepared)), []);
    const handedOver = await changesBetween(prepared, { existing: { resourceGroup: true } });
    assert.deepEqual(handedOver.filter(({ action }) => action === "delete").map(summaryOf), [
      "safe delete ResourceGroup",
    ]);

    assert.match(refused.fix, /admins' roles/);
    for (const move of blockedOf(handedOver)) {
      assert.equal(summaryOf(move), "interrupts replace RoleAssignment scope");
      assert.match(move.fix, /new scope/);
    }
  });

  const subnet = (name) => `${IN_GROUP}Network/virtualNetworks/vnet-lab/subnets/${name}`;
  for (const [what, settings, kinds] of [
    [
      "a vault, whose real name has another suffix",
      { existing: { vaultId: `${IN_GROUP}KeyVault/vaults/kv-lab-a1b2c3d4` } },
      ["PrivateDnsZoneGroup", "PrivateEndpoint", "RoleAssignment", "Vault"],
    ],
    [
      "subnets",
      {
        network: { addressSpace: "10.100.0.0/16" },
        existing: {
          subnets: {
            nodeSubnetId: subnet("nodes"),
            endpointSubnetId: subnet("endpoints"),
            egressAddress: "198.18.0.9",
            loginAddress: "10.100.127.254",
          },
        },
      },
      ["NatGateway", "NetworkSecurityGroup", "PublicIPAddress", "Subnet", "VirtualNetwork"],
    ],
  ] as const) {
    it(`hands over ${what}, with all that belongs to it`, async () => {
      const moved = (await changesBetween({}, settings)).filter(({ fix }) => fix.includes("pulumi state move"));
      assert.deepEqual([...new Set(moved.map(kindOf))].sort(), kinds);
      assert.ok(moved.every(({ impact }) => impact === "loses-data" || impact === "refused"));
    });
  }

  it("does not speak of a hand-over when the stack turns to someone else's vault", async () => {
    const deletions = await deletionsOf({ vaultId: OWN.vault });
    assert.equal(summaryOf(deletions[0]), "loses-data delete Vault");
    assert.ok(deletions.every(({ fix }) => !fix.includes("state move")));
  });
});
