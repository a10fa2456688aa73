import assert from "node:assert/strict";
import { SharedStorage } from "../../../components";
import { outputsOf, record, recordPlatform } from "../../support/record";
import { LARGE, SMALL } from "../../support/stacks";

describe("shared storage", () => {
  it("is a private account without shared keys, whose deleted shares can be restored", async () => {
    const stack = await recordPlatform(SMALL);
    const { kind, sku, allowSharedKeyAccess, publicNetworkAccess, networkRuleSet } = stack.inputs("StorageAccount");
    assert.deepEqual(
      [kind, sku.name, allowSharedKeyAccess, publicNetworkAccess, networkRuleSet.defaultAction],
      ["FileStorage", "Premium_LRS", false, "Disabled", "Deny"],
    );
    assert.deepEqual(stack.inputs("FileServiceProperties").shareDeleteRetentionPolicy, { enabled: true, days: 14 });
    assert.deepEqual(stack.inputs("PrivateEndpoint", "storage").privateLinkServiceConnections[0].groupIds, ["file"]);
  });

  it("has the four standard shares, which the user's entries adjust and add to", async () => {
    const shares = (await recordPlatform(LARGE)).all("FileShare").map(({ inputs }) => inputs);
    const sizes = Object.fromEntries(shares.map(({ shareName, shareQuota }) => [shareName, shareQuota]));
    assert.deepEqual(sizes, { archive: 100, home: 2048, jail: 512, sched: 100, shared: 256 });
    assert.ok(
      shares.every(({ enabledProtocols, rootSquash }) => enabledProtocols === "NFS" && rootSquash === "NoRootSquash"),
    );
  });

  it("lists every share but the jail in the fstab, with Azure's options", async () => {
    const stack = await recordPlatform(SMALL);
    const { accountName } = stack.inputs("StorageAccount");
    const options =
      "vers=4,minorversion=1,sec=sys,hard,nconnect=4,rsize=1048576,wsize=1048576,actimeo=30,noresvport,_netdev,nofail";
    const line = (share) =>
      `${accountName}.file.core.windows.net:/${accountName}/${share} /${share} nfs ${options} 0 0\n`;
    assert.equal(stack.outputs.fstab, ["home", "sched", "shared"].map(line).join(""));
  });

  for (const encryptNfs of [false, true]) {
    it(`has an account, fstab and volumes that agree on ${encryptNfs ? "TLS" : "plain NFS"}`, async () => {
      const stack = await recordPlatform(encryptNfs ? { ...SMALL, encryptNfs } : SMALL);
      assert.equal(stack.inputs("StorageAccount").enableHttpsTrafficOnly, encryptNfs);
      assert.equal(stack.outputs.fstab.split(" ")[2], encryptNfs ? "aznfs" : "nfs");
      for (const { inputs } of stack.all("PersistentVolume")) {
        assert.equal(inputs.spec.csi.volumeAttributes.encryptInTransit, encryptNfs ? "true" : undefined);
      }
    });
  }

  it("names the account differently in another subscription or resource group", async () => {
    const endpoint = { subnetId: "subnet", dnsZoneId: "zone" };
    const nameIn = async (resourceGroupName, config) => {
      const args = { name: "lab", resourceGroupName, location: "westus3", endpoint, shares: { data: {} } };
      return (await record(() => outputsOf(new SharedStorage("files", args)), config)).outputs.accountName;
    };
    const names = [
      await nameIn("a", {}),
      await nameIn("b", {}),
      await nameIn("a", { "azure-native:subscriptionId": "other" }),
    ];
    assert.equal(new Set(names).size, 3);
    assert.equal(await nameIn("a", {}), names[0]);
  });
});
