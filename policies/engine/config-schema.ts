import type { ValidationError } from "../../components/validation/errors";
import { parse } from "../../components/validation/parse";
import type { Schema } from "../../components/validation/schema";

/** Pulumi's engine validates each rule's waivers against this schema, and so does `policyConfigErrors`. */
export const WAIVERS_SCHEMA: Schema = {
  type: "array",
  items: {
    type: "object",
    required: ["resource", "reason", "expires"],
    additionalProperties: false,
    properties: {
      resource: { type: "string", minLength: 1, description: "The resource, named as in the finding." },
      reason: { type: "string", minLength: 10, description: "Why the resource may violate the rule." },
      expires: { type: "string", format: "date", description: "The waiver's last day, as YYYY-MM-DD in UTC." },
    },
  },
};

const LEVELS = ["mandatory", "advisory", "remediate", "disabled"];
const LEVEL_SCHEMA: Schema = { type: "string", enum: LEVELS, description: `Choose from: ${LEVELS.join(", ")}.` };

/** Finds every error in a policy config for these rules. Pulumi accepts a config that has none. */
export function policyConfigErrors(config: unknown, ruleIds: readonly string[]): readonly ValidationError[] {
  const ruleEntry = entrySchema({ waivers: WAIVERS_SCHEMA });
  const schema: Schema = {
    type: "object",
    propertyNames: { title: "rule" },
    properties: { all: entrySchema({}), ...Object.fromEntries(ruleIds.map((id) => [id, ruleEntry])) },
    additionalProperties: false,
  };
  return parse(config, schema, { strict: true }).errors;
}

/** An entry is an enforcement level alone, or a map of the level and other settings. */
function entrySchema(settings: Record<string, Schema>): Schema {
  const asMap = {
    type: "object",
    // Pulumi needs the level in every entry, because each pack is also given the entries of the others.
    required: ["enforcementLevel"],
    properties: { enforcementLevel: LEVEL_SCHEMA, ...settings },
    additionalProperties: false,
  };
  return { anyOf: [LEVEL_SCHEMA, asMap] };
}
