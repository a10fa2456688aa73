import { describeRefusals, value } from "./refusals";
import { aksCluster, azureResource } from "./reliability-support";
import { describeRule } from "./rows";
import { resource } from "./support";

const IMAGE = "storageProfile.imageReference";
const OS_DISK = "storageProfile.osDisk";
const DATA_DISK = "storageProfile.dataDisks.0";
const SKU = "managedDisk.storageAccountType";
const SIZE = "hardwareProfile.vmSize";
const LINUX = "osProfile.linuxConfiguration";
const PASSWORD = "osProfile.adminPassword";
const UBUNTU = { publisher: "Canonical", offer: "ubuntu-24_04-lts", sku: "server", version: "latest" };
const WINDOWS = {
  [IMAGE]: { publisher: "MicrosoftWindowsServer", offer: "WindowsServer", sku: "2022-datacenter", version: "latest" },
};

const vm = (fields, options = {}) =>
  azureResource(
    "compute:VirtualMachine",
    { [IMAGE]: UBUNTU, osProfile: { computerName: "host", adminUsername: "azureuser" }, ...fields },
    options,
  );

/** An OpenSSH RSA public key with a modulus of this size, whose bits are all set. */
function rsaKey(bits) {
  const fields = [Buffer.from("ssh-rsa"), Buffer.from([1, 0, 1]), Buffer.from([0, ...Array(bits / 8).fill(255)])];
  const blob = fields.flatMap((field) => [Buffer.from([0, 0, field.length >> 8, field.length & 255]), field]);
  return `ssh-rsa ${Buffer.concat(blob).toString("base64")} comment\n`;
}

