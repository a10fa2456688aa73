// TypeScript accepts an object that has more keys than its interface, so a program may give one object to several
// components. These functions tell such a key from a mistake.
import { own } from "../util/collections";
import { resolve, type Schema } from "./schema";

/** With this many keys in common, two interfaces describe the same thing, such as a node set and its node pool. */
const RELATED_KEY_COUNT = 3;
/** An argument that this many components take is context, such as `namespace`, which a program gives to them all. */
const CONTEXT_COMPONENT_COUNT = 3;

/**
 * Whether an interface's unknown key belongs to the same object as another component takes it. `root` is the schema of
 * the component's arguments, and `components` has those of every component.
 */
export function isSharedKey(key: string, schema: Schema, root: Schema, components: readonly Schema[]): boolean {
  const interfaces = Object.values(root.definitions ?? {});
  if (schema !== resolve(root, root)) return interfaces.some((other) => isRelated(other, schema, key));

  const allArguments = components.map((component) => resolve(component, root));
  const settings = interfaces.filter((other) => !allArguments.includes(other));
  if (settings.some((other) => isRelated(other, schema, key))) return true;
  // A key that the component takes further down was most likely put at the wrong level.
  const takers = allArguments.filter(({ properties }) => own(properties, key)).length;
  return takers >= (takesAnywhere(key, schema, root) ? CONTEXT_COMPONENT_COUNT : 1);
}

/** Whether the other interface has the key, and describes the same thing as the one that lacks it. */
function isRelated({ properties }: Schema, schema: Schema, key: string): boolean {
  const known = Object.keys(schema.properties ?? {});
  const inCommon = known.filter((other) => own(properties, other));
  return own(properties, key) !== undefined && inCommon.length >= Math.min(RELATED_KEY_COUNT, known.length);
}

function takesAnywhere(key: string, reference: Schema, root: Schema): boolean {
  const { properties = {}, items, additionalProperties } = resolve(reference, root);
  const nested = [...Object.values(properties), items, additionalProperties];
  return (
    Object.hasOwn(properties, key) ||
    nested.some((child) => typeof child === "object" && takesAnywhere(key, child, root))
  );
}
