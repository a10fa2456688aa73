import {
  AnnotatedType,
  createFormatter,
  createParser,
  SchemaGenerator,
  ts,
  ChainNodeParser,
  type SubNodeParser,
} from "ts-json-schema-generator";
import { mapValues, required, sortedEntries } from "../../components/util/collections";
import { MAY_BE_OUTPUT, type Schema } from "../../components/validation/schema";
import { argsOf, exportsOf, SCHEMA_CONFIG } from "./source";

/** The JSON Schemas of the components' arguments: all of them by class name, and `SlurmPlatform`'s alone. */
export function argumentSchemas(program: ts.Program): { allComponents: Schema; platform: Schema } {
  const parser = createParser(program, SCHEMA_CONFIG, (chain) => {
    if (!(chain instanceof ChainNodeParser))
      throw new Error("ts-json-schema-generator no longer exposes its parser chain.");
    chain.addNodeParser(inputParser(chain));
  });
  const generator = new SchemaGenerator(program, parser, createFormatter(SCHEMA_CONFIG), SCHEMA_CONFIG);
  const schemas = mapValues(argumentInterfaces(program), (node) => generator.createSchemaFromNodes([node]) as Schema);
  const definitions = Object.values(schemas).flatMap((schema) => sortedEntries(schema.definitions));
  return {
    allComponents: {
      properties: mapValues(schemas, ({ $ref }) => ({ $ref })),
      definitions: Object.fromEntries(sortedEntries(Object.fromEntries(definitions))),
    },
    platform: required(schemas, "SlurmPlatform"),
  };
}

/** Reads `pulumi.Input<T>` as `T`, with a mark that lets an Output through. */
function inputParser(chain: ChainNodeParser): SubNodeParser {
  return {
    // A node that the compiler made up has no position, and no text.
    supportsNode: (node) => ts.isTypeReferenceNode(node) && node.pos >= 0 && node.typeName.getText() === "pulumi.Input",
    createType: (node, context) => {
      const [wrapped = node] = (node as ts.TypeReferenceNode).typeArguments ?? [];
      return new AnnotatedType(chain.createType(wrapped, context), { $comment: MAY_BE_OUTPUT }, false);
    },
  };
}

/** For each exported component, the interface of its constructor's `args`. */
function argumentInterfaces(program: ts.Program): Record<string, ts.Declaration> {
  const entries = exportsOf(program, "components").flatMap((exported) => {
    const [declaration] = argsOf(program.getTypeChecker(), exported)?.declarations ?? [];
    return declaration ? [[exported.name, declaration] as const] : [];
  });
  return Object.fromEntries(entries);
}