describe("Azure's refusals of a VM", () => {
  const NAME = "osProfile.computerName";
  const ADMIN = "osProfile.adminUsername";
  const IN_SET = { "availabilitySet.id": "/id" };
  const IDENTITIES = "identity.userAssignedIdentities";
  const primaries = (...flags) => flags.map((primary) => ({ id: "/id", primary }));

  describeRefusals("vm-settings", vm, [
    value(NAME, "a".repeat(65), "a".repeat(64), "limit on Linux is 64"),
    value(NAME, "a".repeat(16), "a".repeat(15), "limit on Windows is 15", WINDOWS),
    value(NAME, "my_vm", "my-vm.example", "special characters"),
    value(NAME, "1234", "a1234", "numeric", WINDOWS),
    value(ADMIN, "a".repeat(21), "a".repeat(20), "limit on Windows is 20", WINDOWS),
    value(ADMIN, "me@example.com", "first.last", "cannot contain"),
    value(ADMIN, "me.", "me", "end in a dot", WINDOWS),
    value("osProfile.customData", "#cloud-config\n", "I2Nsb3Vk\nLWNvbmZpZwo=\n", "base64"),
    value("userData", "#!/bin/sh", "YQ==", "base64"),
    value(`${LINUX}.provisionVMAgent`, false, true, "patchMode", {
      [`${LINUX}.patchSettings.patchMode`]: "AutomaticByPlatform",
    }),
    value("priority", undefined, "Spot", "evictionPolicy requires", { evictionPolicy: "Delete" }),
    value("priority", "Regular", "Spot", "maxPrice requires", { "billingProfile.maxPrice": 0.5 }),
    ...["secureBootEnabled", "vTpmEnabled"].map((key) =>
      value("securityProfile.securityType", undefined, "TrustedLaunch", key, {
        [`securityProfile.uefiSettings.${key}`]: true,
      }),
    ),
    value("zones", ["1"], [], "availabilitySet", IN_SET),
    value("virtualMachineScaleSet", { id: "/id" }, undefined, "availabilitySet", IN_SET),
    value("priority", "Spot", "Regular", "availabilitySet", IN_SET),
    value("host", { id: "/id" }, undefined, "hostGroup", { "hostGroup.id": "/id" }),
    value(IDENTITIES, undefined, ["/id"], "requires", { "identity.type": "UserAssigned" }),
    value("identity.type", "SystemAssigned", "SystemAssigned, UserAssigned", "requires", { [IDENTITIES]: ["/id"] }),
    value("zones", ["1", "2"], ["2"], "only one"),
    value("networkProfile.networkInterfaces", primaries(undefined, false), primaries(undefined), "primary"),
    value("networkProfile.networkInterfaces", primaries(true, true), primaries(true, false), "primary"),
    value(SIZE, "D2s_v3", "Standard_D2s_v3", "VM size"),
  ]);

  const scaleSet = (fields) =>
    azureResource("compute:VirtualMachineScaleSet", {
      "virtualMachineProfile.osProfile": { computerNamePrefix: "a", adminUsername: "me", windowsConfiguration: {} },
      zones: ["1", "2"],
      ...fields,
    });
  describeRefusals("vm-settings", scaleSet, [
    value("virtualMachineProfile.osProfile.computerNamePrefix", "a".repeat(10), "a".repeat(9), "is 9"),
    value("sku.name", "large", "Mix", "VM size"),
  ]);

  describeRefusals("vm-credentials", vm, [
    value(PASSWORD, "aB1-x", "aB1-xy", "6 to 72"),
    value(PASSWORD, "aB1-xyz", "aB1-xyzw", "8 to 123", WINDOWS),
    value(PASSWORD, "lowercase123", "lowercase123_", "complexity"),
    value(PASSWORD, "P@ssw0rd", "P@ssw0rd2", "disallows"),
    value(`${LINUX}.disablePasswordAuthentication`, undefined, true, "adminPassword is required", {
      [`${LINUX}.ssh.publicKeys`]: [{ path: "/home/azureuser/.ssh/authorized_keys", keyData: rsaKey(2048) }],
    }),
  ]);
  describeRefusals("vm-credentials", aksCluster, [
    value("windowsProfile.adminPassword", "onlylowercaseletters", "Not-only-lower-case", "complexity"),
  ]);
  describeRule("vm-credentials", ({ acceptsCase }) => {
    const generator = resource("random:index/randomPassword:RandomPassword");
    acceptsCase("a simulated password without digits", [
      generator,
      vm({ [PASSWORD]: "abcDEFghi" }, { dependsOn: [generator] }),
    ]);
  });
  describeRule("vm-password-sign-in", ({ acceptsCase }) => {
    acceptsCase("a Windows image without a windowsConfiguration", vm(WINDOWS));
  });

  const KEYS = `${LINUX}.ssh.publicKeys`;
  const PATH = "/home/azureuser/.ssh/authorized_keys";
  const keyRows = (path, others = {}) =>
    [
      ["", rsaKey(2048), "is empty"],
      [undefined, "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5", "is empty"],
      ["~/.ssh/id_rsa.pub", "---- BEGIN SSH2 PUBLIC KEY ----\nAAAA", "not an SSH public key"],
      ["-----BEGIN OPENSSH PRIVATE KEY-----", rsaKey(4096), "private key"],
      ["ecdsa-sha2-nistp256 AAAA", "ssh-rsa simulated", "RSA or Ed25519"],
      [rsaKey(1024), rsaKey(2048), "1024 bits"],
    ].map(([bad, good, message]) => value(path, bad, good, message ?? "", others));

  describeRefusals("vm-credentials", (fields) => vm({ [PASSWORD]: "aB1-xyzw", ...fields }), [
    ...keyRows(`${KEYS}.0.keyData`, { [`${KEYS}.0.path`]: PATH }),
    value(`${KEYS}.0.path`, "/root/.ssh/authorized_keys", PATH, "path", { [`${KEYS}.0.keyData`]: rsaKey(2048) }),
    value(`${LINUX}.disablePasswordAuthentication`, true, false, "no SSH public key"),
  ]);
  describeRefusals("vm-credentials", aksCluster, [
    ...keyRows("linuxProfile.ssh.publicKeys.0.keyData"),
    ...[0, 2].map((count) =>
      value(
        "linuxProfile.ssh.publicKeys",
        Array(count).fill({ keyData: rsaKey(2048) }),
        [{ keyData: rsaKey(2048) }],
        "exactly one",
      ),
    ),
  ]);

  const ATTACHED = {
    [OS_DISK]: { createOption: "Attach", osType: "Linux", managedDisk: { id: "/id" } },
    [IMAGE]: undefined,
    osProfile: undefined,
  };
  const EPHEMERAL = { [`${OS_DISK}.diffDiskSettings.option`]: "Local" };
  describeRefusals("vm-storage", vm, [
    value(IMAGE, undefined, UBUNTU, "FromImage requires", { [`${OS_DISK}.createOption`]: "FromImage" }),
    value("osProfile", { computerName: "a" }, undefined, "osProfile", ATTACHED),
    value(IMAGE, UBUNTU, undefined, "imageReference", ATTACHED),
    value(`${OS_DISK}.osType`, null, "Linux", "osType", ATTACHED),
    value(`${DATA_DISK}.managedDisk.id`, undefined, "/id", "Attach requires", {
      [`${DATA_DISK}.createOption`]: "Attach",
    }),
    value(`${DATA_DISK}.diskSizeGB`, undefined, 8, "Empty requires", { [`${DATA_DISK}.createOption`]: "Empty" }),
    value(`${DATA_DISK}.caching`, "ReadOnly", "None", "caching", { [`${DATA_DISK}.${SKU}`]: "PremiumV2_LRS" }),
    ...["UltraSSD_LRS", "PremiumV2_LRS"].map((sku) => value(`${OS_DISK}.${SKU}`, sku, "Premium_LRS", "for data disks")),
    value("additionalCapabilities.ultraSSDEnabled", undefined, true, "UltraSSD", {
      [`${DATA_DISK}.${SKU}`]: "UltraSSD_LRS",
    }),
    ...[
      ["D2_v2", "DS2_v2"],
      ["E4d_v5", "E4ds_v5"],
      ["A2_v2", "B1s"],
    ].map(([bad, good]) =>
      value(SIZE, `Standard_${bad}`, `Standard_${good}`, "Premium", { [`${OS_DISK}.${SKU}`]: "Premium_LRS" }),
    ),
    value(`${OS_DISK}.diskSizeGB`, 29, 30, "30 GiB"),
    value(`${OS_DISK}.diskSizeGB`, 126, 127, "127 GiB", WINDOWS),
    value(`${IMAGE}.sku`, "2022-datacenter", "2022-datacenter-smalldisk", "127", {
      ...WINDOWS,
      [`${OS_DISK}.diskSizeGB`]: 64,
    }),
    value(`${OS_DISK}.caching`, "ReadWrite", "ReadOnly", "diffDiskSettings", EPHEMERAL),
    value("evictionPolicy", "Deallocate", "Delete", "diffDiskSettings", EPHEMERAL),
    value(SIZE, "Standard_D2s_v5", "Standard_D2ds_v5", "no cache", EPHEMERAL),
    value(SIZE, "Standard_D2ds_v5", "Standard_D4ds_v5", "75 GiB", { ...WINDOWS, ...EPHEMERAL }),
    value("storageProfile.dataDisks.1.lun", 0, 1, "same lun", { [`${DATA_DISK}.lun`]: 0 }),
  ]);

  describeRefusals("azure-fields", (fields) => vm({ [DATA_DISK]: { createOption: "Empty", lun: 0 }, ...fields }), [
    value(NAME, null, "a", "computerName is required"),
    value(ADMIN, null, "me", "adminUsername is required"),
    value(`${DATA_DISK}.lun`, 64, 63, "between 0 and 63"),
    value(`${DATA_DISK}.diskSizeGB`, 65_537, 65_536, "65536"),
    value(`${OS_DISK}.diskSizeGB`, 4096, 4095, "4095", { [`${OS_DISK}.createOption`]: "FromImage" }),
  ]);

  describeRefusals("vm-storage", vm, [
    ...Object.entries({ offer: "a", sku: "a", version: "1.2.3" }).map(([key, good]) =>
      value(`${IMAGE}.${key}`, "", good, `requires ${key}`),
    ),
    value(`${IMAGE}.id`, "/id", undefined, "publisher"),
    value(`${IMAGE}.version`, "24.04", "24.04.202601010", "Major.Minor.Build"),
    value(`${IMAGE}.sku`, "22.04-LTS", "18.04-LTS", "PlatformImageNotFound", { [`${IMAGE}.offer`]: "UbuntuServer" }),
    value(`${IMAGE}.sku`, "server", "server-arm64", "architecture", { [SIZE]: "Standard_D2ps_v5" }),
    value(`${IMAGE}.sku`, "server-arm64", "server", "architecture", { [SIZE]: "Standard_D2s_v5" }),
    value(`${IMAGE}.sku`, "22_04-lts", "22_04-lts-gen2", "TrustedLaunch", {
      "securityProfile.securityType": "TrustedLaunch",
    }),
    ...[
      ["D2s_v6", "D2s_v5"],
      ["NC24ads_A100_v4", "NC4as_T4_v3"],
      ["ND96asr_v4", "NV36ads_A10_v5"],
      ["ND40rs_v2", "NC6s_v3"],
      ["M208s_v2", "M64s"],
      ["M96s_2_v3", "M64ms"],
      ["L8s_v4", "L8s_v3"],
      ["DC4as_v5", "HB120rs_v3"],
    ].map(([newer, older]) => value(SIZE, `Standard_${newer}`, `Standard_${older}`, "generation 1", WINDOWS)),
    value(LINUX, {}, undefined, "Windows image", WINDOWS),
    value("osProfile.windowsConfiguration", {}, undefined, "Linux image"),
  ]);

  const extension = (fields) =>
    azureResource("compute:VirtualMachineExtension", {
      publisher: "Microsoft.Azure.Extensions",
      type: "CustomScript",
      typeHandlerVersion: "2.1",
      settings: { commandToExecute: "true" },
      ...fields,
    });
  describeRefusals("vm-settings", extension, [
    value("typeHandlerVersion", "2.1.6", "2.1", "Major.Minor"),
    value("typeHandlerVersion", undefined, "2.1", "required"),
    value("type", undefined, "Other", "required"),
    value("publisher", "Microsoft.Compute", "Microsoft.Azure.Extensions", "is Microsoft.Azure.Extensions"),
    value("publisher", "Microsoft.Azure.Extensions", "Microsoft.Compute", "is Microsoft.Compute", {
      type: "CustomScriptExtension",
    }),
    value("protectedSettings.commandToExecute", "true", undefined, "cannot be combined"),
    value("settings", { fileUris: ["https://example.com/a.sh"] }, { script: "YQ==" }, "requires commandToExecute"),
  ]);
  describeRefusals(
    "vm-settings",
    (fields) => azureResource("compute:VirtualMachineRunCommandByVirtualMachine", fields),
    [
      value("source", undefined, { commandId: "ifconfig" }, "exactly one"),
      value("source.scriptUri", "https://example.com/a.sh", undefined, "exactly one", { "source.script": "true" }),
    ],
  );
});
