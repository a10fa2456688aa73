import fc from "fast-check";
import assert from "node:assert/strict";
import { NAME_LIMITS, shareVolumeName, storageAccountName, vaultName } from "../../../components/catalog/names";
import { readSettings } from "../../../components/platform/read-settings";
import { nameErrors } from "../../../components/validation/names";
import { SEEDED, simpleName } from "../../support/arbitraries";
import { SMALL } from "../../support/stacks";

const suffix = fc.stringMatching(/^[a-z0-9]{8}$/);
const DNS_LABEL = /^[a-z]([a-z0-9-]{0,61}[a-z0-9])?$/;

describe("derived names", () => {
  it("are valid for a storage account and a vault, and keep their whole suffix", () => {
    const property = fc.property(simpleName(NAME_LIMITS.cluster.length), suffix, (name, unique) => {
      assert.match(storageAccountName(name, unique), new RegExp(`^[a-z0-9]{3,16}${unique}$`));
      assert.match(vaultName(name, unique), new RegExp(`^(?!.*--)[a-z][a-z0-9-]{0,14}-${unique}$`));
    });
    fc.assert(property, SEEDED);
  });

  it("fit a pod's volume for any share that is accepted", () => {
    const property = fc.property(fc.oneof(simpleName(70), fc.string()), (name) => {
      assert.equal(
        nameErrors([], name, NAME_LIMITS.share).length === 0,
        /^[a-z](?!.*--)/.test(name) && DNS_LABEL.test(shareVolumeName(name)),
      );
    });
    fc.assert(property, SEEDED);
  });

  it("fit AKS and Soperator for any cluster and node set that are accepted", () => {
    let accepted = 0;
    const property = fc.property(simpleName(45), simpleName(24), (name, set) => {
      fc.pre(readSettings({ ...SMALL, name, nodeSets: { [set]: SMALL.nodeSets.cpu } }).errors.length === 0);
      accepted++;
      assert.match(set.replaceAll("-", ""), /^[a-z][a-z0-9]{0,11}$/);
      assert.match(`${name}-nodeset-${set}-svc`, DNS_LABEL);
      assert.match(`${name}-login-headless-svc`, DNS_LABEL);
      assert.ok(`rg-${name}-aks-${name}`.length <= 80, "the nodes' resource group");
    });
    fc.assert(property, SEEDED);
    assert.equal(accepted, SEEDED.numRuns);
  });
});
