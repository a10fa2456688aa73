// Judges Azure resources by Microsoft's contract for their type: the files that Bicep's types are generated into.
import { readFileSync } from "node:fs";
import { isRecord, own } from "../../../components/util/collections";
import { revealSecrets } from "../../../programs/offline/values";
import { upstream } from "./environment";
import ARM_TYPES from "./upstream/arm-types.json";

const REQUIRED = 1;
const READ_ONLY = 2;

/** The fields that the SDK gives another name. */
const ARM_NAMES = {
  enableHttpsTrafficOnly: "supportsHttpsTrafficOnly",
  enableNfsV3: "isNfsV3Enabled",
  networkRuleSet: "networkAcls",
  odataType: "odata.type",
  virtualNetworkResourceId: "id",
};

/** Values that an open enum leaves out. These are in Microsoft's onboarding templates for its two agents. */
const UNLISTED_VALUES = ["ContainerLogV2", "KubeEvents", "KubePodInventory", "PrometheusMetrics"].map(
  (stream) => `Microsoft-${stream}`,
);

/** Where the contract is narrower than the API. */
const WIDER_TYPES = [
  // Bicep has no type for the API's doubles.
  [/\.criteria\.allOf\[\d+\]\.threshold$/, { $type: "NumberType" }],
  // The field's own description says that its enum is no longer updated.
  [/\.hardwareProfile\.vmSize$/, { $type: "StringType", pattern: "^Standard_" }],
] as const;

const files = new Map();

/** A file is a list of types that refer to each other by position. This replaces each reference with its type. */
function readTypes(file) {
  if (files.has(file)) return files.get(file);
  const types = JSON.parse(readFileSync(upstream(`arm/${file}`), "utf8"));
  const link = (holder) => {
    for (const [key, inner] of Object.entries<{ $ref?: string }>(holder)) {
      if (typeof inner?.$ref === "string") holder[key] = types[Number(inner.$ref.slice("#/".length))];
      else if (typeof inner === "object" && inner !== null) link(inner);
    }
  };
  link(types);
  files.set(file, types);
  return types;
}

/** The type of a request's body, for a name such as `Microsoft.Network/natGateways@2024-05-01`. */
function bodyType(armType) {
  const entry = Object.values<{ armType; file }>(ARM_TYPES).find((known) => known.armType === armType);
  return entry && readTypes(entry.file).find(({ $type, name }) => $type === "ResourceType" && name === armType)?.body;
}

/** The fields that an object may have, which for some types depends on one of them. */
function fieldsOf(type, value) {
  if (type?.$type !== "DiscriminatedObjectType") return type?.properties ?? {};
  const variant = own<{ properties }>(type.elements, value[type.discriminator]);
  const choices = { $type: "UnionType", elements: Object.keys(type.elements).map(literal) };
  return { [type.discriminator]: { type: choices, flags: REQUIRED }, ...type.baseProperties, ...variant?.properties };
}

const literal = (value) => ({ $type: "StringLiteralType", value });
const isWritable = (field) => field !== undefined && !(field.flags & READ_ONLY);
const isPresent = ([, value]) => value !== undefined && value !== null;

function isSet(type) {
  const entry = type?.additionalProperties;
  return entry?.$type === "ObjectType" && !Object.values(entry.properties).some(isWritable);
}

function armName(type, key) {
  const hyphenated = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  return own(ARM_NAMES, key) ?? (own(type.properties, hyphenated) ? hyphenated : key);
}

/** What the provider sends for the SDK's inputs, in which the fields of each `properties` stand one level higher. */
function toArm(type, input) {
  // The SDK takes a list for a map whose values say nothing, such as that of an identity's ids.
  if (Array.isArray(input) && isSet(type)) return Object.fromEntries(input.map((key) => [key, {}]));
  if (Array.isArray(input)) return input.map((item) => toArm(type?.itemType, item));
  if (!isRecord(input) || !type || type.$type === "AnyType") return input;
  const entries = Object.entries(input).map(([key, value]) => [armName(type, key), value] as const);
  const fields = fieldsOf(type, Object.fromEntries(entries));
  const inner = "properties" in input ? {} : fieldsOf(fields.properties?.type, input);
  const isLifted = ([key]) => Object.hasOwn(inner, key) && !isWritable(own(fields, key));
  const body = Object.fromEntries(
    entries
      .filter((entry) => !isLifted(entry))
      .map(([key, value]) => [key, toArm(own<{ type }>(fields, key)?.type ?? type.additionalProperties, value)]),
  );
  const lifted = entries.filter(isLifted);
  const needsProperties = lifted.length > 0 || (fields.properties?.flags & REQUIRED && !("properties" in input));
  return needsProperties ? { ...body, properties: toArm(fields.properties.type, Object.fromEntries(lifted)) } : body;
}

function* bounds(path, what, size, min = -Infinity, max = Infinity) {
  if (size < min) yield `${path}: ${what} ${size} is below ${min}`;
  if (size > max) yield `${path}: ${what} ${size} is above ${max}`;
}

