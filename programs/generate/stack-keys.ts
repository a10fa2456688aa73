import { resolve, type Schema } from "../../components/validation/schema";

/** A key of a stack file. */
export interface StackKey {
  /** Such as `nodeSets.<name>.vmSize` or `admins[].id`. */
  readonly path: string;
  readonly schema: Schema;
  readonly isRequired: boolean;
  readonly doc: string;
  /** What the paths of its children start with, such as `nodeSets.<name>` for `nodeSets`. */
  readonly entryPath: string;
  /** The name of the type that declares its children. */
  readonly interface?: string;
  /** The required ones come first. */
  readonly children: readonly StackKey[];
}

/** The top-level keys, from the schema of `SlurmPlatform`'s arguments. */
export function stackKeys(root: Schema): StackKey[] {
  return keysOf(root, root, "");
}

export function withDescendants(key: StackKey): StackKey[] {
  return [key, ...key.children.flatMap(withDescendants)];
}

function keysOf(reference: Schema, root: Schema, prefix: string): StackKey[] {
  const { properties = {}, required = [] } = resolve(reference, root);
  const keys = Object.entries(properties).map(([name, schema]) => {
    const path = `${prefix}${name}`;
    const entry = entryOf(schema, root, path);
    return {
      path,
      schema,
      isRequired: required.includes(name),
      doc: (schema.description ?? "").replace(/\s+/g, " "),
      entryPath: entry.path,
      interface: entry.schema.$ref?.split("/").at(-1),
      children: keysOf(entry.schema, root, `${entry.path}.`),
    };
  });
  return keys.sort((a, b) => Number(b.isRequired) - Number(a.isRequired));
}

/** An item of a list or a value of a map by name. Any other value is its own entry. */
function entryOf(schema: Schema, root: Schema, path: string): { schema: Schema; path: string } {
  const { items, additionalProperties: values } = resolve(schema, root);
  if (items) return entryOf(items, root, `${path}[]`);
  if (typeof values === "object") return entryOf(values, root, `${path}.<name>`);
  return { schema, path };
}
