import ARGS_SCHEMA from "./args.schema.json";
import type { Schema } from "./schema";

export type ComponentName = keyof typeof ARGS_SCHEMA.properties;

/** A reference to each component's arguments. */
export const COMPONENT_SCHEMAS: readonly Schema[] = Object.values(ARGS_SCHEMA.properties);

/** The schema of a component's arguments, which `npm run generate` derives from its constructor. */
export function schemaOf(component: ComponentName): Schema {
  return { ...ARGS_SCHEMA.properties[component], definitions: ARGS_SCHEMA.definitions };
}
