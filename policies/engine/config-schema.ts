import type { ValidationError } from "../../components/validation/errors";
import { parse } from "../../components/validation/parse";
import type { Schema } from "../../components/validation/schema";

/** The schema of each key of a map. */
export type Settings = Readonly<Record<string, Schema>>;

/** The schema of a list of waivers, each of which may also have the `optional` keys. */
export function waiversSchema(optional: Settings = {}): Schema {
  return {
    type: "array",
    items: {
      type: "object",
      required: ["resource", "reason", "expires"],
      additionalProperties: false,
      properties: {
        resource: { type: "string", minLength: 1, description: "The resource, named as in the finding." },
        reason: { type: "string", minLength: 10, description: "Why the resource may violate the rule." },
        expires: { type: "string", format: "date", description: "The waiver's last day, as YYYY-MM-DD in UTC." },
        ...optional,
      },
    },
  };
}

/** Pulumi's engine validates each rule's waivers against this schema, and so does `policyConfigErrors`. */
export const WAIVERS_SCHEMA = waiversSchema();

const LEVELS = ["mandatory", "advisory", "remediate", "disabled"];
const LEVEL_SCHEMA: Schema = { type: "string", enum: LEVELS, description: `Choose from: ${LEVELS.join(", ")}.` };

/** Finds every error in a policy config for these ids. `settingsFor` adds to an entry's settings, or replaces one. */
export function policyConfigErrors(
  config: unknown,
  ids: readonly string[],
  settingsFor: (id: string) => Settings = () => ({}),
): readonly ValidationError[] {
  const entries = ids.map((id) => [id, entrySchema({ waivers: WAIVERS_SCHEMA, ...settingsFor(id) })] as const);
  const schema: Schema = {
    type: "object",
    propertyNames: { title: "rule" },
    properties: { all: entrySchema({}), ...Object.fromEntries(entries) },
    additionalProperties: false,
  };
  return parse(config, schema, { strict: true }).errors;
}

/** An entry is an enforcement level alone, or a map of the level and other settings. */
function entrySchema(settings: Settings): Schema {
  const asMap = {
    type: "object",
    properties: { enforcementLevel: LEVEL_SCHEMA, ...settings },
    additionalProperties: false,
  };
  return { anyOf: [LEVEL_SCHEMA, asMap] };
}
