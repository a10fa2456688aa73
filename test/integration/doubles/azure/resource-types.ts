// What the provider knows of each type, from Microsoft's contract, the provider's source and its SDK.
// Nothing here comes from the project's own tables.
import { randomBytes, randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import CONTRACTS from "../../rig/upstream/arm-types.json";

const SCOPES = ["scope", "resourceUri"];

/** From `forceNewMap` in the provider's pkg/gen/replacement.go. */
const FORCE_NEW = {
  "authorization:RoleAssignment": ["principalId"],
  "containerservice:ManagedCluster": [
    "location",
    "dnsPrefix",
    "fqdnSubdomain",
    "nodeResourceGroup",
    "diskEncryptionSetID",
    "linuxProfile",
    "windowsProfile",
    "networkProfile.podCidr",
    "networkProfile.serviceCidr",
    "networkProfile.serviceCidrs",
    "networkProfile.dnsServiceIP",
    "networkProfile.outboundType",
    "networkProfile.networkMode",
    "networkProfile.networkPlugin",
    "networkProfile.networkPluginMode",
    "networkProfile.networkDataplane",
    "networkProfile.networkPolicy",
  ],
  "containerservice:AgentPool": ["vmSize", "gpuInstanceProfile", "networkProfile.nodePublicIPTags"],
  "network:PrivateEndpoint": ["subnet"],
  "network:PublicIPAddress": ["location", "sku", "publicIPAddressVersion", "publicIPPrefix"],
  "network:VirtualNetwork": ["location"],
  "resources:ResourceGroup": ["location"],
  "storage:StorageAccount": ["location", "isHnsEnabled"],
};

/** The provider also replaces for a top-level field that the API specification marks create-only. Only these are listed. */
const CREATE_ONLY = {
  "storagecache:AmlFilesystem": ["identity", "zones", "storageCapacityTiB", "filesystemSubnet"],
};

export const kindOf = (type) => type.replace("azure-native:", "");

function contractOf(type) {
  if (!CONTRACTS[type]) throw new Error(`The double has no contract for ${type}.`);
  const { armType, pathParameters } = CONTRACTS[type];
  const [namespace, ...folders] = armType.split("@")[0].split("/");
  const scope = SCOPES.find((name) => pathParameters.includes(name));
  const names = pathParameters.slice(scope ? 2 : 1);
  return { namespace, folders, scope, names, nameField: names.at(-1) };
}

/** The inputs that make up the id. */
export function pathFields(type) {
  const { scope = "resourceGroupName", names } = contractOf(type);
  return [...new Set([scope, ...names])];
}

/** The inputs whose change makes the provider replace the resource. */
export function replacingFields(type) {
  return [...pathFields(type), ...(FORCE_NEW[kindOf(type)] ?? []), ...(CREATE_ONLY[kindOf(type)] ?? [])];
}

export function idOf(type, inputs, subscriptionId) {
  const { namespace, folders, scope, names } = contractOf(type);
  const group = `/subscriptions/${subscriptionId}/resourceGroups/${inputs.resourceGroupName}`;
  if (kindOf(type) === "resources:ResourceGroup") return group;
  const values = names.map((name) => inputs[name]);
  // An account has one file service and one blob service, which the ID of a share or a container calls `default`.
  if (values.length < folders.length) values.splice(1, 0, "default");
  const path = folders.map((folder, index) => `${folder}/${values[index]}`).join("/");
  return `${scope ? inputs[scope] : group}/providers/${namespace}/${path}`;
}

/** Auto-names a resource as `AutoName` and `getDefaultName` do: only a top-level resource gets a random suffix. */
export function withName(type, logicalName, olds, news) {
  const { names, nameField } = contractOf(type);
  if (news[nameField] !== undefined) return news;
  const named = (name, isRandom) => ({ ...news, [nameField]: name, ...(isRandom && { __createBeforeDelete: true }) });
  if (olds[nameField] !== undefined) return named(olds[nameField], olds.__createBeforeDelete);
  if (["roleAssignmentName", "roleDefinitionId"].includes(nameField)) return named(randomUUID(), true);
  return names.length === 1 ? named(logicalName + randomBytes(4).toString("hex"), true) : named(logicalName, false);
}

/** The fields that a program may set, which are those that a refresh can copy into its inputs. */
export function inputFields(type) {
  const [, module, name] = type.split(":");
  const file = require.resolve(`@pulumi/azure-native/${module}/${name.replace(/^[A-Z]/, (c) => c.toLowerCase())}`);
  const assignments = readFileSync(file, "utf8").matchAll(/resourceInputs\["(\w+)"\] = (?!undefined)/g);
  return [...assignments].map(([, field]) => field);
}
