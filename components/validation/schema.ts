import { own } from "../util/collections";

/** The subset of JSON Schema that our interfaces generate, and that `parse` understands. */
export interface Schema {
  readonly $ref?: string;
  readonly type?: string;
  readonly description?: string;
  readonly $comment?: string;
  /** Marks a credential, which is neither trimmed nor shown. */
  readonly writeOnly?: boolean;
  readonly enum?: readonly string[];
  readonly items?: Schema;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: Schema | boolean;
  readonly definitions?: Readonly<Record<string, Schema>>;
}

/** The `$comment` of a `pulumi.Input`: the value, or anything inside it, may be an Output. */
export const MAY_BE_OUTPUT = "input";

/** Follows a `$ref` into the root schema. */
export function resolve(schema: Schema, root: Schema): Schema {
  const target = schema.$ref && own(root.definitions, decodeURIComponent(schema.$ref.replace("#/definitions/", "")));
  return target ? resolve(target, root) : schema;
}
