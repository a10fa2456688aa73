import { NAME_LIMITS } from "../../components/catalog/names";
import { figure } from "../../components/util/prose";
import { INPUT_LIMITS } from "../../components/validation/parse";
import { resolve, type Schema } from "../../components/validation/schema";
import { MAX_VARIABLE_BYTES } from "../offline/config-size";
import { FILE_LIMITS } from "../offline/pulumi-yaml";
import { code, linkTo, paragraphs } from "./markdown";
import { stackKeys, withDescendants, type StackKey } from "./stack-keys";
import { referencePage } from "./template";

/** The page that lists every key of a stack file. Its template assigns each top-level key to a topic. */
export function configurationReference(root: Schema): string {
  const keys = stackKeys(root);
  const required = keys.filter(({ isRequired }) => isRequired);
  return referencePage("configuration.md", {
    ...Object.fromEntries(keys.map((key) => [`key ${key.path}`, section(key, root)])),
    "required keys": required.map(({ path }) => linkTo(code(path))).join(", "),
    "longest cluster name": String(NAME_LIMITS.cluster.length),
    "longest node set name": String(NAME_LIMITS.pool.length),
    "longest share name": String(NAME_LIMITS.share.length),
    "longest dataset name": String(NAME_LIMITS.dataset.length),
    "longest partition name": String(NAME_LIMITS.partition.length),
    "longest peering name": String(NAME_LIMITS.peering.length),
    "most entries": figure(INPUT_LIMITS.entries),
    "longest string": figure(INPUT_LIMITS.textLength),
    "largest config KiB": String(MAX_VARIABLE_BYTES / 1024),
    "largest file KiB": String(FILE_LIMITS.bytes / 1024),
    "deepest file": String(FILE_LIMITS.depth),
  });
}

function section(top: StackKey, root: Schema): string {
  const all = withDescendants(top);
  const entry = (key: StackKey): string =>
    `${code(key.path)} (${typeName(key.schema, root)}${key.isRequired ? ", **required**" : ""}): ${key.doc}`;
  const items = (key: StackKey, indent: string): string[] => {
    const first = key.children.length > 0 ? all.find((other) => other.interface === key.interface) : undefined;
    if (first && first !== key) return [`${indent}- ${entry(key)} It has the same keys as ${code(first.path)}.`];
    return [`${indent}- ${entry(key)}`, ...key.children.flatMap((child) => items(child, `${indent}  `))];
  };
  return paragraphs(`### ${code(top.path)}`, entry(top), top.children.flatMap((key) => items(key, "")).join("\n"));
}

function typeName(schema: Schema, root: Schema): string {
  const { type, items, enum: choices, additionalProperties: values } = resolve(schema, root);
  if (choices) return `one of ${choices.map(code).join(", ")}`;
  if (items) return `list of ${pluralName(items, root)}`;
  if (type === "object" && typeof values === "object" && resolve(values, root).type)
    return `map of names to ${pluralName(values, root)}`;
  return type === "object" ? "map" : (type ?? "any value");
}

function pluralName(schema: Schema, root: Schema): string {
  const { type = "value", enum: choices } = resolve(schema, root);
  if (choices) return `any of ${choices.map(code).join(", ")}`;
  return type === "object" ? "maps" : `${type}s`;
}