function* objectBreaches(type, value, path) {
  const fields = fieldsOf(type, value);
  const given = new Map(Object.entries(value).filter(isPresent));
  for (const [key, { flags }] of Object.entries<{ flags }>(fields))
    if (flags & REQUIRED && !(flags & READ_ONLY) && !given.has(key)) yield `${path}.${key}: is required`;
  for (const [key, inner] of given) {
    const field = own<{ type }>(fields, key) ?? (type.additionalProperties && { type: type.additionalProperties });
    if (!field) yield `${path}.${key}: is unknown`;
    else if (!isWritable(field)) yield `${path}.${key}: is read-only`;
    else yield* breaches(field.type, inner, `${path}.${key}`);
  }
}

/** Most enums also admit any text, for the values of later API versions. That would pass every typing error. */
function* unionBreaches({ elements }, value, path) {
  const choices = elements.filter(({ $type }) => $type === "StringLiteralType").map((choice) => choice.value);
  const fits =
    choices.length > 0 && !UNLISTED_VALUES.includes(value)
      ? choices.includes(value)
      : elements.some((type) => breaches(type, value, path).next().done);
  if (!fits) yield `${path}: ${JSON.stringify(value)} is none of ${choices.join(", ") || "its types"}`;
}

function* breaches(declared, value, path) {
  const type = WIDER_TYPES.find(([field]) => field.test(path))?.[1] ?? declared;
  switch (type.$type) {
    case "AnyType":
      return;
    case "UnionType":
      return yield* unionBreaches(type, value, path);
    case "StringLiteralType":
      if (value !== type.value) yield `${path}: is not ${type.value}`;
      return;
    case "BooleanType":
      if (typeof value !== "boolean") yield `${path}: is not a boolean`;
      return;
    case "NumberType":
      if (typeof value !== "number") yield `${path}: is not a number`;
      return;
    case "IntegerType":
      if (!Number.isInteger(value)) return yield `${path}: is not an integer`;
      return yield* bounds(path, "the value", value, type.minValue, type.maxValue);
    case "StringType":
      if (typeof value !== "string") return yield `${path}: is not a string`;
      if (type.pattern && !new RegExp(type.pattern).test(value)) yield `${path}: does not match ${type.pattern}`;
      return yield* bounds(path, "the length", value.length, type.minLength, type.maxLength);
    case "ArrayType":
      if (!Array.isArray(value)) return yield `${path}: is not an array`;
      for (const [index, item] of value.entries()) yield* breaches(type.itemType, item, `${path}[${index}]`);
      return yield* bounds(path, "the length", value.length, type.minLength, type.maxLength);
    case "ObjectType":
    case "DiscriminatedObjectType":
      if (!isRecord(value)) return yield `${path}: is not an object`;
      return yield* objectBreaches(type, value, path);
    default:
      throw new Error(`The contract has a kind of type that is not understood: ${type.$type}`);
  }
}

/** A template's resources are already in ARM's form. Of its expressions, only a whole parameter is understood. */
function* templateBreaches({ template, parameters = {} }, path) {
  const evaluate = (_, value) => {
    if (typeof value !== "string" || !/^\[(?!\[).*\]$/.test(value)) return value;
    const parameter = own<{ value }>(parameters, /^\[parameters\('(\w+)'\)\]$/.exec(value)?.[1]);
    if (!parameter) throw new Error(`${path}: cannot evaluate ${value}`);
    return parameter.value;
  };
  for (const [index, resource] of JSON.parse(JSON.stringify(template.resources), evaluate).entries()) {
    const { type, apiVersion, name, ...body } = resource;
    const at = `${path}.template.resources[${index}]`;
    const contract = bodyType(`${type}@${apiVersion}`);
    if (!contract) yield `${at}: ${type}@${apiVersion} has no contract`;
    else yield* breaches(contract, { ...body, name: name.split("/").at(-1) }, at);
  }
}

export function isAzureResource({ custom, type }) {
  return custom && type.startsWith("azure-native:");
}

/** Each way in which a recorded resource breaks its contract, as `<resource>.<field>: <what is wrong>`. */
export function contractBreaches({ type, name, inputs }) {
  const entry = own<{ armType; pathParameters }>(ARM_TYPES, type);
  if (!entry) return [`${name}: ${type} has no contract`];
  const given = Object.entries(revealSecrets(inputs));
  const path = Object.fromEntries(given.filter(([key]) => entry.pathParameters.includes(key)));
  const contract = bodyType(entry.armType);
  const body = toArm(contract, Object.fromEntries(given.filter(([key]) => !(key in path))));
  // Where the last part of the path is not given, the provider derives it from the name in Pulumi.
  const ownName = path[entry.pathParameters.at(-1)] ?? name;
  const groupName = bodyType(ARM_TYPES["azure-native:resources:ResourceGroup"].armType).properties.name;
  return [
    ...breaches(contract, { ...body, name: ownName }, name),
    ...("resourceGroupName" in path
      ? breaches(groupName.type, path.resourceGroupName, `${name}.resourceGroupName`)
      : []),
    ...(body.properties?.template ? templateBreaches(body.properties, `${name}.properties`) : []),
  ];
}
