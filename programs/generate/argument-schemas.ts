import { join } from "node:path";
import {
  AnnotatedType,
  createFormatter,
  createParser,
  createProgram,
  DEFAULT_CONFIG,
  SchemaGenerator,
  ts,
  ChainNodeParser,
  type SubNodeParser,
} from "ts-json-schema-generator";
import { mapValues, required, sortedEntries } from "../../components/util/collections";
import { MAY_BE_OUTPUT, type Schema } from "../../components/validation/schema";
import { PACKAGE_ROOT } from "../offline/project";

const ENTRY = join(PACKAGE_ROOT, "components/index.ts");

/** The JSON Schemas of the components' arguments: all of them by class name, and `SlurmPlatform`'s alone. */
export function argumentSchemas(): { allComponents: Schema; platform: Schema } {
  const config = { ...DEFAULT_CONFIG, path: ENTRY, tsconfig: join(PACKAGE_ROOT, "tsconfig.json"), skipTypeCheck: true };
  const program = createProgram(config);
  const parser = createParser(program, config, (chain) => {
    if (!(chain instanceof ChainNodeParser))
      throw new Error("ts-json-schema-generator no longer exposes its parser chain.");
    chain.addNodeParser(inputParser(chain));
  });
  const generator = new SchemaGenerator(program, parser, createFormatter(config), config);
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
  const checker = program.getTypeChecker();
  const entry = program.getSourceFile(ENTRY);
  const module = entry && checker.getSymbolAtLocation(entry);
  const entries = (module ? checker.getExportsOfModule(module) : []).flatMap((exported) => {
    const [constructor] = checker.getTypeOfSymbol(exported).getConstructSignatures();
    const args = constructor?.parameters.find(({ name }) => name === "args");
    const [declaration] = (args && checker.getNonNullableType(checker.getTypeOfSymbol(args)).symbol.declarations) ?? [];
    return declaration ? [[exported.name, declaration] as const] : [];
  });
  return Object.fromEntries(entries);
}
